import { DAY_MS } from './clock.js';

// A date is a day of the calendar, written as 2027-03-01. It has no time zone.

/** The date of a day that is counted from 1970. */
export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function addDays(date: string, days: number): string {
  return dateOf(Date.parse(date) / DAY_MS + days);
}

/** Writes a date for a reader, whose time zone must not move it. */
export function formatDate(date: string, locale: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(locale, { ...options, timeZone: 'UTC' });
}
