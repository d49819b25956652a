import { type Message, message } from '../../i18n/messages.js';
import { MAX_REVIEWS_OF_WORD, type PastReview } from '../../protocol/requests/transfer.js';
import { addTo } from '../deck.js';
import type { List } from '../lists/entries.js';
import type { AnkiCard, Note } from './collection.js';
import type { NoteTable } from './table.js';

export const DIRECTIONS = ['forward', 'reverse'] as const;
type Direction = (typeof DIRECTIONS)[number];

/** What Anki remembers of one of a list's entries, in one direction. */
interface EntryHistory {
  /** The index of the entry. */
  entry: number;
  reviews: PastReview[];
  isSuspended: boolean;
}

export type History = Record<Direction, EntryHistory[]> & { remarks: Message[] };

type Reading = Pick<List, 'columns' | 'entryOfLine'>;

/** A card that shows the word is the forward one, and one that shows an answer the reverse, whatever their numbers. */
export function historyOf({ source, columnsOf }: NoteTable, { columns, entryOfLine }: Reading): History {
  const roles = new Map(columns.map(({ number, role }) => [number - 1, role]));
  const directionOf = ({ type }: Note, { template }: AnkiCard): Direction | undefined => {
    const stored = type.templates.get(template);
    // A template that names no field at all is taken for one of Anki's stock pair.
    const front = stored?.front.length || stored?.back.length ? stored.front : [template];
    const shown = front.map((place) => roles.get(columnsOf.get(type)?.[place] ?? -1));
    const first = shown.find((role) => role === 'word' || role === 'answer');
    return first && (first === 'word' ? 'forward' : 'reverse');
  };

  const cards = { forward: new Map<number, AnkiCard[]>(), reverse: new Map<number, AnkiCard[]>() };
  let otherReviews = 0;
  for (const [index, note] of source.entries()) {
    const entry = entryOfLine.get(index + 1);
    if (entry === undefined) continue;
    for (const card of note.cards) {
      const direction = directionOf(note, card);
      if (direction) addTo(cards[direction], entry, card);
      else otherReviews += card.reviews.length;
    }
  }

  const [forward, reverse] = [merged(cards.forward), merged(cards.reverse)];
  const remarks = [];
  if (reviewsIn(forward) + reviewsIn(reverse) > 0)
    remarks.push(message('anki.reviews', { forward: reviewsIn(forward), reverse: reviewsIn(reverse) }));
  if (otherReviews > 0) remarks.push(message('anki.other-cards', { count: otherReviews }));
  return { forward, reverse, remarks };
}

function reviewsIn(histories: EntryHistory[]): number {
  return histories.reduce((sum, { reviews }) => sum + reviews.length, 0);
}

/** An entry may have several cards in one direction, since a repeated word joins the first. */
function merged(cardsByEntry: Map<number, AnkiCard[]>): EntryHistory[] {
  return Array.from(cardsByEntry, ([entry, cards]) => ({
    entry,
    reviews: cards
      .flatMap(({ reviews }) => reviews)
      .filter(([at]) => at > 0 && Number.isSafeInteger(at))
      .sort(([a], [b]) => a - b)
      .slice(-MAX_REVIEWS_OF_WORD),
    isSuspended: cards.every(({ isSuspended }) => isSuspended),
  })).filter(({ reviews, isSuspended }) => reviews.length > 0 || isSuspended);
}
