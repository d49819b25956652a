import { LRUCache } from 'lru-cache';
import { DAY_MS, HOUR_MS } from '../../base/clock.js';
import type { Work } from '../../base/work.js';

/** Two moments on neighbouring days are never further apart, even where the clocks are put back. */
const LONGEST_GAP_MS = 2 * DAY_MS + 2 * HOUR_MS;

/** A study day turns at 04:00, so that a late evening is one day. */
const DAY_TURNS_MS = 4 * HOUR_MS;
const CACHED = { calendars: 100, days: 10_000 };

export interface LocalTime {
  utcOffsetMinutes: number;
  /** Such as `Europe/Rome`. Unlike the offset, it is also right for days before the clocks last changed. */
  timeZone?: string;
}

/** Gives a moment's day, counted from 1970. */
export type Calendar = (at: number) => number;

/** The same place gives the same function, by which estimates are cached. */
const calendars = new LRUCache<string, Calendar>({ max: CACHED.calendars });

/** The days of the calendar on the wall, unless they turn later than midnight. */
export function calendarFor({ utcOffsetMinutes, timeZone }: LocalTime, turnsAtMs = 0): Calendar {
  const key = `${turnsAtMs} ${utcOffsetMinutes} ${timeZone}`;
  let calendar = calendars.get(key);
  if (!calendar) {
    const offsetAt = (timeZone !== undefined && offsetsIn(timeZone)) || (() => utcOffsetMinutes * 60_000);
    calendar = (at) => Math.floor((at + offsetAt(at) - turnsAtMs) / DAY_MS);
    calendars.set(key, calendar);
  }
  return calendar;
}

/** The days that the schedule, the streak and the statistics count in. */
export const studyDaysIn = (place: LocalTime) => calendarFor(place, DAY_TURNS_MS);

/** `Intl` is slow, so it is asked once for each day, unless the clocks change on that day. */
function offsetsIn(timeZone: string): ((at: number) => number) | undefined {
  let times: Intl.DateTimeFormat;
  try {
    times = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    // A client may know a zone that is newer than this server's list.
    return undefined;
  }
  const exactly = (at: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(times.format(at)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  };
  const byDay = new Map<number, number>();
  const atStartOf = (day: number) => {
    if (byDay.size > CACHED.days) byDay.clear();
    if (!byDay.has(day)) byDay.set(day, exactly(day * DAY_MS));
    return byDay.get(day) as number;
  };
  return (at) => {
    const day = Math.floor(at / DAY_MS);
    const offset = atStartOf(day);
    return offset === atStartOf(day + 1) ? offset : exactly(at);
  };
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
