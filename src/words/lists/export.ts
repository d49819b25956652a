import type { Card } from '../../protocol/messages.js';
import { splitSenses } from '../senses.js';
import { guardedText, htmlText } from './cells.js';
import { csvFile, quotedCell } from './csv.js';
import { cellOfItems } from './details.js';
import { withoutFormula } from './formula.js';
import { DETAIL_ROLES, type DetailRole } from './roles.js';

/** The importer knows each of these names. */
const DETAIL_NAMES: Record<DetailRole, string> = {
  forms: 'Forms',
  reading: 'Reading',
  example: 'Example',
  exampleTranslation: 'Example translation',
  note: 'Note',
  tags: 'Tags',
};

/** CSV that Excel opens as UTF-8, and that imports as the same cards. */
export function formatList(cards: readonly Card[]): string {
  const details = detailsIn(cards);
  const header = ['word', 'translation', ...details.map((role) => DETAIL_NAMES[role].toLowerCase())];
  const rows = cards.map((card) => cellsOf(card, details).map((text) => quotedCell(guardedText(text))));
  return csvFile([header, ...rows].map((cells) => cells.join(',')));
}

/** Text that Anki 2.1.54 or later imports into a deck of this name, with a field for each detail. */
export function formatForAnki(cards: readonly Card[], deck: string): string {
  const fields = detailsIn(cards).filter((role) => role !== 'tags');
  const names = ['Front', 'Back', ...fields.map((role) => DETAIL_NAMES[role]), 'Tags'];
  const rows = cards.map((card) => {
    // Anki puts spaces between tags.
    const tags = (card.tags ?? []).map((tag) => tag.replaceAll(' ', '_')).join(' ');
    return [...cellsOf(card, fields).map(htmlText), tags && quotedCell(withoutFormula(tags))].join('\t');
  });
  const directives = [
    '#separator:Tab',
    '#html:true',
    `#deck:${deck}`,
    `#columns:${names.join('\t')}`,
    `#tags column:${names.length}`,
  ];
  return `${[...directives, ...rows].join('\n')}\n`;
}

function detailsIn(cards: readonly Card[]): DetailRole[] {
  return DETAIL_ROLES.filter((role) => cards.some((card) => card[role]?.length));
}

function cellsOf(card: Card, details: DetailRole[]): string[] {
  const values = details.map((role) => card[role] ?? '');
  return [
    card.word,
    joined(card.answers),
    ...values.map((value) => (typeof value === 'string' ? value : cellOfItems(value))),
  ];
}

/** Side by side, two answers can read as one, as when a bracket opens in the first and closes in the second. */
function joined(answers: string[]): string {
  const line = answers.join('; ');
  return splitSenses(line).join('\n') === answers.join('\n') ? line : answers.join('\n');
}
