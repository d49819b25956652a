import { decodeXML } from 'entities/decode';
import { messageOf } from '../../base/failure.js';
import { excerpt, printable, quoted } from '../../base/text.js';
import { message } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import { checkZipParts } from './formats.js';
import { dateStylesIn, type Lookups, sharedStringsIn, tableOfSheet } from './sheet.js';
import { type Table, tooLarge, unreadable } from './table.js';
import { unescaped, WorkbookParts } from './workbook-parts.js';

const MAX_SHEETS = 500;
const NAMED_SHEETS = 20;

interface Sheet {
  name: string;
  /** A chart has none. */
  path?: string;
  isHidden: boolean;
}

/** The sheet of that name, or the first that has anything in it. A hidden one comes last. */
export function tableOfWorkbook(bytes: Uint8Array, wanted: string | undefined): Table {
  try {
    return chosenTable(new WorkbookParts(bytes), wanted);
  } catch (error) {
    if (error instanceof QuizzleError) throw error;
    throw unreadable('list-not-workbook', { detail: printable(messageOf(error).slice(0, 100)) });
  }
}

function chosenTable(parts: WorkbookParts, wanted: string | undefined): Table {
  checkZipParts((path) => parts.has(path));
  const { sheets, lookups } = contentsOf(parts);
  sheets.sort((a, b) => Number(a.isHidden) - Number(b.isHidden));
  const isFilled = ({ path }: Sheet) => path && tableOfSheet(parts, path, lookups, true).rows.length > 0;
  const named = sheets.find((sheet) => sheet.name === wanted && isFilled(sheet));
  const filled = named ? [named] : sheets.filter(isFilled);
  const names = filled.map(({ name }, at) => (at < NAMED_SHEETS ? quoted(name) : '…'));
  const listed = names.slice(0, NAMED_SHEETS + 1).join(', ');
  if (wanted !== undefined && !named)
    throw unreadable('list-unknown-sheet', { sheet: excerpt(wanted), sheets: listed });
  const [chosen] = filled;
  if (!chosen?.path) return { rows: [], notes: [] };
  const table = tableOfSheet(parts, chosen.path, lookups);
  if (filled.length === 1) return table;
  const note = message('note.other-sheets', {
    sheets: listed,
    sheet: excerpt(chosen.name),
    option: '--sheet',
  });
  return { ...table, sheets: filled.map(({ name }) => name), notes: [note, ...table.notes] };
}

function contentsOf(parts: WorkbookParts): { sheets: Sheet[]; lookups: Lookups } {
  const sheets = new Map<string | undefined, Sheet>();
  const lookups: Lookups = { strings: [], dateStyles: new Uint8Array(), countsFrom1904: false };
  parts.visit('xl/workbook.xml', {
    open(element, attributes) {
      if (element === 'workbookPr')
        lookups.countsFrom1904 ||= /^(?:1|true)$/.test(attributes().date1904 ?? '');
      if (element !== 'sheet') return;
      const [, id] = Object.entries(attributes()).find(([name]) => name.endsWith(':id')) ?? [];
      const { name = '', state = 'visible' } = attributes();
      sheets.set(id, { name: unescaped(decodeXML(name)), isHidden: state !== 'visible' });
      if (sheets.size > MAX_SHEETS) throw tooLarge('workbook-too-many-sheets', MAX_SHEETS);
    },
  });
  const paths = { sharedStrings: 'xl/sharedStrings.xml', styles: 'xl/styles.xml' };
  parts.visit('xl/_rels/workbook.xml.rels', {
    open(_element, attributes) {
      const { Id, Type = '', Target = '' } = attributes();
      const kind = Type.slice(Type.lastIndexOf('/') + 1);
      const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      const sheet = sheets.get(Id);
      if (kind === 'worksheet' && sheet) sheet.path = path;
      if (kind === 'sharedStrings' || kind === 'styles') paths[kind] = path;
    },
  });
  if (parts.has(paths.sharedStrings)) lookups.strings = sharedStringsIn(parts, paths.sharedStrings);
  if (parts.has(paths.styles)) lookups.dateStyles = dateStylesIn(parts, paths.styles);
  return { sheets: [...sheets.values()], lookups };
}
