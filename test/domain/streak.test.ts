import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { atOnce } from '../../src/base/work.js';
import { calendarFor, streakOf } from '../../src/domain/learning/calendar.js';
import { ReviewSchedule } from '../../src/domain/learning/review-schedule.js';

test('a saved schedule keeps a streak of any length, but no older days', () => {
  const schedule = new ReviewSchedule();
  const days = [0, ...Array.from({ length: 400 }, (_, day) => day + 5)];
  for (const day of days)
    schedule.learn({ at: day * DAY_MS, deck: 'it-en', attempts: [{ word: 'cane', verdict: 'right' }] });
  const now = 405.5 * DAY_MS;
  const moments = [...atOnce(ReviewSchedule.restore(schedule.save(now))).tallies.keys()];
  expect(moments).toHaveLength(400);
  expect(atOnce(streakOf(moments, calendarFor({ utcOffsetMinutes: 0 }), now))).toBe(400);
});

test('a change of the clocks breaks no streak', () => {
  const moments = ['29T23:30+02', '30T23:30+02', '31T23:30+01'].map((at) => Date.parse(`2027-10-${at}:00`));
  moments.unshift(Date.parse('2027-10-28T00:30+02:00'));
  const rome = calendarFor({ utcOffsetMinutes: 60, timeZone: 'Europe/Rome' });
  expect(atOnce(streakOf(moments, rome, moments[3]))).toBe(4);
});
