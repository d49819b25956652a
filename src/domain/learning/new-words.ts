import { seeded, shuffled } from '../../base/random.js';
import type { Work } from '../../base/work.js';
import { DEFAULT_PRACTICE_WORDS } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import type { Calendar } from './calendar.js';
import type { ReviewSchedule } from './review-schedule.js';
import { isAnswer, isRevision, sourceOf, timeOf } from './reviews.js';

/** A list without levels is mixed only within runs of this length, since a textbook's later chapters can wait. */
const MIXED_AT_ONCE = 100;
const MIXING_SEED = 0.5;

/**
 * The places of a deck's cards in the order in which they are taught, which is the same each time. Neighbours in a
 * list are alike, and so are confused if they are learnt together. A list that fits one sitting keeps its order.
 */
export function* teachingOrder(deck: Deck, level: number | undefined): Generator<number> {
  const { start, end } = deck.rangeOf(level);
  const levelEnds = Array.from({ length: deck.levels }, (_, at) => deck.rangeOf(at + 1).end);
  for (let from = start; from < end; ) {
    const to = levelEnds.find((each) => each > from) ?? Math.min(from + MIXED_AT_ONCE, end);
    const places = Array.from({ length: to - from }, (_, at) => from + at);
    yield* deck.cards.length <= DEFAULT_PRACTICE_WORDS ? places : shuffled(places, seeded(MIXING_SEED));
    from = to;
  }
}

/** How many words the user met first on that day in practice. Games, revision and homework do not use up the day's. */
export function* startedOn(day: number, schedule: ReviewSchedule, dayOf: Calendar): Work<number> {
  let count = 0;
  for (const { words } of schedule.decks.values()) {
    for (const { reviews } of words.values()) {
      const [first = 0] = reviews;
      if (isAnswer(first) && sourceOf(first) !== 'played' && !isRevision(first))
        count += Number(dayOf(timeOf(first)) === day);
      yield;
    }
  }
  return count;
}
