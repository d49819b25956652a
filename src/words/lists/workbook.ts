import readWorkbook from 'read-excel-file/universal';
import { messageOf } from '../../base/failure.js';
import { printable, quoted } from '../../base/text.js';
import { isFilled, MAX_ROWS, type Table, tooManyRows, unreadable } from './table.js';

/** The sheet of that name, or the first that has anything in it. */
export async function tableOfWorkbook(bytes: Uint8Array, wanted: string | undefined): Promise<Table> {
  const workbook = await readWorkbook(new Uint8Array(bytes).buffer).catch((error) => {
    throw unreadable(
      `It is not an .xlsx workbook (${printable(messageOf(error))}). Save it as .xlsx, CSV or plain text.`,
    );
  });
  const sheets = workbook.filter(({ data }) => data.length > 0);
  const names = sheets.map(({ sheet }) => quoted(sheet)).join(', ');
  const chosen = sheets.find(({ sheet }) => wanted === undefined || sheet === wanted);
  if (!chosen && wanted !== undefined) throw unreadable(`It has no sheet ${quoted(wanted)}, only ${names}.`);
  const { sheet = '', data = [] } = chosen ?? {};
  if (data.length > MAX_ROWS) throw tooManyRows();
  const rows = data
    .map((cells, at) => ({ line: at + 1, cells: cells.map(textOf) }))
    .filter(({ cells }) => cells.some(isFilled));
  const notes: string[] = [];
  if (wanted === undefined && sheets.length > 1)
    notes.push(`Of the sheets ${names}, only ${quoted(sheet)} was read; --sheet picks another.`);
  const computed = data.findIndex((cells) => cells.slice(0, 2).some(isFormatted));
  if (computed >= 0)
    notes.push(
      `Row ${computed + 1} holds a date or a fraction, which is read as its value. To keep what the sheet shows, save it as CSV.`,
    );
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
