import readWorkbook from 'read-excel-file/node';
import { messageOf } from '../base/failure.js';
import { printable, quoted } from '../base/text.js';
import { isFilled, MAX_ROWS, type Table, tooManyRows, unreadable } from './table.js';

/** The sheet of that name, or the first that has anything in it. */
export async function tableOfWorkbook(bytes: Buffer, wanted: string | undefined): Promise<Table> {
  const workbook = await readWorkbook(bytes).catch((error) => {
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
  const isOpen = wanted === undefined && sheets.length > 1;
  return {
    rows,
    notes: isOpen ? [`Of the sheets ${names}, only ${quoted(sheet)} was read; --sheet picks another.`] : [],
  };
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '');
}
