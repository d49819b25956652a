import { counted, quoted } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { Grid } from '../grid.js';

export const GRID = new Grid(32, 16);
export const MOST_TANKS = 12;
export const WALL = '#';
const FLOOR = '.';

/** Returns a character a cell. Blank lines around the map, and spaces after a row, are not part of it. */
export function readMap(text: string): string {
  const lines = text
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => [...line.trimEnd()]);
  const first = Math.max(
    0,
    lines.findIndex(({ length }) => length > 0),
  );
  const rows = lines.slice(first);
  const fault = (row: number, column: number, what: string) =>
    new QuizzleError('invalid-request', `The map, line ${first + row + 1}, column ${column + 1}: ${what}.`);

  for (const [row, cells] of rows.entries()) {
    if (row === GRID.height) throw fault(row, 0, `a map has only ${GRID.height} rows`);
    const odd = cells.findIndex((cell) => cell !== WALL && cell !== FLOOR);
    if (odd >= 0)
      throw fault(
        row,
        odd,
        `${quoted(cells[odd] as string)} is neither "${WALL}" for a wall nor "${FLOOR}" for floor`,
      );
    if (cells.length !== GRID.width)
      throw fault(
        row,
        Math.min(cells.length, GRID.width),
        `this row has ${counted(cells.length, 'cell')}, and needs ${GRID.width}`,
      );
  }
  if (rows.length < GRID.height)
    throw fault(
      rows.length,
      0,
      `the map ends after ${counted(rows.length, 'row')}, and needs ${GRID.height}`,
    );

  const map = rows.flat().join('');
  const floor = GRID.cells.filter((cell) => map[cell] === FLOOR);
  if (floor.length < MOST_TANKS)
    throw fault(0, 0, `${MOST_TANKS} tanks need as many cells of floor, and there are ${floor.length}`);
  const reach = (from: number) => GRID.reach(from, (cell) => map[cell] === FLOOR);
  const start = floor[0] as number;
  const reached = reach(start);
  const apart = floor.find((cell) => !reached.has(cell));
  if (apart === undefined) return map;
  // The smaller part is the likelier mistake.
  const shutIn = reach(apart).size < reached.size ? apart : start;
  throw fault(
    GRID.row(shutIn),
    GRID.column(shutIn),
    'this floor is walled off from the rest, so a tank there could not be reached',
  );
}
