import type { PlayerView } from '../player-view.js';
import type { Ink, Paper, TerminalView } from '../terminal.js';
import { ALL_COLUMNS, type Board, COLUMNS, EMPTY, isFinished, landing, ROWS } from './board.js';

type Disc = { mark: string; halves: readonly [string, string]; ink: Ink };

/** One is solid and one a ring, which tells them apart without colour. */
const DISCS: readonly [Disc, Disc] = [
  { mark: '●', halves: ['▄██▄', '▀██▀'], ink: ['redBright'] },
  { mark: '○', halves: ['▄▀▀▄', '▀▄▄▀'], ink: ['yellowBright'] },
];
const FRAME: Ink = ['blueBright'];
const PITCH = 5;
const TOP = 2;
const BOTTOM = TOP + 2 * ROWS;
const WORDS_AT = PITCH * COLUMNS + 4;
const WIDTH = 64;
const FALL_MS_A_ROW = 60;

const discOf = (seat: number | string | undefined) => DISCS[Number(seat) === 0 ? 0 : 1];
const leftOf = (column: number) => 1 + PITCH * column;

export const terminal: TerminalView<Board> = {
  size: { columns: WIDTH, rows: BOTTOM + 2 },

  markOf: (seat) => ({ text: discOf(seat).mark, ink: discOf(seat).ink }),

  draw(paper, view, picked) {
    const { cells, words, last, seat } = view.board;
    const column = Number(picked) - 1;
    for (let row = TOP; row < BOTTOM; row++) paper.write(0, row, `${'│    '.repeat(COLUMNS)}│`, FRAME);
    paper.write(0, BOTTOM, `╰${ALL_COLUMNS.map(() => '────').join('┴')}╯`, FRAME);
    for (const each of ALL_COLUMNS) {
      const number = each === last?.column ? `(${each + 1})` : ` ${each + 1}`;
      paper.write(leftOf(each), BOTTOM + 1, number, each === column ? ['bold'] : ['dim']);
    }
    if (picked !== undefined) paper.write(leftOf(column), TOP - 1, ' ▼▼', discOf(seat).ink);
    for (const [cell, owner] of [...cells].entries()) {
      if (owner !== EMPTY) drawDisc(paper, view, cell);
      else paper.write(leftOf(cell % COLUMNS) + 1, TOP + 2 * Math.floor(cell / COLUMNS) + 1, '··', ['dim']);
    }
    if (words && !isFinished(view.board)) drawWords(paper, words, cells, column);
  },
};

function drawDisc(paper: Paper, { board, elapsedMs }: PlayerView<Board>, cell: number): void {
  const { cells, last, line, endsAt, turnMs } = board;
  const sinceMove = elapsedMs - (endsAt - turnMs);
  const isFalling = cell === last?.cell && sinceMove >= 0 && !isFinished(board);
  const row = Math.min(Math.floor(cell / COLUMNS), isFalling ? Math.floor(sinceMove / FALL_MS_A_ROW) : ROWS);
  const { halves, ink } = discOf(cells[cell]);
  const hasWon = line?.includes(cell);
  for (const [half, text] of halves.entries()) {
    const shown = hasWon ? `${text[0]}**${text[3]}` : text;
    paper.write(
      leftOf(cell % COLUMNS),
      TOP + 2 * row + half,
      shown,
      hasWon ? [...ink, 'bold'] : line ? [...ink, 'dim'] : ink,
    );
  }
}

function drawWords(paper: Paper, words: readonly string[], cells: string, picked: number): void {
  for (const [column, word] of words.entries()) {
    const isFull = landing(cells, column) === undefined;
    const row = TOP + 2 * column;
    const after = paper.write(WORDS_AT - 2, row, `${column === picked ? '►' : ' '} ${column + 1} `, ['bold']);
    const ink: Ink = isFull ? ['dim'] : column === picked ? ['cyanBright', 'bold'] : ['cyan'];
    paper.write(after, row, paper.shortened(isFull ? '(full)' : word, WIDTH - after), ink);
  }
}
