import type { Request } from '../protocol/messages.js';

/** Tells the server where this machine's days begin. */
export function localTime(): Request<'stats'> {
  return {
    utcOffsetMinutes: -new Date().getTimezoneOffset(),
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}
