import { DAY_MS } from '../../base/clock.js';
import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Exercise, Reply, Stats } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import type { Languages } from '../../words/languages.js';
import { deckNameFor } from '../decks/deck-ids.js';
import type { DeckChoice } from '../decks/operations.js';
import type { Features } from '../features.js';
import type { Memory } from './deck-memory.js';
import { isKnown, type ReviewSchedule, TALLIED_DAYS } from './review-schedule.js';

const WEAKEST = 10;

type Choice = DeckChoice & { user: string };

export function practiceOperations({ decks, schedules, answerLog }: Features) {
  /** The words that a user has met, and that are still in these decks. */
  const metIn = (user: string, ids: string[], level?: number) => {
    const memories = schedules.of(user).decks;
    const met: { id: string; card: Card; memory: Memory }[] = [];
    for (const id of ids.filter((each) => memories.has(each))) {
      const deck = decks.open(id);
      for (const [word, memory] of memories.get(id)?.words ?? []) {
        const card = deck.question(word, level);
        if (card) met.push({ id, card, memory });
      }
    }
    return met;
  };
  const latestDeck = (user: string, level: number | undefined) => {
    const [latest] = answerLog.latest(user, 1);
    const ids = decks.idsFor(user);
    const suits = (id: string) => level === undefined || decks.open(id).levels >= level;
    return ids.find((id) => id === latest?.deck && suits(id)) ?? (ids.find(suits) as string);
  };

  return {
    /** The words that are due, the longest first. New ones follow if a deck was chosen, or if none is due. */
    practice(
      { user, deck, level }: Choice,
      count: number,
      now: number,
      translates: boolean,
    ): Reply<'practice'> {
      const isChosen = deck !== undefined || level !== undefined;
      const id = deck === undefined ? latestDeck(user, level) : decks.idOf(user, deck);
      const exercise = (id: string, { word }: Card, isNew: boolean): Exercise => {
        const { from, to, letters } = decks.open(id);
        return { deck: deckNameFor(user, id), from, to, letters, word, isNew };
      };
      const due = metIn(user, isChosen ? [id] : decks.idsFor(user), level)
        .filter(({ memory }) => memory.dueAt <= now)
        .sort((a, b) => a.memory.dueAt - b.memory.dueAt);
      const exercises = due.slice(0, count).map(({ id, card }) => exercise(id, card, false));
      if (isChosen || due.length === 0) {
        const seen = schedules.of(user).decks.get(id)?.words;
        const opened = decks.openAt(id, level);
        const { start, end } = opened.rangeOf(level);
        for (let place = start; place < end && exercises.length < count; place++) {
          const card = opened.cards[place] as Card;
          const isAnswerable = translates || card.answers.length > 0;
          if (!seen?.has(card.word) && isAnswerable && opened.questionAt(place))
            exercises.push(exercise(id, card, true));
        }
      }
      return { exercises, due: due.length };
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
      schedules.record(user, { at, deck, attempts: [attempt] });
      return (schedules.of(user).decks.get(deck)?.words.get(attempt.word)?.dueAt ?? at) - at;
    },

    stats(user: string, utcOffsetMinutes: number, now: number): Stats {
      const met = metIn(user, decks.idsFor(user));
      const weakest = met
        .filter(({ memory }) => memory.wrong > 0)
        .sort(({ memory: a }, { memory: b }) => a.stability - b.stability || b.wrong - a.wrong)
        .slice(0, WEAKEST)
        .map(({ id, card: { word, answers }, memory: { right, wrong } }) => ({
          deck: deckNameFor(user, id),
          word,
          answers,
          right,
          wrong,
        }));
      return {
        seen: met.length,
        known: met.filter(({ memory }) => isKnown(memory, now)).length,
        due: met.filter(({ memory }) => memory.dueAt <= now).length,
        days: daysOf(schedules.of(user), utcOffsetMinutes, now),
        weakest,
      };
    },
  };
}

function daysOf({ tallies }: ReviewSchedule, utcOffsetMinutes: number, now: number): Stats['days'] {
  const days = new Map<number, { answered: number; right: number }>();
  for (const [at, [answered, right]] of tallies) {
    if (at <= now - TALLIED_DAYS * DAY_MS) continue;
    const day = Math.floor((at + utcOffsetMinutes * 60_000) / DAY_MS);
    const before = days.get(day) ?? { answered: 0, right: 0 };
    days.set(day, { answered: before.answered + answered, right: before.right + right });
  }
  return [...days]
    .sort(([a], [b]) => a - b)
    .map(([day, totals]) => ({ date: new Date(day * DAY_MS).toISOString().slice(0, 10), ...totals }));
}
