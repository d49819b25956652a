import { Mirror } from '../games/mirror.js';
import { modeNamed } from '../games/modes.js';
import type { ServerEvent } from '../protocol/messages.js';

// An entry point of its own, so that a command which plays nothing does not load the games.

export type { Mirror };

/** Give it each later event of that match, and it keeps the board. */
export function mirrorFor(started: ServerEvent<'matchStarted'>): Mirror {
  return new Mirror(modeNamed(started.mode), started);
}
