import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption, PlayerView } from '../board-mode.js';
import type { GameMode } from '../mode.js';
import { ALL_COLUMNS, apply, type Board, type Change, isFinished, landing } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { rules } from './rules.js';
import { terminal } from './terminal.js';

export const connect4: GameMode<Board, Change> = {
  title: 'Connect Four',
  summary: "Translate a column's word to drop your disc there.",
  mostPlayers: 2,
  seconds: 30,
  mostSeconds: 600,
  timed: 'turn',
  words: MAX_WORDS,
  version: 1,
  rules,
  board: {
    apply,
    caption,
    turn({ board, seat }) {
      if (board.seat !== seat || isFinished(board)) return undefined;
      const open = ALL_COLUMNS.filter((column) => landing(board.cells, column) !== undefined);
      return {
        index: board.index,
        options: open.map((column) => ({ move: String(column + 1), word: board.words?.[column] })),
      };
    },
    bot,
    terminal,
    canvas,
  },
};

function caption({ board, seat, elapsedMs }: PlayerView<Board>): Caption {
  const { players, last, words } = board;
  const isOver = isFinished(board);
  const whoseTurn = board.seat === seat ? 'Your turn' : `${players[board.seat]}'s turn`;
  return {
    headline: board.line ? 'Four in a row!' : isOver ? 'The board is full' : whoseTurn,
    players: players.map((name, each) => ({ name, note: !isOver && each === board.seat ? 'to move' : '' })),
    notices: last ? [`${players[last.seat]} ${deedOf(last)}`] : [],
    clock: isOver ? undefined : { leftMs: board.endsAt - elapsedMs, totalMs: board.turnMs },
    help: words
      ? 'Pick a column and translate its word. A miss loses the turn.'
      : 'Pick a column. Four in a row wins.',
  };
}

function deedOf({ column, cell, word }: NonNullable<Board['last']>): string {
  if (column === undefined) return 'ran out of time';
  if (cell === undefined) return `missed ${word}`;
  return `${word === undefined ? '' : `knew ${word} and `}played column ${column + 1}`;
}
