import { excerpt, fold } from '../../base/text.js';
import { type Message, message } from '../../i18n/messages.js';
import type { Languages } from '../languages.js';
import { plainText } from './cells.js';
import { type Heading, type HeadingOf, headingsIn, isLanguage, isOther, names } from './headings.js';
import { isFilled, isWide, MAX_COLUMNS, type Row, type Table, unreadable } from './table.js';

export interface ColumnOptions extends Partial<Languages> {
  /** The word's column, then those of its translations: each a number from 1, or a header's name. */
  columns?: string[];
}

export interface Layout {
  header: Row | undefined;
  /** From 0. */
  word: number;
  answers: number[];
  /** The guesses that the user may want to correct. */
  notes: Message[];
}

const TITLE_ROWS = 10;
const SAMPLE_ROWS = 500;
const MAX_NAME_LENGTH = 300;
const SURE_HEADING = /^\s*(?:translation|meaning|definition)s?\s*$/i;
const NUMBER_OR_DATE = /^[\d\s.,:/%#)T+-]+$/;
const GRAMMAR =
  /^\(?(?:(?:n|noun|v|vb|verb|vt|vi|adj|adjective|adv|adverb|prep|preposition|conj|conjunction|pron|pronoun|interj|phrase|m|f|nm|nf|masc|fem|masculine|feminine|neuter|pl|sg|[abc][12]|der|die|das|el|il|lo|la|le|l'|true|false)[\s.,/)]*){1,3}$/i;

/** Finds the header, and which columns hold the words and their translations. */
export function layoutOf(table: Table, options: ColumnOptions): Layout {
  const { rows, metaColumns = [] } = table;
  const headingOf = headingsIn([options.from, options.to]);
  const header = table.header ?? headerOf(rows, options.columns ?? [], headingOf);
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  const wide = body.filter(isWide);
  const sample = (wide.length > 0 ? wide : body).slice(0, SAMPLE_ROWS);
  const width = Math.min(
    MAX_COLUMNS,
    Math.max(1, table.width ?? 0, ...sample.map(({ cells }) => cells.length)),
  );
  if (options.columns) {
    const [word = 0, ...answers] = options.columns.map((name) => columnNamed(name, header, width));
    return { header, word, answers, notes: [] };
  }

  const all = Array.from({ length: width }, (_, index) => ({
    index,
    heading: headingOf(header?.cells[index] ?? ''),
    values: sample.map(({ cells }) => plainText(cells[index] ?? '', table.hasNoHtml).trim()).filter(isFilled),
  })).filter(
    ({ index, values, heading }) =>
      !metaColumns.includes(index) && (values.length > 0 || (heading && !table.header)),
  );
  // These surely hold no words; the sparse and the repetitive ones probably do not.
  const plausible = without(
    without(all, [({ heading }) => isOther(heading)], 1),
    [NUMBER_OR_DATE, GRAMMAR].map((pattern) => (column) => !column.heading && isMostly(column, pattern)),
  );
  const likely = without(plausible, [
    ({ heading, values }) => !heading && values.length < sample.length / 2,
    ({ heading, values }) => !heading && new Set(values).size <= values.length / 2,
  ]);
  const [word, answer] = pairAmong(likely, options);

  const about = ({ index, values }: Column) => ({
    column: index + 1,
    sample: excerpt(values[0] ?? ''),
    option: '--columns',
  });
  const notes = plausible
    .filter((column) => column !== word && column !== answer && column.values.length > 0)
    .map((column) => message('note.unused-column', about(column)));
  if (word && answer && !word.heading && isMostly(word, NUMBER_OR_DATE))
    notes.push(message('note.numbered-column', { ...about(word), other: answer.index + 1 }));
  return { header, word: word?.index ?? 0, answers: answer ? [answer.index] : [], notes };
}

interface Column {
  index: number;
  heading: Heading | undefined;
  values: string[];
}

/** Drops the columns that fail each test in turn, from the right, as long as enough are left. */
function without(columns: Column[], tests: ((column: Column) => boolean)[], enough = 2): Column[] {
  const left = new Set(columns);
  for (const isUnfit of tests) {
    for (const column of columns.toReversed()) if (left.size > enough && isUnfit(column)) left.delete(column);
  }
  return [...left];
}

function isMostly({ values }: Column, pattern: RegExp): boolean {
  return values.filter((value) => pattern.test(value)).length >= 0.9 * values.length;
}

/** The word's column and the translation's: by their headings, or else in order. */
function pairAmong(columns: Column[], { from, to }: ColumnOptions): (Column | undefined)[] {
  const headed = (among: Column[], language: string | undefined, kind: Heading) =>
    among.find(({ heading }) => names(heading, language)) ?? among.find(({ heading }) => heading === kind);
  const meaning = columns.length > 1 ? headed(columns, to, 'meaning') : undefined;
  const rest = columns.filter((column) => column !== meaning);
  const word = headed(rest, from, 'word') ?? rest[0];
  const others = rest.filter((column) => column !== word);
  return [word, meaning ?? others.find(({ heading }) => isLanguage(heading)) ?? others[0]];
}

function headerOf(rows: Row[], wanted: string[], headingOf: HeadingOf): Row | undefined {
  const top = rows.slice(0, TITLE_ROWS);
  const wantedNames = wanted.filter((name) => !/^\d+$/.test(name)).map(fold);
  if (wantedNames.length > 0)
    return top.find(({ cells }) => cells.some((cell) => wantedNames.includes(nameIn(cell))));
  const firstWide = top.find(isWide);
  return top.find((row, at) => {
    const cells = row.cells.slice(0, MAX_COLUMNS).filter(isFilled);
    const headings = cells.map(headingOf).filter((heading) => heading !== undefined);
    const isCapitalised = cells.every((cell) => !/^\s*\p{Ll}/u.test(cell));
    if (cells.length === 1)
      return (
        at === 0 &&
        !firstWide &&
        headings.length === 1 &&
        (isCapitalised || /^(?:word|term)s?$/.test(cells[0] as string))
      );
    // Google Translate starts every row with the names of the two languages.
    if (row.cells[0] === rows[at + 1]?.cells[0] && row.cells[1] === rows[at + 1]?.cells[1]) return false;
    // "parola,word" and "italiano,Italian" name one thing twice, so they are entries.
    const kinds = new Set(headings.filter((heading) => !isOther(heading)));
    if (kinds.size >= 2) return row === firstWide || isCapitalised || headings.length === cells.length;
    if (row !== firstWide || kinds.size === 0) return false;
    if (cells.length > 2 && headings.some(isOther)) return true;
    // "Kanji,English"
    return (
      isCapitalised &&
      headings.length === 1 &&
      (isLanguage(headings[0]) || cells.some((cell) => SURE_HEADING.test(cell)))
    );
  });
}

function nameIn(cell: string): string {
  return fold(cell.trim().slice(0, MAX_NAME_LENGTH));
}

function columnNamed(name: string, header: Row | undefined, width: number): number {
  const index = /^\d+$/.test(name)
    ? Number(name) - 1
    : (header?.cells.findIndex((cell) => nameIn(cell) === fold(name)) ?? -1);
  if (index >= 0 && index < width) return index;
  throw unreadable('list-unknown-column', { name: excerpt(name), width });
}
