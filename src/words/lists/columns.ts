import { excerpt } from '../../base/text.js';
import { type Message, message } from '../../i18n/messages.js';
import { baseLanguage, type Languages } from '../languages.js';
import { tidy } from '../spelling.js';
import { plainText } from './cells.js';
import { areNumbers, SAMPLE_LENGTH } from './content.js';
import { contradicts, likelyLanguage } from './guess-language.js';
import { type Candidate, guessRoles } from './guess-roles.js';
import { findHeader, firstRow, indexOfName } from './header.js';
import { type HeadingOf, headingsIn } from './headings.js';
import type { Role } from './roles.js';
import { isFilled, isRule, isWide, MAX_COLUMNS, type Row, type Table, unreadable } from './table.js';
import { namesSection } from './titles.js';

/** A column is named by its number, from 1, or by its name in the header. */
export interface ColumnOptions extends Partial<Languages> {
  /** The word's column, then those of its translations. */
  columns?: string[];
  /** The roles of these columns. Those of the others are guessed. */
  roles?: Record<string, Role>;
  /** Whether the first row names the columns. It is guessed if left out. */
  header?: boolean;
  /** In a list of one column, how many lines make a card. It is guessed if left out. */
  linesPerCard?: number;
}

export interface Column {
  /** From 1. */
  number: number;
  name?: string;
  role: Role;
  /** Its first few values. */
  samples: string[];
}

/** `from` and `to` are those of the options, or else those that the header names. */
export interface Layout extends Partial<Languages> {
  /** The languages that the words and the answers are plainly in, by their text alone. */
  likely: Partial<Languages>;
  header: Row | undefined;
  /** Those that have something in them, or a role that needs them. */
  columns: Column[];
  /** The guesses that the user may want to correct. */
  notes: Message[];
}

type Draft = Candidate & Omit<Column, 'role'>;

const SAMPLE_ROWS = 500;
const SHOWN_SAMPLES = 3;

/** Finds the header, the role of each column, and the languages. */
export function layoutOf(table: Table, options: ColumnOptions): Layout {
  const headingOf = headingsIn([options.from, options.to]);
  const header = headerOf(table, options, headingOf);
  const body = table.rows.filter((row) => row.line > (header?.line ?? 0) && !isRule(row));
  const wide = body.filter(isWide);
  const rows = wide.length > 0 ? wide : body;
  const widest = rows.reduce((most, { cells }) => Math.max(most, cells.length), table.width ?? 1);
  const all = draftsOf(table, rows, header, Math.min(widest, MAX_COLUMNS), headingOf);

  const given = givenRoles(options, header, all.length);
  const givesWord = [...given.values()].includes('word');
  all.forEach((draft, index) => {
    const declared = table.roles?.[index];
    const isReplaced = declared === 'word' ? givesWord : declared === 'answer' && options.columns;
    draft.role = given.get(index) ?? (isReplaced ? undefined : declared);
  });
  const drafts = all.filter(
    ({ samples, heading, number }) =>
      samples.length > 0 || given.has(number - 1) || (heading && !table.header && rows === body),
  );
  guessRoles(drafts, options, options.columns === undefined);
  const holding = (role: Role) => drafts.find((draft) => draft.role === role);
  const [word, answer] = [holding('word'), holding('answer')];
  if (!word && given.size > 0) throw unreadable('list-no-word-column');

  const { notes, ...languages } = languagesOf(word, answer, options);
  const about = ({ number, samples }: Draft) => ({ column: number, sample: excerpt(samples[0] ?? '') });
  for (const draft of drafts) {
    if (draft.role === 'ignored' && draft.samples.length > 0)
      notes.push(message('note.unused-column', { ...about(draft), option: '--roles' }));
  }
  if (rows.some(({ cells }) => cells.length > MAX_COLUMNS && cells.slice(MAX_COLUMNS).some(isFilled)))
    notes.push(message('note.further-columns', { most: MAX_COLUMNS }));
  if (word && answer && !word.heading && !givesWord && areNumbers(word.values))
    notes.push(
      message('note.numbered-column', { ...about(word), option: '--columns', other: answer.number }),
    );
  const columns = drafts.map(({ number, name, role = 'ignored', samples }) => ({
    number,
    ...(name && { name }),
    role,
    samples,
  }));
  return { header, columns, notes, ...languages };
}

function headerOf({ rows, header }: Table, options: ColumnOptions, headingOf: HeadingOf): Row | undefined {
  if (header || options.header === false) return header;
  const named = [...(options.columns ?? []), ...Object.keys(options.roles ?? {})];
  const found = findHeader(
    rows,
    named.filter((name) => !isNumber(name)),
    headingOf,
  );
  return found ?? (options.header ? firstRow(rows) : undefined);
}

function draftsOf(
  table: Table,
  rows: Row[],
  header: Row | undefined,
  width: number,
  headingOf: HeadingOf,
): Draft[] {
  const textOf = (cell = '') => tidy(plainText(cell, table.html).slice(0, SAMPLE_LENGTH));
  const sample = rows.slice(0, SAMPLE_ROWS);
  return Array.from({ length: width }, (_, index) => {
    const name = textOf(header?.cells[index]);
    const values = sample.map(({ cells }) => textOf(cells[index]));
    const samples = values.filter(Boolean).slice(0, SHOWN_SAMPLES);
    let heading = name ? headingOf(name) : undefined;
    // Under "Unit 3, English", the first column holds that unit's words.
    if (width === 2 && namesSection(name)) heading = undefined;
    if (samples.length === 0) {
      // The column starts further down, or holds only sounds and pictures.
      const late = rows.find(({ cells }) => isFilled(cells[index]))?.cells[index];
      if (late) samples.push(textOf(late) || tidy(late.slice(0, SAMPLE_LENGTH)));
      if (late && !textOf(late)) heading = { role: 'ignored' };
    }
    // Google Translate starts every row with the names of the two languages.
    if (!header && values.length > 1 && new Set(values).size === 1 && headingOf(samples[0] ?? '')?.language)
      heading = { role: 'ignored' };
    return { number: index + 1, name, heading, values, samples, role: undefined };
  });
}

/** The roles that the user gave, by the column's index. */
function givenRoles(options: ColumnOptions, header: Row | undefined, width: number): Map<number, Role> {
  const indexOf = (name: string) => {
    const index = isNumber(name) ? Number(name) - 1 : header ? indexOfName(header, name) : -1;
    if (index >= 0 && index < width) return index;
    throw unreadable('list-unknown-column', { name: excerpt(name), width });
  };
  const given = new Map<number, Role>();
  for (const [at, name] of (options.columns ?? []).entries())
    if (!given.has(indexOf(name))) given.set(indexOf(name), at === 0 ? 'word' : 'answer');
  for (const [name, role] of Object.entries(options.roles ?? {})) given.set(indexOf(name), role);
  if ([...given.values()].filter((role) => role === 'word').length > 1)
    throw unreadable('list-two-word-columns');
  return given;
}

function isNumber(name: string): boolean {
  return /^\d+$/.test(name);
}

function languagesOf(word: Draft | undefined, answer: Draft | undefined, options: ColumnOptions) {
  const notes: Message[] = [];
  const settle = (draft: Draft | undefined, given: string | undefined, likely: string | undefined) => {
    // Under "German" and "German translated", neither name can be trusted.
    const named =
      word?.heading?.language === answer?.heading?.language ? undefined : draft?.heading?.language;
    if (draft && named && given && baseLanguage(given) !== named)
      notes.push(message('note.other-language', { name: excerpt(draft.name ?? ''), language: given }));
    const language = given ?? named;
    if (draft && language && likely && contradicts(likely, language))
      notes.push(message('note.unlikely-language', { column: draft.number, likely, language }));
    return language;
  };
  const likely = { from: likelyLanguage(word?.values ?? []), to: likelyLanguage(answer?.values ?? []) };
  return {
    from: settle(word, options.from, likely.from),
    to: settle(answer, options.to, likely.to),
    likely,
    notes,
  };
}
