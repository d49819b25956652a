import { printable } from '../../src/base/text.js';
import { QuizzleError, type Request } from '../../src/index.js';
import { isRefusal, unlessRefused } from '../failure.js';
import { bold, dim } from '../style.js';
import { noEvent } from './inbox.js';
import { handleInvitation, isUrgent, yesOrNo } from './invitations.js';
import { type Seat, show } from './seat.js';

// The ways into a match besides a challenge. Each returns the match, or nothing if the player gives up.

const KEEP_ASKING_MS = 60_000;
const ASK_EVERY_MS = 1000;
const STOP_PROMPT = dim('Enter stops. ');

export async function findMatch(seat: Seat, terms: Request<'quick'>): Promise<string | undefined> {
  const { client, screen, json } = seat;
  const request = client.request('quick', terms);
  // Requests take effect in order, so by the second reply the player is in the queue, or refused.
  await Promise.race([request, client.request('ping')]);
  show(seat, { event: 'waiting' });
  if (!json) screen.note('Looking for someone who wants the same game…');
  return unlessStopped(seat, request);
}

/** A rival who plays from a shell is offline between two commands, so this keeps asking. */
export async function askForRematch(seat: Seat): Promise<string | undefined> {
  const { client, screen, inbox, json } = seat;
  const giveUpAt = performance.now() + KEEP_ASKING_MS;
  for (let tries = 0; ; tries++) {
    try {
      return await unlessStopped(seat, client.request('rematch'), 'Asking for a rematch… ');
    } catch (error) {
      if (!(error instanceof QuizzleError) || error.code !== 'offline') throw error;
      if (performance.now() > giveUpAt) throw error;
      if (tries === 0) show(seat, { event: 'waiting' });
      if (tries === 0 && !json)
        screen.note(`${printable(error.message)} Waiting a minute for them to come back…`);
    }
    const prompt = screen.isLive ? STOP_PROMPT : undefined;
    const next = await inbox.next({ prompt, wanted: isUrgent, signal: AbortSignal.timeout(ASK_EVERY_MS) });
    screen.prompt(undefined);
    // If it is their rematch, the next request crosses it, which starts the match.
    if (next.event === 'invitation') inbox.putBack(next);
    else if (next.event !== 'aborted') return undefined;
  }
}

/** A person can leave the queue, which a rematch of many also joins. An invitation runs its few seconds. */
async function unlessStopped(
  seat: Seat,
  request: Promise<{ match: string }>,
  doing = '',
): Promise<string | undefined> {
  const { client, screen, inbox } = seat;
  if (!screen.isLive) return (await request).match;
  const settled = new AbortController();
  request.finally(() => settled.abort()).catch(() => {});
  const next = await inbox.next({ prompt: doing + STOP_PROMPT, wanted: noEvent, signal: settled.signal });
  screen.prompt(undefined);
  if (next.event === 'aborted') return (await request).match;
  await client.request('cancelQuick');
  return (await unlessRefused('refused', request))?.match;
}

/** After a match in a terminal. The rival may ask first. */
export async function offerRematch(seat: Seat): Promise<string | undefined> {
  const { screen, inbox } = seat;
  screen.note('');
  const next = await inbox.next({ prompt: `${bold('Rematch?')} (y/n) › `, wanted: isUrgent });
  screen.prompt(undefined);
  if (next.event === 'invitation')
    return (await handleInvitation(seat, next, false)) ? next.invitation : undefined;
  if (next.event !== 'line' || !yesOrNo(next.text)) return undefined;
  // The match that was asked for has been played, so a no is not a failure.
  return askForRematch(seat).catch((error) => {
    if (!isRefusal(error, seat.client)) throw error;
    return void screen.note(printable(error.message));
  });
}
