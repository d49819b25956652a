import { addDays } from '../base/dates.js';
import type { Stats } from '../protocol/messages.js';
import type { StudyProgress } from '../protocol/study.js';

const WEEKS = 12;
export const WEEK = 7;

export interface CalendarDay {
  date: string;
  answered: number;
  /** From 0 for no answer to 3 for the busiest days. */
  shade: number;
}

/** The latest weeks from Monday on, the last of them up to the present study day, with which the forecast starts. */
export function studiedWeeks(days: Stats['days'], forecast: StudyProgress['forecast']): CalendarDay[][] {
  const last = forecast[0]?.date ?? '';
  const length = (WEEKS - 1) * WEEK + ((new Date(last).getUTCDay() + 6) % WEEK) + 1;
  const counts = new Map(days.map(({ date, answered }) => [date, answered]));
  const most = Math.max(1, ...counts.values());
  return inWeeks(
    Array.from({ length }, (_, at) => {
      const date = addDays(last, at + 1 - length);
      const answered = counts.get(date) ?? 0;
      return { date, answered, shade: Math.ceil((3 * answered) / most) };
    }),
  );
}

export function inWeeks<Day>(days: Day[]): Day[][] {
  return Array.from({ length: Math.ceil(days.length / WEEK) }, (_, at) =>
    days.slice(at * WEEK, (at + 1) * WEEK),
  );
}
