import { excerpt } from '../../base/text.js';
import { type Message, type MessageId, message } from '../../i18n/messages.js';
import type { Card } from '../../protocol/messages.js';
import { CardSet } from '../cards.js';
import type { Languages } from '../languages.js';
import { tidy, wordKey } from '../spelling.js';
import { type Arranged, arranged } from './arrange.js';
import { hasCloze, plainText } from './cells.js';
import { type Column, type ColumnOptions, layoutOf } from './columns.js';
import { detailReader } from './details.js';
import { proposedLanguages } from './guess-language.js';
import type { Role } from './roles.js';
import { isFilled, isRule, isWide, type Row, type Skipped, type Table, unreadable } from './table.js';
import { isTitle, namesSection } from './titles.js';
import { warningsAbout } from './warnings.js';

/** `from` and `to` are those of the options, or else those that the header names. */
export interface List<Wording = Message> extends Partial<Languages> {
  /** What to propose for a language that is left open. The entries were read by its notation. */
  likely: Partial<Languages>;
  entries: Card[];
  /** Every row that had something in it and gave no entry. */
  skipped: Skipped<Wording>[];
  notes: Wording[];
  columns: Column[];
  /** Whether a row was taken for the header. */
  header: boolean;
  /** How many lines made a card, in a list whose lines could be grouped otherwise. */
  linesPerCard?: number;
  /** The line on which each entry first stands. */
  lines: number[];
  /** The index of the entry that each line gave, or that it repeated. */
  entryOfLine: Map<number, number>;
}

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;

export function listOf(table: Table, options: ColumnOptions): List {
  const skipped = [...(table.skipped ?? [])];
  const skip = ({ line }: Row, reason: Message) => void skipped.push({ line, reason });
  const uncommented = table.rows.filter((row) => {
    if (!isComment(row, table)) return true;
    skip(row, message('row-comment'));
    return false;
  });
  // A source that names its columns has cut them already.
  const { note, hasHeader, linesPerCard, ...cut }: Arranged = table.header
    ? { rows: uncommented }
    : arranged(uncommented, options);
  const { rows } = cut;
  const { header, columns, notes, likely, ...named } = layoutOf(
    { ...table, ...cut },
    { ...options, header: hasHeader ?? options.header },
  );
  const languages = proposedLanguages({ likely, ...named });
  if (note) notes.push(note);
  const indexesOf = (wanted: Role) =>
    columns.flatMap(({ role, number }) => (role === wanted ? number - 1 : []));
  const [[word = 0], answers] = [indexesOf('word'), indexesOf('answer')];
  const headerText = header?.cells.join();
  const textOf = ({ cells }: Row, column: number) => plainText(cells[column] ?? '', table.html);
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  const pairs = body.filter(({ cells }) => answers.some((column) => isFilled(cells[column]))).length;
  // Among pairs, a lone word is more often a heading than a word to translate.
  const takesBareWords = pairs < body.length / 2;
  const shortened = new Set<number>();
  const detailsOf = detailReader(table, columns, ({ line }) => shortened.add(line));

  let otherHeader: Row | undefined;
  const cards = new CardSet(languages);
  const about = (id: MessageId, text: string) => message(id, { text: excerpt(text) });
  const leftOut = (row: Row, at: number): Message | undefined => {
    if (header && row.line < header.line) return about('row-above-header', firstText(row));
    if (header && row.cells[0] === header.cells[0] && row.cells.join() === headerText)
      return message('row-header');
    if (header && startsTable(rows, at)) {
      if (namesIn(row) !== namesIn(header)) otherHeader ??= row;
      return message('row-header');
    }
    if (isRule(row)) return message('row-rule');
    if (hasCloze(row.cells[word]) || answers.some((column) => hasCloze(row.cells[column])))
      return message('row-cloze');
    const details = detailsOf(row);
    let text = textOf(row, word);
    // A word that is written in kana has nothing in the column of the kanji.
    if (!isFilled(text) && details.reading && KANA.test(details.reading)) {
      const [kana = '', ...others] = details.reading.split('; ');
      [text, details.reading] = [kana, others.join('; ')];
    }
    if (!isFilled(text)) return about('row-without-word', firstText(row));
    const translations = answers.map((column) => textOf(row, column)).filter(isFilled);
    if (!header && options.header !== false && isHeading(row, text.trim(), body, translations.length > 0))
      return about('row-heading', tidy(text));
    if (translations.length === 0 && !takesBareWords) return about('row-without-translation', tidy(text));
    return cards.add({ word: text, answers: translations, ...details });
  };
  const lines: number[] = [];
  const repeats: Row[] = [];
  rows.forEach((row, at) => {
    const reason = leftOut(row, at);
    if (reason) skip(row, reason);
    else if (cards.size > lines.length) lines.push(row.line);
    else repeats.push(row);
  });

  skipped.sort((a, b) => a.line - b.line);
  if (cards.size === 0) {
    const last = skipped.at(-1);
    throw last
      ? unreadable('list-all-skipped', { line: last.line, fault: last.reason })
      : unreadable('list-empty');
  }
  const entries = cards.cards;
  const [firstShortened] = shortened;
  if (firstShortened)
    notes.push(message('note.shortened', { line: firstShortened, more: shortened.size - 1 }));
  if (otherHeader) notes.push(message('note.other-table', { line: otherHeader.line }));
  if (repeats.length > 0) notes.push(message('note.repeats', { count: repeats.length }));
  const entryOfLine = new Map(lines.map((line, index) => [line, index]));
  const indexOf = repeats.length > 0 ? entryFinder(entries) : undefined;
  for (const row of repeats) {
    const index = indexOf?.(textOf(row, word).trim() || (detailsOf(row).reading ?? ''));
    if (index !== undefined) entryOfLine.set(row.line, index);
  }
  return {
    entries,
    skipped,
    notes: [...table.notes, ...notes, ...warningsAbout(entries, languages)],
    columns,
    header: header !== undefined,
    linesPerCard,
    ...named,
    likely,
    lines,
    entryOfLine,
  };
}

/** Finds the entry that a repeated word joined: the one that is spelled like it, or else the first that reads like it. */
function entryFinder(entries: Card[]): (word: string) => number | undefined {
  const bySpelling = new Map(entries.map(({ word }, index) => [word, index]));
  let byKey: Map<string, number> | undefined;
  return (word) => {
    if (bySpelling.has(tidy(word))) return bySpelling.get(tidy(word));
    byKey ??= new Map(entries.map((entry, index) => [wordKey(entry.word), index] as const).reverse());
    return byKey.get(wordKey(tidy(word)));
  };
}

/** An Anki note's id may start with # too, and so may a header. */
function isComment({ cells: [first = ''] }: Row, { roles }: Table): boolean {
  return !roles?.length && /^\s*(?:#|<!--[^>]*>\s*$)/.test(first) && first.trim() !== '#';
}

/** A Markdown page may hold several tables, each with a rule under its header. */
function startsTable(rows: Row[], at: number): boolean {
  const [before, row, next] = [rows[at - 1], rows[at] as Row, rows[at + 1]];
  if (next?.line !== row.line + 1 || !isRule(next) || !isWide(next)) return false;
  return !before || before.line < row.line - 1 || !isWide(before);
}

function namesIn({ cells }: Row): string {
  return cells.map(tidy).join();
}

function firstText({ cells }: Row): string {
  return tidy(cells.find(isFilled) ?? '');
}

function isHeading(row: Row, text: string, [first, second, third]: Row[], hasTranslation: boolean): boolean {
  const isCapitalised = /^\p{Lu}/u.test(text);
  if (hasTranslation ? namesSection(text) : isTitle(text)) return true;
  // "Vocabulary - Unit 3"
  if (row === first && isCapitalised && row.cells.length === 2 && namesSection(row.cells[1] as string))
    return true;
  // A title stands apart, and has a capital where the words have none.
  const standsApart =
    row === first && second && third && second.line > row.line + 1 && third.line === second.line + 1;
  if (!standsApart || !isCapitalised) return false;
  return /^\p{Ll}/u.test(firstText(second)) && (!hasTranslation || text.includes(' '));
}
