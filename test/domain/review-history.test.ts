import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { atOnce, step } from '../../src/base/work.js';
import { AnswerLog } from '../../src/domain/learning/answer-log.js';
import { studyDaysIn } from '../../src/domain/learning/calendar.js';
import { correctAnswer, importReviews } from '../../src/domain/learning/history.js';
import { estimateOf } from '../../src/domain/learning/memory.js';
import { ReviewSchedules } from '../../src/domain/learning/review-schedules.js';
import { memoryRecords } from '../support/results.js';

const ADA = { user: 'ada', deck: 'd' };
const day = (number) => (20_000 + number) * DAY_MS;
const dayOf = studyDaysIn({ utcOffsetMinutes: 0 });

function learner() {
  const records = memoryRecords();
  const log = new AnswerLog(records);
  const schedules = new ReviewSchedules(records, log);
  const memory = (word) =>
    atOnce(step(() => schedules.of('ada')))
      .decks.get('d')
      .words.get(word);
  return {
    log,
    schedules,
    memory,
    estimate: (word) => estimateOf(memory(word), dayOf),
    answer: (word, at, verdict, more = {}) =>
      schedules.record('ada', { at, deck: 'd', attempts: [{ word, verdict }], ...more }),
    bring: (words) => atOnce(importReviews(schedules, ADA, words, day(1000))),
  };
}

test('older reviews and a late correction give the schedule that they would have given in their time', () => {
  const [inTime, late] = [learner(), learner()];
  for (const number of [1, 3, 10, 30]) inTime.answer('w', day(number), 'right');
  late.answer('w', day(10), 'wrong');
  late.answer('w', day(30), 'right');
  const past = [['w', [3, 1, 3, 2000].map((number) => [day(number), 3])]];
  expect([late.bring(past), late.bring(past)]).toEqual([2, 0]);
  for (const now of [40, 41])
    correctAnswer(late.schedules, ADA, { kind: 'accepted', word: 'w', at: day(10) }, day(now));
  expect(late.estimate('w')).toEqual(inTime.estimate('w'));
  expect(late.memory('w')).toMatchObject({ right: 4, wrong: 0 });
});

test('a word keeps its latest 500 reviews, and importing the rest again adds none', () => {
  const { bring, memory } = learner();
  const past = [['w', Array.from({ length: 600 }, (_, number) => [day(number), 3])]];
  expect([bring(past), bring(past), memory('w').reviews.length]).toEqual([500, 0, 500]);
});

test('an import is logged in small entries, so that reading it back holds nobody up', () => {
  const { bring, log } = learner();
  const reviews = [1, 2, 3, 4, 5].map((number) => [day(number), 3]);
  expect(bring(Array.from({ length: 200 }, (_, at) => [`w${at}`, reviews]))).toBe(1000);
  const sizes = log.range('ada', 0, 1000).map(({ imported }) => imported.flatMap(([, past]) => past).length);
  expect(Math.max(...sizes)).toBe(60);
  expect(sizes.reduce((sum, size) => sum + size)).toBe(1000);
});

test('a study day starts at 04:00 on both sides of a change of the clocks', () => {
  const rome = studyDaysIn({ utcOffsetMinutes: 0, timeZone: 'Europe/Rome' });
  const turns = ['2027-03-27T04:00+01:00', '2027-03-28T04:00+02:00', '2027-10-31T04:00+01:00'].map(
    Date.parse,
  );
  expect(turns.map((at) => rome(at) - rome(at - 1))).toEqual([1, 1, 1]);
});
