import type { ReplayEvent } from '../../src/index.js';
import type { DisplayOptions, Shown, Started } from './display.js';
import { type Ending, isEnding } from './ending.js';
import { about, type EventFilter, type Happening, noEvent } from './inbox.js';
import { isUrgent } from './invitations.js';
import { commandIn, obey } from './match-commands.js';
import { type Seat, show } from './seat.js';
import { withDisplay } from './with-display.js';

/** Nobody wants to sit through a player's thinking again. */
const LONGEST_GAP_MS = 2000;

export async function watch(seat: Seat, code: string): Promise<void> {
  const { match } = await seat.client.request('watch', { code });
  const started = await seat.inbox.next({
    wanted: (event) => event.event === 'matchStarted' && event.match === match,
  });
  await watchMatch(seat, started as Started);
}

/** Until it ends, the watcher stops, or something needs them more. */
export async function watchMatch(seat: Seat, started: Started): Promise<void> {
  const ending = await follow(seat, started, { role: 'watcher' }, (prompt) =>
    unlessCalledAway(seat, { prompt, wanted: about(started.match) }),
  );
  if (!ending) await seat.client.request('unwatch');
}

/** In a terminal it takes its time; elsewhere it comes at once. */
export async function replay(seat: Seat, match: string, speed = 1): Promise<void> {
  const { client, screen, json } = seat;
  const { events } = await client.request('replay', { match });
  if (json) {
    for (const event of events) show(seat, event);
    return;
  }
  const started = events[0] as ReplayEvent & Started;
  let [played, playedAt] = [0, performance.now()];
  const now = () => (events[played]?.atMs ?? 0) + (performance.now() - playedAt) * speed;
  await follow(seat, started, { role: 'replay', now }, async (prompt) => {
    const [last, next] = events.slice(played, played + 2) as [ReplayEvent, ReplayEvent];
    const dueAt = playedAt + Math.min(next.atMs - last.atMs, LONGEST_GAP_MS) / speed;
    const waitMs = Math.ceil(dueAt - performance.now());
    if (screen.isLive && waitMs > 0) {
      const typed = await unlessCalledAway(seat, {
        prompt,
        wanted: noEvent,
        signal: AbortSignal.timeout(waitMs),
      });
      if (typed.event !== 'aborted') return typed;
    }
    [played, playedAt] = [played + 1, dueAt];
    return next;
  });
}

/** An invitation, or the end of the room, counts as a `/quit`, and is left for the next flow. */
async function unlessCalledAway(
  { inbox }: Seat,
  { wanted, ...rest }: { prompt?: string; wanted: EventFilter; signal?: AbortSignal },
): Promise<Happening> {
  const next = await inbox.next({
    ...rest,
    wanted: (event) => wanted(event) || isUrgent(event) || event.event === 'roomLeft',
  });
  if (next.event !== 'invitation' && next.event !== 'roomLeft') return next;
  inbox.putBack(next);
  return { event: 'line', text: '/quit' };
}

/** Returns nothing unless it was seen to its end. */
function follow(
  seat: Seat,
  started: Started,
  options: DisplayOptions,
  nextOne: (prompt: string | undefined) => Promise<Happening | Shown>,
): Promise<Ending | undefined> {
  return withDisplay(seat, started, options, async (display) => {
    for (;;) {
      const next = await nextOne(seat.screen.isLive ? '› ' : undefined);
      if (isEnding(next)) return next;
      if (next.event === 'aborted' || next.event === 'endOfInput') return undefined;
      if (next.event !== 'line') display.show(next);
      else if (commandIn(next.text) === 'quit') return undefined;
      else if (commandIn(next.text) === 'end') await obey({ seat, match: started.match, display }, 'end');
    }
  });
}
