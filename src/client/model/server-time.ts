import { type Clock, systemClock } from '../../base/clock.js';
import type { SendRequest } from '../client.js';
import type { ClientModel } from './client-model.js';

const CHECK_EVERY_MS = 500;
const ASK_EVERY_MS = 5000;
/** A reply that took longer than this may itself be out of date, so the server is asked again. */
const SLOW_REPLY_MS = 1000;

/**
 * Keeps a model's countdowns at the server's. An event gives the time that was left when it was sent, which is too
 * much if it waited in a stalled network or a suspended tab, and a sleeping device's `performance.now` may stand still.
 * So the server is asked when a countdown starts, and every few seconds of the wall clock, which runs on during sleep.
 * Returns the way to stop.
 */
export function followServerTime(
  model: ClientModel,
  request: SendRequest,
  clock: Pick<Clock, 'after'> = systemClock,
): () => void {
  let askedAt = Number.NEGATIVE_INFINITY;
  let askedAbout = '';
  let isAsking = false;
  let cancelCheck: (() => void) | undefined;

  async function ask(): Promise<void> {
    const sentAt = performance.now();
    askedAt = Date.now();
    isAsking = true;
    // The connection's own errors are shown elsewhere, and the next check asks again.
    const timers = await request('timers').catch(() => undefined);
    isAsking = false;
    if (!timers) return;
    const tookMs = performance.now() - sentAt;
    if (tookMs > SLOW_REPLY_MS) askedAbout = '';
    const readAt = performance.now() - Math.min(tookMs, SLOW_REPLY_MS) / 2;
    model.match?.setTimer(timers.match, readAt);
    model.invitations.setTimer(timers.invitation, readAt);
    model.room.setTimer(timers.quiz, readAt);
  }

  function check(): void {
    const running = countdownsOf(model);
    cancelCheck?.();
    cancelCheck = running ? clock.after(CHECK_EVERY_MS, check) : undefined;
    if (isAsking || (running === askedAbout && Math.abs(Date.now() - askedAt) < ASK_EVERY_MS)) return;
    askedAbout = running;
    if (running) ask();
  }

  const unsubscribe = model.subscribe(check);
  return () => {
    unsubscribe();
    cancelCheck?.();
  };
}

/** Names the countdowns that are on show. It is empty if there are none. */
function countdownsOf({ match, invitations, room: { quiz } }: ClientModel): string {
  return [
    match && `${match.id} ${match.mirror.pause?.state}`,
    invitations.urgent?.event.invitation,
    invitations.sent?.name,
    quiz?.word !== undefined && !quiz.paused && `${quiz.phase} ${quiz.index}`,
  ]
    .filter(Boolean)
    .join();
}
