import { MAX_PUPILS } from '../../protocol/classes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type ListOptions, tableOfBytes } from '../lists/read.js';
import { isWide, MAX_COLUMNS, type Row, type Table } from '../lists/table.js';
import { tidy } from '../spelling.js';
import { type NamePart, namePartOf } from './headings.js';

export interface RosterOptions extends Pick<ListOptions, 'encoding' | 'sheet' | 'from'> {
  /** The columns that make up a name, counted from 1, in the order in which they are joined. */
  nameColumns?: number[];
}

/** A list of pupils as it was read. Only `names` is meant to leave the teacher's machine. */
export interface Roster extends Pick<Table, 'sheets' | 'encoding' | 'notes'> {
  names: string[];
  /** Each column that has text in it, by its heading or its first cell. */
  columns: { number: number; label: string }[];
  nameColumns: number[];
  /** The rows that gave no name, apart from the header. */
  skipped: { line: number; text: string }[];
}

/** A school's export may have a few lines about the class above its header. */
const HEADER_ROWS = 15;
/** Room for titles, totals and rows without a name. */
const MAX_ROWS = 2 * MAX_PUPILS;
const MAX_CELL_LENGTH = 200;
const NUMBERING = /^(?:\d+\s*[.):-]?|[-–*•])\s*(?=\p{L})/u;
const DATE_OR_EMAIL = /\*?\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|[^\s,;]+@[^\s,;]+/g;
const TITLE_OR_TOTAL =
  /^(?:class|year|form|klasse|classe|clase|curso|grupo|total|totale|gesamt|anzahl|effectif)(?:\W.*)?\d/i;
const SEX =
  /^(?:\p{Script=Latin}|(?:fe)?male|boy|girl|männlich|weiblich|divers|masculino?|f[eé]m[ei]nino?|garçon|fille|maschio|femmina|hombre|mujer)$/iu;

/** Reads pupils' names from a spreadsheet or a text. It needs nothing from Node, so the page uses it too. */
export async function rosterOfBytes(bytes: Uint8Array, options: RosterOptions = {}): Promise<Roster> {
  const { rows: all, sheets, encoding, notes } = await tableOfBytes(bytes, options);
  if (all.length > MAX_ROWS) throw tooMany(all.length);
  const table = oneToARow(all).map(({ line, cells }) => ({
    line,
    cells: cells.slice(0, MAX_COLUMNS).map((cell) => tidy(cell.slice(0, MAX_CELL_LENGTH))),
  }));
  const headerAt = findHeader(table);
  const header = table[headerAt]?.cells;
  const body = withoutCaptions(
    table.slice(headerAt + 1).filter(({ cells }) => cells.join() !== header?.join()),
  );
  // The table reader parts "Rossi, Anna" at its comma, which the name then gets back.
  const text = new TextDecoder().decode(bytes);
  const isTyped =
    (header ?? []).filter(Boolean).length < 2 && text.includes(', ') && !/[\t;\0]|,\S/.test(text);
  const nameColumns =
    options.nameColumns ?? (header && !isTyped ? byHeadings(header) : byContent(body, isTyped));
  const named = new Map(
    body.flatMap((row) => {
      const parts = nameColumns.map((number) => cleaned(row.cells[number - 1])).filter(hasLetter);
      const name = parts.join(isTyped ? ', ' : ' ');
      return name && !TITLE_OR_TOTAL.test(name) ? [[row, name]] : [];
    }),
  );
  if (named.size === 0) throw new QuizzleError('invalid-request', 'no-names-found');
  if (named.size > MAX_PUPILS) throw tooMany(named.size);
  const skipped = table
    .filter((row, at) => at !== headerAt && !named.has(row))
    .map(({ line, cells }) => ({ line, text: cells.filter(Boolean).join(' ') }));
  const columns = columnsOf(body).flatMap((cells, at) =>
    cells[0] ? { number: at + 1, label: header?.[at] || cells[0] } : [],
  );
  return { names: [...named.values()], columns, nameColumns, skipped, sheets, encoding, notes };
}

function tooMany(count: number): QuizzleError {
  return new QuizzleError('quota-exceeded', 'too-many-pupils', { most: MAX_PUPILS, count });
}

function hasLetter(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** A cell without the number before a name, and without a birth date or an address beside it. */
function cleaned(cell = ''): string {
  const name = cell.replace(DATE_OR_EMAIL, '').replace(/\(\s*\)|<\s*>?/g, '');
  return tidy(name)
    .replace(NUMBERING, '')
    .replace(/[\s,;:–-]+$/, '');
}

/** "Anna Rossi, Luca Neri, Mia Weber" on a single line is three pupils. */
function oneToARow(rows: Row[]): Row[] {
  const [{ line, cells } = { line: 0, cells: [] }] = rows;
  const isList = rows.length === 1 && cells.length > 2 && cells.every((cell) => isName(cell.trim()));
  return isList ? cells.map((cell) => ({ line, cells: [cell] })) : rows;
}

/** The row that names the most parts of a name, or -1. A word that the next row repeats, such as "Student", is a value. */
function findHeader(rows: Row[]): number {
  const top = rows.slice(0, HEADER_ROWS);
  const scores = top.map(({ cells }, row) => {
    const isRepeated = (at: number) =>
      [row - 1, row + 1].some((other) => rows[other]?.cells[at] === cells[at]);
    const parts = cells.filter((cell, at) => namePartOf(cell) && !isRepeated(at)).length;
    return parts > 0 ? parts * MAX_COLUMNS + cells.filter(Boolean).length : 0;
  });
  return scores.indexOf(Math.max(1, ...scores));
}

/** In a table of several columns, a lone cell at the top or the bottom with a number or a colon in it is no pupil. */
function withoutCaptions(rows: Row[]): Row[] {
  if (rows.filter(isWide).length < rows.length / 2) return rows;
  const [first, last] = [rows.findIndex(isWide), rows.findLastIndex(isWide)];
  return rows.filter(({ cells }, at) => (at >= first && at <= last) || !/[\d:]/.test(cells.join('')));
}

/** The filled cells of each column. */
function columnsOf(rows: Row[]): string[][] {
  const length = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length }, (_, at) => rows.flatMap(({ cells }) => cells[at] || []));
}

/** The first name comes first. */
function byHeadings(header: string[]): number[] {
  const parts = header.map(namePartOf);
  const all = (part: NamePart) => parts.flatMap((each, at) => (each === part ? at + 1 : []));
  const [first, last, name] = [all('first').slice(0, 1), all('last').slice(0, 2), all('name').slice(0, 1)];
  if (first[0] && last[0]) return [...first, ...last];
  if (name[0] && (first[0] || last[0])) return [...first, ...name, ...last];
  // Beside "Name", a column called "Student" may hold a number.
  return [...name, ...all('whole'), ...first, ...last].slice(0, 1);
}

function isName(cell: string): boolean {
  return /^\p{L}[^\d@]*(?: \(?\d{1,3}\)?)?$/u.test(cleaned(cell)) && !SEX.test(cell);
}

/** The first column of names. The next is taken too only if the first holds half a name, since it may be a town or a parent. */
function byContent(rows: Row[], isTyped: boolean): number[] {
  const columns = columnsOf(rows);
  const holdsNames = (cells: string[] = []) => cells.filter(isName).length > rows.length / 2;
  const isConstant = (cells: string[] = []) => cells.length > 3 && new Set(cells).size === 1;
  const varied = columns.findIndex((cells) => holdsNames(cells) && !isConstant(cells));
  const at = varied >= 0 ? varied : Math.max(0, columns.findIndex(holdsNames));
  const [cells = [], next] = columns.slice(at);
  const isHalf = cells.filter((cell) => !cleaned(cell).includes(' ')).length >= cells.length / 2;
  const takesNext = isTyped ? next?.some(isName) : isHalf && holdsNames(next);
  return takesNext ? [at + 1, at + 2] : [at + 1];
}
