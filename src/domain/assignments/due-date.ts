import { DAY_MS } from '../../base/clock.js';
import { dateOf } from '../../base/dates.js';
import { countWhile } from '../../base/search.js';
import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { calendarFor, type LocalTime } from '../learning/calendar.js';

/** The days of all time zones begin on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;

/** The midnight that ends the day `due` in that time zone. */
export function endOfDay(due: string, localTime: LocalTime): number {
  const start = Date.parse(due);
  if (!/^2\d{3}-\d\d-\d\d$/.test(due) || Number.isNaN(start) || dateOf(start / DAY_MS) !== due)
    throw new QuizzleError('invalid-request', 'bad-due-date', { due: excerpt(due) });
  const dayOf = calendarFor(localTime);
  const isInTime = (at: number) => dayOf(at) <= start / DAY_MS;
  const quarters = countWhile((2 * DAY_MS) / QUARTER_MS, (count) => isInTime(start + count * QUARTER_MS));
  return start + quarters * QUARTER_MS;
}
