import { printable } from '../../src/base/text.js';
import { QuizzleError, type Request, type ServerEvent } from '../../src/index.js';
import { INVITATION_MS } from '../../src/protocol/messages.js';
import { bold } from '../style.js';
import { countdownView, invitationView, withdrawalView } from '../views.js';
import { type Seat, show } from './seat.js';

/** Sends a challenge, and returns the match once it is accepted. */
export async function sendChallenge(
  { client, screen, json }: Seat,
  request: Request<'challenge'>,
): Promise<string> {
  if (request.name !== undefined && !json) {
    const waiting = `Waiting for ${printable(request.name)} to accept…`;
    const countdown = countdownFrom(INVITATION_MS);
    if (screen.isLive) screen.status(() => [waiting, countdown()]);
    else screen.note(waiting);
  }
  try {
    return (await client.request('challenge', request)).match;
  } finally {
    screen.status(undefined);
  }
}

/** Puts an invitation to the player. Returns whether a match follows. */
export async function handleInvitation(
  seat: Seat,
  invitation: ServerEvent<'invitation'>,
  acceptUnasked: boolean,
): Promise<boolean> {
  const { client, screen, json } = seat;
  show(seat, invitation, `\n${invitationView(invitation)}`);
  const accept = acceptUnasked || (await askToAccept(seat, invitation));
  if (accept === undefined) return false;
  try {
    await client.request('respond', { invitation: invitation.invitation, accept });
  } catch (error) {
    if (!(error instanceof QuizzleError) || error.code !== 'unknown-invitation') throw error;
    screen.note(error.message);
    return false;
  }
  if (!accept && !json) screen.note(`You refused ${printable(invitation.from)}'s challenge.`);
  return accept;
}

/** Returns nothing if the invitation went away first. */
async function askToAccept(seat: Seat, invitation: ServerEvent<'invitation'>): Promise<boolean | undefined> {
  const { screen, inbox } = seat;
  const countdown = countdownFrom(invitation.expiresInMs);
  screen.discardTyping();
  screen.status(() => [countdown()]);
  try {
    for (;;) {
      const next = await inbox.next({ prompt: `${bold('Accept?')} (y/n) › `, about: invitation.invitation });
      if (next.event === 'endOfInput') return false;
      if (next.event === 'line') {
        if (/^\s*(y|yes|accept)\s*$/i.test(next.text)) return true;
        if (/^\s*(n|no|refuse)\s*$/i.test(next.text)) return false;
      } else if (next.event === 'invitationWithdrawn') {
        screen.discardTyping();
        screen.prompt(undefined);
        show(seat, next, withdrawalView(next));
        return undefined;
      }
    }
  } finally {
    screen.status(undefined);
  }
}

export function countdownFrom(leftMs: number, totalMs = INVITATION_MS): () => string {
  const endsAt = performance.now() + leftMs;
  return () => countdownView(endsAt - performance.now(), totalMs);
}
