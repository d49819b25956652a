import { DAY_MS } from '../../base/clock.js';
import { countWhile } from '../../base/search.js';
import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { calendarFor, dateOf, type LocalTime } from '../learning/calendar.js';

/** The days of all time zones begin on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;

/** The midnight that ends the day `due` in that time zone. */
export function endOfDay(due: string, localTime: LocalTime): number {
  const start = Date.parse(due);
  const day = start / DAY_MS;
  if (!/^2\d{3}-\d\d-\d\d$/.test(due) || Number.isNaN(start) || dateOf(day) !== due)
    throw new QuizzleError('invalid-request', 'bad-due-date', { due: excerpt(due) });
  const dayOf = calendarFor(localTime);
  const quarters = countWhile((2 * DAY_MS) / QUARTER_MS, (at) => dayOf(start + at * QUARTER_MS) <= day);
  return start + quarters * QUARTER_MS;
}
