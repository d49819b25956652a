import { decodeXML } from 'entities/decode';
import { message } from '../../i18n/messages.js';
import { CellCount, MAX_COLUMNS, MAX_ROWS, type Table, tooLarge, tooManyRows } from './table.js';
import { type Attributes, MAX_CELL_BYTES, unescaped, type WorkbookParts } from './workbook-parts.js';

/** What a sheet's cells refer to. */
export interface Lookups {
  strings: string[];
  /** 1 for each style that shows a number as a date or a time. */
  dateStyles: Uint8Array;
  countsFrom1904: boolean;
}

const MAX_TEXTS = 500_000;
/** More than Excel allows. */
const MAX_STYLES = 65_536;
const MAX_FORMAT_LENGTH = 255;
/** The built-in number formats that are dates, from ECMA-376 part 1, 18.8.30. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;
/** Quoted and escaped text, colours and locales, and the fraction of a second. */
const FORMAT_DECORATION = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]|(s\]?)[.,]0+/gi;
const DAY_MS = 86_400_000;

export function sharedStringsIn(parts: WorkbookParts, path: string): string[] {
  const strings: string[] = [];
  const count = new CellCount();
  let runs = '';
  parts.visit(path, {
    close(element, text, parent) {
      if (isText(element, parent)) runs = joined(runs, text);
      if (element !== 'si') return;
      if (strings.push(cellText(runs)) > MAX_TEXTS) throw tooLarge('workbook-too-many-texts', MAX_TEXTS);
      count.add(0, runs.length);
      runs = '';
    },
  });
  return strings;
}

export function dateStylesIn(parts: WorkbookParts, path: string): Uint8Array {
  const [formats, styles] = [new Uint8Array(MAX_STYLES), new Uint8Array(MAX_STYLES)];
  for (const [first, last] of DATE_FORMATS) formats.fill(1, first, last + 1);
  let style = 0;
  parts.visit(path, {
    open(element, attributes, parent) {
      if (element !== 'xf' && element !== 'numFmt') return;
      const { numFmtId, formatCode = '' } = attributes();
      if (parent === 'cellXfs') styles[style++] = formats[Number(numFmtId)] ?? 0;
      if (parent !== 'numFmts') return;
      const code = decodeXML(formatCode).slice(0, MAX_FORMAT_LENGTH).replace(FORMAT_DECORATION, '$1');
      formats[Number(numFmtId)] = Number(/[dmyhs]/i.test(code) && !/[0#?]|standard/i.test(code));
    },
  });
  return styles;
}

/** Empty cells take no room, so a value in a far corner costs no more than any other. */
export function tableOfSheet(
  parts: WorkbookParts,
  path: string,
  lookups: Lookups,
  firstRowOnly = false,
): Table {
  const table: Table = { rows: [], notes: [], width: 0 };
  const count = new CellCount();
  let [line, column, content] = [0, 0, ''];
  let cells: string[] = [];
  let cell: Attributes = {};
  const endCell = () => {
    const value = content === '' ? '' : cellValue(content, cell, lookups);
    // Of the columns that are not read, one value is kept, so that its row is reported.
    if (value === '' || cells.length > MAX_COLUMNS) return;
    if (column <= 2 && table.notes.length === 0 && isFormatted(value))
      table.notes.push(message('note.formatted-cell', { row: line }));
    const text = value instanceof Date ? dateText(value) : String(value);
    const before = cells.length;
    while (cells.length < Math.min(column - 1, MAX_COLUMNS)) cells.push('');
    count.add(cells.push(text) - before, text.length);
  };
  parts.visit(path, {
    open(element, attributes) {
      if (element === 'row') {
        line = Math.max(line + 1, Number(attributes().r) || 0);
        column = 0;
      } else if (element === 'c') {
        cell = attributes();
        column = columnOf(cell.r) || column + 1;
        content = '';
      }
    },
    close(element, text, parent) {
      if (element === 'v' && cell.t !== 'inlineStr') content = text;
      else if (isText(element, parent)) content = joined(content, text);
      else if (element === 'c') endCell();
      else if (element === 'row' && cells.length > 0) {
        // A copy has no room to grow, which would be most of a short row's memory.
        if (table.rows.push({ line, cells: cells.slice() }) > MAX_ROWS) throw tooManyRows();
        table.width = Math.max(table.width ?? 0, cells.length);
        cells = [];
      }
    },
    isDone: firstRowOnly ? () => table.rows.length > 0 : undefined,
  });
  return table;
}

/** The reading that stands above a kanji is no part of the text. */
function isText(element: string, parent: string | undefined): boolean {
  return element === 't' && parent !== 'rPh';
}

/** A cell's text comes in runs, one for each change of font. */
function joined(runs: string, run: string): string {
  if (runs.length > MAX_CELL_BYTES) throw tooLarge('workbook-long-cell', MAX_CELL_BYTES);
  return runs + run;
}

/** Joining makes a copy. A mere slice of the XML would keep all of that in memory. */
function cellText(content: string): string {
  return ` ${unescaped(content)}`.trim();
}

/** 28 for `AB7`. */
function columnOf(address = ''): number {
  let column = 0;
  for (let at = 0; at < 3 && address.charCodeAt(at) > 64; at++)
    column = 26 * column + address.charCodeAt(at) - 64;
  return column;
}

function cellValue(
  content: string,
  { t: type, s: style }: Attributes,
  lookups: Lookups,
): string | number | Date {
  if (type === 's') {
    const text = lookups.strings[Number(content)];
    if (text === undefined) throw new Error('a cell refers to a text that is missing');
    return text;
  }
  if (type === 'e') return '';
  if (type === 'b') return String(content === '1');
  if (type === 'd') return new Date(content);
  const number = type === undefined || type === 'n' ? Number(content) : Number.NaN;
  if (Number.isNaN(number)) return cellText(content);
  if (!lookups.dateStyles[Number(style)]) return number;
  const dayZero = lookups.countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const date = new Date(dayZero + Math.round(number * DAY_MS));
  return Number.isNaN(date.getTime()) ? number : date;
}

function isFormatted(value: unknown): boolean {
  return value instanceof Date || (typeof value === 'number' && !Number.isInteger(value));
}

function dateText(date: Date): string {
  // A time of day is stored as one on the day before Excel's calendar starts.
  return date.getUTCFullYear() < 1900
    ? date.toISOString().slice(11, 16).replace(/^0/, '')
    : date.toISOString().slice(0, 10);
}
