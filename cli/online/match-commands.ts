import { isRefusal, unlessRefused } from '../failure.js';
import type { Display } from './display.js';
import { type Seat, show } from './seat.js';

/** One match, from where this terminal sits. */
export interface Sitting {
  seat: Seat;
  match: string;
  display: Display;
}

const COMMAND = /^\s*\/(pause|resume|share|end|quit)\s*$/;

/** What a line asks for, if it is no answer or move. */
export function commandIn(line: string): string | undefined {
  return COMMAND.exec(line)?.[1];
}

/** All but `quit`, after which each flow goes its own way. */
export async function obey(sitting: Sitting, command: string): Promise<void> {
  const { seat, match, display } = sitting;
  const { client } = seat;
  if (command === 'end') await attempt(sitting, client.request('runRoom', { command }));
  else if (command !== 'share')
    await attempt(sitting, client.request('pause', { match, paused: command === 'pause' }));
  else {
    const door = await attempt(sitting, client.request('share', { match }));
    if (!door) return;
    show(seat, { event: 'shared', ...door });
    display.tell(`wordquizzle watch ${door.code}, or ${door.link}`, ['cyanBright']);
  }
}

/** A refusal is shown, and the match goes on. */
export async function attempt<Reply>(
  { seat, display }: Sitting,
  request: Promise<Reply>,
): Promise<Reply | undefined> {
  try {
    return await unlessOver(request);
  } catch (error) {
    if (!isRefusal(error, seat.client)) throw error;
    show(seat, { event: 'refused', ...error.toJSON() });
    display.tell(error.message, ['redBright']);
    return undefined;
  }
}

export async function resign({ seat, match }: Sitting): Promise<void> {
  await unlessOver(seat.client.request('resign', { match }));
}

/** A request can cross with the end of the match, whose report is then on its way. */
export function unlessOver<Reply>(request: Promise<Reply>): Promise<Reply | undefined> {
  return unlessRefused('unknown-match', request);
}
