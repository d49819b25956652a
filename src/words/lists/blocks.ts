import { fold } from '../../base/text.js';
import { TITLE_ROWS } from './header.js';
import { isFilled, isWide, MAX_COLUMNS, type Row } from './table.js';

/**
 * To save paper, a sheet may have its list in blocks side by side, under a header that repeats: French, English,
 * French, English. Returns the rows with each block under the one before, or nothing if the table is not like that.
 */
export function stackedBlocks(rows: Row[]): Row[] | undefined {
  const header = rows.slice(0, TITLE_ROWS).find(isWide);
  if (!header) return undefined;
  const names = header.cells.slice(0, MAX_COLUMNS).map((cell) => fold(cell.trim().slice(0, 100)));
  const first = names.findIndex(isFilled);
  const starts = names.flatMap((name, at) => (name === names[first] ? at : []));
  const blocks = starts.map((start, at) => names.slice(start, starts[at + 1]).filter(isFilled));
  const [block = []] = blocks;
  const isRepeated = blocks.length > 1 && blocks.every((each) => each.join() === block.join());
  if (!isRepeated || block.length < 2 || !block.every((name) => /\p{L}|#/u.test(name))) return undefined;

  const body = rows.filter(({ line }) => line > header.line);
  // "chat, cat, chat, cat" is an entry, and then the next row repeats itself too.
  if (body[0]?.cells[first] === body[0]?.cells[starts[1] as number]) return undefined;
  const part = ({ line, cells }: Row, at: number) => ({
    line,
    cells: cells.slice(at === 0 ? 0 : (starts[at] as number), starts[at + 1]),
  });
  const indent = Array<string>(first).fill('');
  const stacked = starts.flatMap((_, at) =>
    body
      .map((row) => part(row, at))
      .filter(({ cells }) => cells.some(isFilled))
      .map((row) => (at === 0 ? row : { ...row, cells: [...indent, ...row.cells] })),
  );
  return [...rows.filter(({ line }) => line < header.line), part(header, 0), ...stacked];
}
