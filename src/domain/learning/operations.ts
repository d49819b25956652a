import { DAY_MS } from '../../base/clock.js';
import { countWhile } from '../../base/search.js';
import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Exercise, Reply, Stats } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import type { Deck } from '../../words/deck.js';
import type { Languages } from '../../words/languages.js';
import { deckNameFor } from '../decks/deck-ids.js';
import type { DeckChoice } from '../decks/operations.js';
import type { Features } from '../features.js';
import { type Calendar, calendarFor, dateOf, streakOf, studyDaysIn } from './calendar.js';
import { estimateOf, isDue, isKnown, type Memory } from './memory.js';
import { type ReviewSchedule, TALLIED_DAYS } from './review-schedule.js';

const WEAKEST = 10;
const UTC = studyDaysIn({ utcOffsetMinutes: 0 });

/** A word that a user has met, and that is still in its deck. */
interface Met {
  id: string;
  deck: Deck;
  card: Card;
  memory: Memory;
}

type Choice = DeckChoice & { user: string };

export function practiceOperations({ decks, schedules, answerLog }: Features) {
  function* visitMet(
    schedule: ReviewSchedule,
    ids: string[],
    level: number | undefined,
    visit: (met: Met) => void,
  ): Work {
    for (const id of ids.filter((each) => schedule.decks.has(each))) {
      const deck = yield* step(() => decks.open(id));
      for (const [word, memory] of schedule.decks.get(id)?.words ?? []) {
        const card = deck.question(word, level);
        if (card) visit({ id, deck, card, memory });
        yield;
      }
    }
  }
  const latestDeck = (user: string, level: number | undefined) => {
    const [latest] = answerLog.latest(user, 1);
    const ids = decks.idsFor(user);
    const suits = (id: string) => level === undefined || decks.open(id).levels >= level;
    return ids.find((id) => id === latest?.deck && suits(id)) ?? (ids.find(suits) as string);
  };

  return {
    /** The words that are due, the longest first. New ones follow if a deck was chosen, or if none is due. */
    *practice(
      { user, deck, level }: Choice,
      count: number,
      now: number,
      translates: boolean,
    ): Work<Reply<'practice'>> {
      const isChosen = deck !== undefined || level !== undefined;
      const { id, ids, schedule } = yield* step(() => {
        const id = deck === undefined ? latestDeck(user, level) : decks.idOf(user, deck);
        return { id, ids: isChosen ? [id] : decks.idsFor(user), schedule: schedules.of(user) };
      });
      const exercise = (
        id: string,
        { from, to, letters }: Deck,
        { word }: Card,
        isNew: boolean,
      ): Exercise => ({ deck: deckNameFor(user, id), from, to, letters, word, isNew });
      let due = 0;
      const longestDue: Met[] = [];
      yield* visitMet(schedule, ids, level, (met) => {
        if (!isDue(estimateOf(met.memory, UTC), now)) return;
        due++;
        keepFirst(longestDue, count, met, (a, b) => estimateOf(a, UTC).dueAt - estimateOf(b, UTC).dueAt);
      });
      const exercises = longestDue.map(({ id, deck, card }) => exercise(id, deck, card, false));
      if (isChosen || due === 0) {
        const seen = schedule.decks.get(id)?.words;
        const opened = yield* step(() => decks.openAt(id, level));
        const { start, end } = opened.rangeOf(level);
        for (let place = start; place < end && exercises.length < count; place++) {
          const card = opened.cards[place] as Card;
          const isAnswerable = translates || card.answers.length > 0;
          if (!seen?.has(card.word) && isAnswerable && opened.questionAt(place))
            exercises.push(exercise(id, opened, card, true));
          yield;
        }
      }
      return { exercises, due };
    },

    question(user: string, name: string, word: string): Languages & { id: string; card: Card } {
      const id = decks.idOf(user, name);
      const deck = decks.open(id);
      const card = deck.question(word);
      if (!card)
        throw new QuizzleError('unknown-word', 'word-not-in-deck', {
          deck: deckNameFor(user, id),
          word: excerpt(word),
        });
      return { id, card, from: deck.from, to: deck.to };
    },

    /** Returns how long it is until the word is due again. */
    recordReview(user: string, deck: string, attempt: Attempt, at: number): number {
      schedules.record(user, { at, deck, attempts: [attempt], source: 'typed' });
      const memory = schedules.of(user).decks.get(deck)?.words.get(attempt.word) as Memory;
      return estimateOf(memory, UTC).dueAt - Math.floor(at);
    },

    *stats(user: string, utcOffsetMinutes: number, now: number, timeZone?: string): Work<Stats> {
      const { ids, schedule } = yield* step(() => ({
        ids: decks.idsFor(user),
        schedule: schedules.of(user),
      }));
      const counts = { seen: 0, known: 0, due: 0 };
      const weakest: Met[] = [];
      yield* visitMet(schedule, ids, undefined, (met) => {
        const { memory } = met;
        counts.seen++;
        if (isKnown(memory, UTC, UTC(now))) counts.known++;
        if (isDue(estimateOf(memory, UTC), now)) counts.due++;
        if (memory.wrong > 0)
          keepFirst(
            weakest,
            WEAKEST,
            met,
            (a, b) => estimateOf(a, UTC).stability - estimateOf(b, UTC).stability || b.wrong - a.wrong,
          );
      });
      const dayOf = calendarFor({ utcOffsetMinutes, timeZone });
      return {
        ...counts,
        streak: yield* streakOf([...schedule.tallies.keys()], dayOf, now),
        days: yield* daysOf(schedule, dayOf, now),
        weakest: weakest.map(({ id, card: { word, answers }, memory: { right, wrong } }) => ({
          deck: deckNameFor(user, id),
          word,
          answers,
          right,
          wrong,
        })),
      };
    },
  };
}

/** Keeps `first` as the first `count` of a stable sort of all that it is given, without the long pause of a sort. */
function keepFirst(first: Met[], count: number, met: Met, compare: (a: Memory, b: Memory) => number): void {
  const at = countWhile(first.length, (at) => compare((first[at] as Met).memory, met.memory) <= 0);
  if (at === count) return;
  first.splice(at, 0, met);
  first.length = Math.min(first.length, count);
}

function* daysOf({ tallies }: ReviewSchedule, dayOf: Calendar, now: number): Work<Stats['days']> {
  const days = new Map<number, { answered: number; right: number }>();
  for (const [at, [answered, right]] of tallies) {
    if (at <= now - TALLIED_DAYS * DAY_MS) continue;
    const day = dayOf(at);
    const before = days.get(day) ?? { answered: 0, right: 0 };
    days.set(day, { answered: before.answered + answered, right: before.right + right });
    yield;
  }
  return [...days].sort(([a], [b]) => a - b).map(([day, totals]) => ({ date: dateOf(day), ...totals }));
}
