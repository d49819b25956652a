import { printable } from '../../src/base/text.js';
import { modeSummaries } from '../../src/games/modes.js';
import { QuizzleError, type Request, type ServerEvent } from '../../src/index.js';
import { INVITATION_MS } from '../../src/protocol/messages.js';
import { bold } from '../style.js';
import { countdownView, invitationView, withdrawalView } from '../views/match.js';
import { about } from './inbox.js';
import { type Seat, show } from './seat.js';

/** Sends a challenge, and returns the match once it is accepted. */
export async function sendChallenge(
  { client, screen, json }: Seat,
  request: Request<'challenge'>,
): Promise<string> {
  if (request.name !== undefined && !request.later && !json) {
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
  show(seat, invitation, `\n${invitationView(invitation, modeSummaries())}`);
  const accept =
    acceptUnasked || (await (invitation.later ? askToPlayTurn(seat) : askToAccept(seat, invitation)));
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
      const next = await inbox.next({
        prompt: `${bold('Accept?')} (y/n) › `,
        wanted: about(invitation.invitation),
      });
      if (next.event === 'endOfInput') return false;
      if (next.event === 'line') {
        const accept = yesOrNo(next.text);
        if (accept !== undefined) return accept;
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

/** This invitation keeps, so anything but a clear answer leaves it for the next time. */
async function askToPlayTurn({ screen, inbox }: Seat): Promise<boolean | undefined> {
  screen.discardTyping();
  const next = await inbox.next({
    prompt: `${bold('Accept?')} (y/n, or Enter for next time) › `,
    wanted: isUrgent,
  });
  screen.prompt(undefined);
  if (next.event === 'invitation') inbox.putBack(next);
  const accept = next.event === 'line' ? yesOrNo(next.text) : undefined;
  if (accept === undefined) screen.note('It will wait until you next come online.');
  return accept;
}

export function yesOrNo(text: string): boolean | undefined {
  if (/^\s*(y|yes|accept)\s*$/i.test(text)) return true;
  return /^\s*(n|no|refuse)\s*$/i.test(text) ? false : undefined;
}

/** An invitation that lasts only seconds. */
export function isUrgent(event: ServerEvent): boolean {
  return event.event === 'invitation' && !event.later;
}

export function countdownFrom(leftMs: number, totalMs = INVITATION_MS): () => string {
  const endsAt = performance.now() + leftMs;
  return () => countdownView(endsAt - performance.now(), totalMs);
}
