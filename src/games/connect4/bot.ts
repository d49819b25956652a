import { type Random, shuffled } from '../../base/random.js';
import type { Difficulty } from '../../protocol/games.js';
import type { Recall } from '../board-mode.js';
import type { PlayerView } from '../player-view.js';
import type { BotMove } from '../rules.js';
import { ALL_COLUMNS, type Board, COLUMNS, EMPTY, isFinished, LINES, landing, ROWS } from './board.js';

/** At six it sees a double threat coming, and a patient player still beats it. */
const MOVES_AHEAD = { easy: 1, medium: 3, hard: 6 };
/** The share of turns in which it takes any column without looking. */
const CARELESS = { easy: 0.4, medium: 0.1, hard: 0 };
const WIN = 100_000;
/** By how many discs a line has that the other side has not blocked. */
const LINE_WORTH = [0, 1, 6, 30, WIN];
const CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6];
const LINES_THROUGH = Array.from({ length: ROWS * COLUMNS }, (_, cell) =>
  LINES.filter((line) => line.includes(cell)),
);
const THOUGHT_MS = { classic: 700, words: 2000 };

export function bot(recall: Recall, random: Random, difficulty: Difficulty) {
  return {
    think({ board, seat }: PlayerView<Board>): BotMove {
      if (board.seat !== seat || isFinished(board)) return undefined;
      const cells = [...board.cells];
      const open = [...shuffled(ALL_COLUMNS, random)].filter(
        (column) => landing(cells, column) !== undefined,
      );
      const translation = (column: number) => recall(board.words?.[column] ?? '');
      const known = open.filter((column) => !board.words || translation(column) !== undefined);
      const columns = known.length > 0 ? known : open;
      const isCareless = CARELESS[difficulty] > 0 && random() < CARELESS[difficulty];
      const { column } = bestMove(
        cells,
        seat,
        isCareless ? columns.slice(0, 1) : columns,
        MOVES_AHEAD[difficulty],
        -2 * WIN,
        2 * WIN,
      );
      return {
        afterMs: Math.min(board.turnMs / 2, THOUGHT_MS[board.words ? 'words' : 'classic']),
        action: {
          kind: 'move',
          index: board.index,
          move: String(column + 1),
          text: board.words && translation(column),
        },
      };
    },
  };
}

/** Negamax with alpha-beta pruning. A move is worth what it gains, less the best that the other side then can. */
function bestMove(
  cells: string[],
  seat: number,
  columns: number[],
  depth: number,
  floor: number,
  ceiling: number,
) {
  const best = { column: -1, worth: 0 };
  const disc = String(seat);
  for (const column of columns) {
    const cell = landing(cells, column);
    if (cell === undefined) continue;
    let worth = gainAt(cells, cell, disc);
    // The sooner a win, the better.
    if (worth >= WIN / 2) return { column, worth: WIN + 1000 * depth };
    if (depth > 1) {
      const least = best.column < 0 ? floor : Math.max(floor, best.worth);
      cells[cell] = disc;
      worth -= bestMove(cells, 1 - seat, CENTRE_FIRST, depth - 1, worth - ceiling, worth - least).worth;
      cells[cell] = EMPTY;
    }
    if (best.column < 0 || worth > best.worth) Object.assign(best, { column, worth });
    if (worth >= ceiling) break;
  }
  return best;
}

/** For the lines that a disc there would lengthen or block. */
function gainAt(cells: string[], cell: number, disc: string): number {
  let gain = 0;
  for (const line of LINES_THROUGH[cell] as number[][]) {
    let [mine, theirs] = [0, 0];
    for (const each of line) {
      if (cells[each] === disc) mine++;
      else if (cells[each] !== EMPTY) theirs++;
    }
    if (theirs === 0) gain += (LINE_WORTH[mine + 1] as number) - (LINE_WORTH[mine] as number);
    if (mine === 0) gain += LINE_WORTH[theirs] as number;
  }
  return gain;
}
