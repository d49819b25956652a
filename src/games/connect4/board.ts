export const COLUMNS = 7;
export const ROWS = 6;
export const EMPTY = '.';
export const ALL_COLUMNS = Array.from({ length: COLUMNS }, (_, column) => column);

export interface Board {
  readonly players: readonly string[];
  /** Row by row from the top: `.`, or the seat whose disc is there. */
  readonly cells: string;
  /** By column, in the word game. */
  readonly words?: readonly string[];
  /** Counts the turns, lost ones too. */
  readonly index: number;
  /** Whose turn it is, and when on the match's clock it runs out. */
  readonly seat: number;
  readonly endsAt: number;
  readonly turnMs: number;
  /** The turn before: no `column` if it ran out, and no `cell` if it was lost. */
  readonly last?: { seat: number; column?: number; cell?: number; word?: string };
  /** The four that won. */
  readonly line?: readonly number[];
}

/** The end of a turn. `word` replaces that of the column. */
export interface Change {
  column?: number;
  isMiss?: true;
  word?: string;
  endsAt: number;
}

/** Every way to have four in a row. */
export const LINES = Array.from({ length: ROWS * COLUMNS }, (_, cell) =>
  (
    [
      [0, 1],
      [1, 0],
      [1, 1],
      [1, -1],
    ] as const
  ).flatMap(([down, across]) => {
    const [lastRow, lastColumn] = [Math.floor(cell / COLUMNS) + 3 * down, (cell % COLUMNS) + 3 * across];
    const fits = lastRow < ROWS && lastColumn >= 0 && lastColumn < COLUMNS;
    return fits ? [[0, 1, 2, 3].map((step) => cell + step * (down * COLUMNS + across))] : [];
  }),
).flat();

/** Where a disc would come to rest, unless the column is full. */
export function landing(cells: ArrayLike<string>, column: number): number | undefined {
  for (let cell = (ROWS - 1) * COLUMNS + column; cell >= 0; cell -= COLUMNS)
    if (cells[cell] === EMPTY) return cell;
  return undefined;
}

export function isFinished({ line, cells }: Board): boolean {
  return line !== undefined || !cells.includes(EMPTY);
}

export function apply(board: Board, { column, isMiss, word, endsAt }: Change): Board {
  const { seat } = board;
  const passed = { ...board, index: board.index + 1, seat: 1 - seat, endsAt, last: { seat } };
  if (column === undefined) return passed;
  const cell = isMiss ? undefined : landing(board.cells, column);
  const cells =
    cell === undefined ? board.cells : board.cells.slice(0, cell) + seat + board.cells.slice(cell + 1);
  return {
    ...passed,
    cells,
    words: word === undefined ? board.words : board.words?.with(column, word),
    last: { seat, column, cell, word: board.words?.[column] },
    line: LINES.find((line) => line.every((each) => cells[each] === String(seat))),
  };
}
