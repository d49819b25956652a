import { message } from '../../i18n/messages.js';
import { CellCount, isFilled, MAX_ROWS, type Row, type Table, tooManyRows } from './table.js';

const ROW_START = /<tr[\s>]/gi;
const CELL_START = /<t[dh](?:\s[^<>]{0,2000})?>/i;
const MAX_ROW_LENGTH = 100_000;

/** The rows of the HTML tables in a Markdown page, if it has any. */
export function tableOfHtml(text: string): Table | undefined {
  // With tabs between them, the tables are fields of Anki notes.
  if (!/^[ \t]{0,40}<tr[\s>]/im.test(text) || /\S\t/.test(text)) return undefined;
  const starts = Array.from(text.matchAll(ROW_START), ({ index }) => index);
  if (starts.length > MAX_ROWS) throw tooManyRows();
  const rows: Row[] = [];
  const count = new CellCount();
  let line = 1;
  starts.forEach((start, at) => {
    line += text.slice(starts[at - 1] ?? 0, start).split('\n').length - 1;
    const [row = ''] = text
      .slice(start, starts[at + 1])
      .slice(0, MAX_ROW_LENGTH)
      .split(/<\/tr>/i, 1);
    const [, ...parts] = row.split(CELL_START);
    const cells = parts.map((part) => (part.split(/<\/t[dh]>/i, 1)[0] as string).replace(/\s+/g, ' '));
    count.add(cells.length, 0);
    // Several rows on one line must still follow each other.
    if (cells.some(isFilled)) rows.push({ line: Math.max(line, (rows.at(-1)?.line ?? 0) + 1), cells });
  });
  return { rows, html: true, notes: [message('note.html-tables')] };
}
