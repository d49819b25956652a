import type { Message } from '../../../i18n/messages.js';
import type { Card } from '../../../protocol/messages.js';
import { charactersInDetails } from '../../../words/card-details.js';
import { CardSet } from '../../../words/cards.js';
import { withoutAccents } from '../../../words/spelling.js';
import type { Draft } from '../../state/draft.js';

// A row is known by its index, which stays the same when others are removed.

/** How many rows are checked between two chances for the page to draw. */
const CHECKED_AT_ONCE = 1000;

export function rowCount({ entries, edited = {} }: Draft): number {
  let count = entries.length;
  while (count in edited) count++;
  return count;
}

export function cardAt({ entries, edited }: Draft, row: number): Card {
  return edited?.[row] ?? (entries[row] as Card);
}

const searchKey = (text: string) => withoutAccents(text.toLowerCase());
const searchKeys = new WeakMap<Card, string>();

/** The rows that hold this text anywhere, whatever its case or accents. */
export function rowsWith(draft: Draft, text: string): number[] {
  const wanted = searchKey(text.trim());
  const all = Array.from({ length: rowCount(draft) }, (_, row) => row);
  if (!wanted) return all;
  return all.filter((row) => {
    const card = cardAt(draft, row);
    if (!searchKeys.has(card)) searchKeys.set(card, searchKey(Object.values(card).flat().join('\n')));
    return searchKeys.get(card)?.includes(wanted);
  });
}

export interface CheckedRows {
  /** What would be saved. */
  cards: Card[];
  /** The rows that would not become cards of their own, each with the reason. */
  problems: Map<number, Message>;
  /** The rows that hold nothing. */
  empty: number[];
}

/** Reads the rows as the server will. */
export async function checkRows(draft: Draft): Promise<CheckedRows> {
  const set = new CardSet({ from: draft.from, to: draft.to });
  const removed = new Set(draft.removed);
  const problems: CheckedRows['problems'] = new Map();
  const empty: number[] = [];
  const count = rowCount(draft);
  for (let row = 0; row < count; row++) {
    if (row % CHECKED_AT_ONCE === CHECKED_AT_ONCE - 1) await new Promise((resolve) => setTimeout(resolve));
    if (removed.has(row)) continue;
    const card = cardAt(draft, row);
    if (!card.word.trim()) {
      if (card.answers.length === 0 && charactersInDetails(card) === 0) empty.push(row);
      else problems.set(row, { id: 'editor.row-without-word', params: { number: row + 1 } });
      continue;
    }
    const { size } = set;
    const fault = set.add(card);
    if (fault) problems.set(row, { id: 'editor.row-faulty', params: { number: row + 1, fault } });
    else if (set.size === size)
      problems.set(row, { id: 'editor.row-repeated', params: { number: row + 1, word: card.word } });
  }
  return { cards: set.cards, problems, empty };
}
