import { DAY_MS, HOUR_MS } from '../../base/clock.js';
import type { Work } from '../../base/work.js';

/** Two moments on neighbouring days are never further apart, even where the clocks are put back. */
const LONGEST_GAP_MS = 2 * DAY_MS + 2 * HOUR_MS;

export interface LocalTime {
  utcOffsetMinutes: number;
  /** Such as `Europe/Rome`. Unlike the offset, it is also right for days before the clocks last changed. */
  timeZone?: string;
}

/** Gives a moment's local day, counted from 1970. */
export type Calendar = (at: number) => number;

export function calendarFor({ utcOffsetMinutes, timeZone }: LocalTime): Calendar {
  const dates = timeZone === undefined ? undefined : datesIn(timeZone);
  if (dates) return (at) => Date.parse(`${dates.format(at)} UTC`) / DAY_MS;
  return (at) => Math.floor((at + utcOffsetMinutes * 60_000) / DAY_MS);
}

function datesIn(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, dateStyle: 'long' });
  } catch {
    // A client may know a zone that is newer than this server's list.
    return undefined;
  }
}

export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** The days in a row that have one of these moments, up to today or, as today is not over, yesterday. */
export function* streakOf(moments: number[], dayOf: Calendar, now: number): Work<number> {
  const days = new Set<number>();
  const start = earliestStreakStart(moments, now);
  for (const at of moments) {
    if (at < start) continue;
    days.add(dayOf(at));
    yield;
  }
  const last = days.has(dayOf(now)) ? dayOf(now) : dayOf(now) - 1;
  let streak = 0;
  while (days.has(last - streak)) streak++;
  return streak;
}

/** In no time zone does a moment before this one belong to the running streak. */
export function earliestStreakStart(moments: Iterable<number>, now: number): number {
  let start = now;
  for (const at of Float64Array.from(moments).sort().reverse()) {
    if (start - at > LONGEST_GAP_MS) break;
    start = Math.min(start, at);
  }
  return start;
}
