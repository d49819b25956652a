import { countWhile } from '../../base/search.js';
import { step, type Work } from '../../base/work.js';
import type { Card } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import type { Decks } from '../decks/decks.js';
import type { Memory } from './memory.js';
import type { ReviewSchedule } from './review-schedule.js';

/** A word that is in a user's schedule, and still in its deck. */
export interface Met {
  id: string;
  deck: Deck;
  card: Card;
  memory: Memory;
  isSuspended: boolean;
}

export function* visitMet(
  decks: Decks,
  schedule: ReviewSchedule,
  { ids, level }: { ids: string[]; level?: number },
  visit: (met: Met) => void,
): Work {
  for (const id of ids) {
    const known = schedule.decks.get(id);
    if (!known) continue;
    const deck = yield* step(() => decks.open(id));
    for (const [word, memory] of known.words) {
      // A word that only strict judging asks is in the schedule too, once it has been met.
      const card = deck.question(word, level, true);
      if (card) visit({ id, deck, card, memory, isSuspended: known.suspended.has(word) });
      yield;
    }
  }
}

/** Keeps `first` as the first `count` of a stable sort of all that it is given, without the long pause of a sort. */
export function keepFirst(first: Met[], count: number, met: Met, compare: (a: Memory, b: Memory) => number) {
  const at = countWhile(first.length, (at) => compare((first[at] as Met).memory, met.memory) <= 0);
  if (at === count) return;
  first.splice(at, 0, met);
  first.length = Math.min(first.length, count);
}
