import { excerpt } from '../../base/text.js';
import type { Params } from '../../i18n/format.js';
import { QuizzleError, type Reason } from '../../protocol/errors.js';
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
  const fault = (row: number, column: number, reason: Reason, params: Params = {}) =>
    new QuizzleError('invalid-request', reason, { line: first + row + 1, column: column + 1, ...params });

  const { width, height } = GRID;
  for (const [row, cells] of rows.entries()) {
    if (row === height) throw fault(row, 0, 'map-too-many-rows', { height });
    const odd = cells.findIndex((cell) => cell !== WALL && cell !== FLOOR);
    if (odd >= 0) throw fault(row, odd, 'map-unknown-cell', { cell: excerpt(cells[odd] as string) });
    if (cells.length !== width)
      throw fault(row, Math.min(cells.length, width), 'map-row-length', { cells: cells.length, width });
  }
  if (rows.length < height) throw fault(rows.length, 0, 'map-too-few-rows', { rows: rows.length, height });

  const map = rows.flat().join('');
  const floor = GRID.cells.filter((cell) => map[cell] === FLOOR);
  if (floor.length < MOST_TANKS)
    throw fault(0, 0, 'map-too-little-floor', { tanks: MOST_TANKS, cells: floor.length });
  const reach = (from: number) => GRID.reach(from, (cell) => map[cell] === FLOOR);
  const start = floor[0] as number;
  const reached = reach(start);
  const apart = floor.find((cell) => !reached.has(cell));
  if (apart === undefined) return map;
  // The smaller part is the likelier mistake.
  const shutIn = reach(apart).size < reached.size ? apart : start;
  throw fault(GRID.row(shutIn), GRID.column(shutIn), 'map-walled-off');
}
