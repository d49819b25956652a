import readWorkbook from 'read-excel-file/universal';
import { messageOf } from '../../base/failure.js';
import { excerpt, printable, quoted } from '../../base/text.js';
import { type Message, message } from '../../i18n/messages.js';
import { isFilled, MAX_ROWS, type Table, tooManyRows, unreadable } from './table.js';

/** The sheet of that name, or the first that has anything in it. */
export async function tableOfWorkbook(bytes: Uint8Array, wanted: string | undefined): Promise<Table> {
  const workbook = await readWorkbook(new Uint8Array(bytes).buffer).catch((error) => {
    throw unreadable('list-not-workbook', { detail: printable(messageOf(error)) });
  });
  const sheets = workbook.filter(({ data }) => data.length > 0);
  const names = sheets.map(({ sheet }) => quoted(sheet)).join(', ');
  const chosen = sheets.find(({ sheet }) => wanted === undefined || sheet === wanted);
  if (!chosen && wanted !== undefined)
    throw unreadable('list-unknown-sheet', { sheet: excerpt(wanted), sheets: names });
  const { sheet = '', data = [] } = chosen ?? {};
  if (data.length > MAX_ROWS) throw tooManyRows();
  const rows = data
    .map((cells, at) => ({ line: at + 1, cells: cells.map(textOf) }))
    .filter(({ cells }) => cells.some(isFilled));
  const notes: Message[] = [];
  if (wanted === undefined && sheets.length > 1)
    notes.push(message('note.other-sheets', { sheets: names, sheet: excerpt(sheet), option: '--sheet' }));
  const computed = data.findIndex((cells) => cells.slice(0, 2).some(isFormatted));
  if (computed >= 0) notes.push(message('note.formatted-cell', { row: computed + 1 }));
  return { rows, notes };
}

function isFormatted(cell: unknown): boolean {
  return cell instanceof Date || (typeof cell === 'number' && !Number.isInteger(cell));
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A time of day is stored as one on the day before Excel's calendar starts.
  return cell.getUTCFullYear() < 1900
    ? cell.toISOString().slice(11, 16).replace(/^0/, '')
    : cell.toISOString().slice(0, 10);
}
