import { excerpt } from '../../base/text.js';
import { type Message, type MessageId, message } from '../../i18n/messages.js';
import type { Card } from '../../protocol/messages.js';
import { CardSet } from '../cards.js';
import { tidy } from '../spelling.js';
import { plainText } from './cells.js';
import { type ColumnOptions, layoutOf } from './columns.js';
import { isFilled, type Row, type Skipped, type Table, unreadable } from './table.js';
import { splitTyped } from './typed.js';

export interface List<Wording = Message> {
  entries: Card[];
  /** Every row that had something in it and gave no entry. */
  skipped: Skipped<Wording>[];
  notes: Wording[];
  /** The line on which each entry first stands. */
  lines: number[];
}

const SECTION =
  /^(?:unit[àée]?|unidad|week|woche|semaine|semana|settimana|lesson|le[cç]on|lezione|lección|lektion|chapter|chapitre|cap[ií]t[ou]lo|kapitel|topic|module|part|list|test|vocab(?:ulary)?|vokabeln|wortschatz)\b.{0,20}\d/i;

export function listOf(table: Table, options: ColumnOptions): List {
  const skipped: Skipped<Message>[] = [];
  const skip = ({ line }: Row, reason: Message) => void skipped.push({ line, reason });
  const uncommented = table.rows.filter((row) => {
    // An Anki note's id may start with # too, and so may a header.
    if (table.metaColumns?.length || !/^\s*#/.test(row.cells[0] ?? '') || row.cells[0]?.trim() === '#')
      return true;
    skip(row, message('row-comment'));
    return false;
  });
  const rows = splitTyped(uncommented);
  const { header, word, answers, notes } = layoutOf({ ...table, rows }, options);
  const headerText = header?.cells.join();
  const textOf = ({ cells }: Row, column: number) => plainText(cells[column] ?? '', table.hasNoHtml);
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  const pairs = body.filter(({ cells }) => answers.some((column) => isFilled(cells[column]))).length;
  // Among pairs, a lone word is more often a heading than a word to translate.
  const takesBareWords = pairs < body.length / 2;

  const cards = new CardSet();
  const lines: number[] = [];
  let repeats = 0;
  const about = (id: MessageId, text: string) => message(id, { text: excerpt(text) });
  const leftOut = (row: Row): Message | undefined => {
    if (header && row.line < header.line) return about('row-above-header', firstText(row));
    if (header && row.cells[0] === header.cells[0] && row.cells.join() === headerText)
      return message('row-header');
    const text = textOf(row, word);
    const translations = answers.map((column) => textOf(row, column)).filter(isFilled);
    if (/\{\{c\d+::/.test(row.cells[word] ?? '')) return message('row-cloze');
    if (!isFilled(text)) return about('row-without-word', firstText(row));
    if (!header && isHeading(row, text.trim(), body, translations.length > 0))
      return about('row-heading', tidy(text));
    if (translations.length === 0 && !takesBareWords) return about('row-without-translation', tidy(text));
    return cards.add({ word: text, answers: translations });
  };
  for (const row of rows) {
    const reason = leftOut(row);
    if (reason) skip(row, reason);
    else if (cards.size > lines.length) lines.push(row.line);
    else repeats++;
  }

  skipped.sort((a, b) => a.line - b.line);
  if (cards.size === 0) {
    const last = skipped.at(-1);
    throw last
      ? unreadable('list-all-skipped', { line: last.line, fault: last.reason })
      : unreadable('list-empty');
  }
  if (repeats > 0) notes.push(message('note.repeats', { count: repeats }));
  const entries = cards.cards;
  const echoes = entries.filter((card) =>
    card.answers.some((answer) => answer.toLowerCase() === card.word.toLowerCase()),
  );
  if (echoes[0])
    notes.push(message('note.same-words', { word: excerpt(echoes[0].word), more: echoes.length - 1 }));
  return { entries, skipped, notes: [...table.notes, ...notes], lines };
}

function firstText({ cells }: Row): string {
  return tidy(cells.find(isFilled) ?? '');
}

function isHeading(row: Row, text: string, [first, second, third]: Row[], hasTranslation: boolean): boolean {
  const isCapitalised = /^\p{Lu}/u.test(text);
  if ((isCapitalised && SECTION.test(text)) || (!hasTranslation && text.endsWith(':'))) return true;
  // A title stands apart, and has a capital where the words have none.
  const standsApart =
    row === first && second && third && second.line > row.line + 1 && third.line === second.line + 1;
  if (!standsApart || !isCapitalised) return false;
  return /^\p{Ll}/u.test(firstText(second)) && (!hasTranslation || text.includes(' '));
}
