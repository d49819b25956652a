import fc from 'fast-check';
import { createEmptyCard, fsrs, Rating } from 'ts-fsrs';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { atOnce } from '../../src/base/work.js';
import { drawCards } from '../../src/domain/challenges/draw.js';
import { studyDaysIn } from '../../src/domain/learning/calendar.js';
import { estimateOf } from '../../src/domain/learning/memory.js';
import { ReviewSchedule } from '../../src/domain/learning/review-schedule.js';
import { Deck } from '../../src/words/deck.js';
import { seededRandom } from '../support/basics.js';

const START = Date.UTC(2027, 0, 1, 9);
const ATTEMPTS = {
  [Rating.Again]: { verdict: 'wrong' },
  [Rating.Hard]: { verdict: 'right', spelling: 'x' },
  [Rating.Good]: { verdict: 'right' },
};
const reviews = fc.array(fc.tuple(fc.constantFrom(Rating.Again, Rating.Hard, Rating.Good), fc.nat(500)), {
  minLength: 1,
});

test("a word's memory is what ts-fsrs's own scheduler makes of the same answers, also across a save", () => {
  fc.assert(
    fc.property(reviews, (answers) => {
      let learner = new ReviewSchedule();
      let card = createEmptyCard(START);
      let at = START;
      for (const [rating, hours] of answers) {
        at += hours * HOUR_MS;
        learner.learn({ at, deck: 'd', attempts: [{ word: 'w', ...ATTEMPTS[rating] }] });
        learner = atOnce(ReviewSchedule.restore(JSON.parse(JSON.stringify(learner.save(at)))));
        card = fsrs().next(card, at, rating).card;
      }
      // ts-fsrs turns its day at midnight UTC, which is 04:00 here.
      const dayOf = studyDaysIn({ utcOffsetMinutes: 240 });
      const memory = estimateOf(learner.decks.get('d').words.get('w'), dayOf);
      expect(memory).toMatchObject({ stability: card.stability, difficulty: card.difficulty });
      expect(memory.dueAt - at >= DAY_MS).toBe(answers.at(-1)[0] !== Rating.Again);
    }),
  );
});

const list = Array.from({ length: 100 }, (_, n) => ({ word: `w${n}`, answers: ['x'] }));
const deck = new Deck({ from: 'it', to: 'en', cards: [...list, { word: 'pizza', answers: ['pizza'] }] });
const range = (from, to) => list.slice(from, to).map(({ word }) => word);

function memoryOf({ right = [], wrong = [] }) {
  const learner = new ReviewSchedule();
  const attempts = [
    ...right.map((word) => ({ word, verdict: 'right' })),
    ...wrong.map((word) => ({ word, verdict: 'wrong' })),
  ];
  learner.learn({ at: START, deck: 'd', attempts });
  return learner.decks.get('d');
}

test('a draw takes words that both missed, then words that neither knows', () => {
  const ada = memoryOf({ wrong: range(0, 10), right: range(20, 50) });
  const bo = memoryOf({ wrong: range(7, 15), right: [...range(0, 7), ...range(50, 80)] });
  const words = drawCards(deck, undefined, 8, [ada, bo], seededRandom()).map(({ word }) => word);
  expect(words).toEqual(expect.arrayContaining(range(7, 10)));
  expect([...range(7, 20), ...range(80, 100)]).toEqual(expect.arrayContaining(words));
});

test('a draw is always full, with no word twice', () => {
  const some = fc.subarray(range(0, 100));
  const memory = fc.option(fc.record({ right: some, wrong: some }).map(memoryOf), { nil: undefined });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), memory, memory, (count, one, other) => {
      expect(new Set(drawCards(deck, undefined, count, [one, other], seededRandom())).size).toBe(count);
    }),
  );
});
