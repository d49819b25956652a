import { printable } from '../../src/base/text.js';
import type { Invitation } from '../../src/client/model/invitations.js';
import { hasCode } from '../../src/client/refusals.js';
import { modeSummaries } from '../../src/games/modes.js';
import type { Request } from '../../src/index.js';
import { INVITATION_MS } from '../../src/protocol/messages.js';
import { isRefusal } from '../failure.js';
import { bold, dim } from '../style.js';
import { countdownView, invitationView, withdrawalView } from '../views/match.js';
import { showEarlierReports } from './match.js';
import type { Input, Terminal } from './terminal.js';

// The ways into a match. Each resolves to the match's id, or to nothing if none follows.

const KEEP_ASKING_MS = 60_000;
const ASK_EVERY_MS = 1000;
const STOP_PROMPT = dim('Enter stops. ');

export async function sendChallenge(terminal: Terminal, request: Request<'challenge'>): Promise<string> {
  const { model, screen } = terminal;
  const match = model.invitations.challenge(request);
  const { sent } = model.invitations;
  if (sent) {
    const waiting = `Waiting for ${printable(sent.name)} to accept…`;
    if (screen.isLive) screen.status(() => [waiting, countdown(sent)]);
    else terminal.note(waiting);
  }
  return match.finally(() => screen.status(undefined));
}

export async function findMatch(terminal: Terminal, request: Request<'quick'>): Promise<string | undefined> {
  const match = terminal.model.invitations.quick(request);
  // Requests take effect in order, so by the second reply the player is in the queue, or refused.
  await Promise.race([match, terminal.client.request('ping')]);
  terminal.show({ event: 'waiting' });
  terminal.note('Looking for someone who wants the same game…');
  return unlessStopped(terminal, match, STOP_PROMPT);
}

/** A rival who plays from a shell is offline between two commands, so this keeps asking. */
export async function askForRematch(terminal: Terminal): Promise<string | undefined> {
  const { invitations } = terminal.model;
  const giveUpAt = performance.now() + KEEP_ASKING_MS;
  for (let tries = 0; ; tries++) {
    try {
      return await unlessStopped(terminal, invitations.rematch(), `Asking for a rematch… ${STOP_PROMPT}`);
    } catch (error) {
      if (!hasCode(error, 'offline') || performance.now() > giveUpAt) throw error;
      if (tries === 0) {
        terminal.show({ event: 'waiting' });
        terminal.note(`${printable(error.message)} Waiting a minute for them to come back…`);
      }
    }
    // If the rival's own rematch arrives, the next request crosses it, which starts the match.
    const askAt = performance.now() + ASK_EVERY_MS;
    const isWaiting = () => !invitations.urgent && performance.now() < askAt;
    const prompt = terminal.screen.isLive ? STOP_PROMPT : undefined;
    if ((await terminal.readLine(prompt, isWaiting, ASK_EVERY_MS / 4)) !== undefined) return undefined;
  }
}

/** For a person, after a match. The rival may ask first. */
export async function offerRematch(terminal: Terminal): Promise<string | undefined> {
  const { invitations } = terminal.model;
  terminal.note('');
  const line = await terminal.readLine(`${bold('Rematch?')} (y/n) › `, () => !invitations.urgent);
  if (invitations.urgent) return answerInvitation(terminal, invitations.urgent, false);
  if (!yesOrNo(line)) return undefined;
  // The match that the command asked for has been played, so a refused rematch is not a failure.
  return askForRematch(terminal).catch((error) => {
    if (!isRefusal(error, terminal.client)) throw error;
    return void terminal.note(printable(error.message));
  });
}

/** Between matches: shows the reports that have come, and puts an invitation to the player if there is one. */
export async function attendToNotices(
  terminal: Terminal,
  acceptUnasked: boolean,
): Promise<string | undefined> {
  const { model } = terminal;
  const { invitations } = model;
  for (;;) {
    // The player's last connection dropped out of this match.
    if (model.match) return model.match.id;
    showEarlierReports(terminal);
    const invitation = invitations.urgent ?? invitations.received[0];
    if (!invitation) return undefined;
    const match = await answerInvitation(terminal, invitation, acceptUnasked);
    if (match) return match;
  }
}

async function answerInvitation(terminal: Terminal, invitation: Invitation, acceptUnasked: boolean) {
  const { event } = invitation;
  terminal.show(event, `\n${invitationView(event, modeSummaries())}`);
  const accept = acceptUnasked || (await askToAccept(terminal, invitation));
  if (accept === undefined) return undefined;
  try {
    await terminal.model.invitations.respond(invitation, accept);
  } catch (error) {
    if (!hasCode(error, 'unknown-invitation')) throw error;
    return void terminal.screen.note(printable(error.message));
  }
  if (!accept) terminal.note(`You refused ${printable(event.from)}'s challenge.`);
  return accept ? event.invitation : undefined;
}

/** Returns nothing if the invitation goes away, or is left for the next time. */
async function askToAccept(terminal: Terminal, invitation: Invitation): Promise<boolean | undefined> {
  const { model, screen } = terminal;
  const { invitations } = model;
  const { later } = invitation.event;
  const prompt = `${bold('Accept?')} (y/n${later ? ', or Enter for next time' : ''}) › `;
  const isOpen = () =>
    invitations.received.includes(invitation) && !model.match && !(later && invitations.urgent);
  screen.discardTyping();
  screen.status(later ? undefined : () => [countdown(invitation)]);
  let line: Input;
  do line = await terminal.readLine(prompt, isOpen);
  while (!later && typeof line === 'string' && yesOrNo(line) === undefined);
  screen.status(undefined);
  // The end of the input refuses only an invitation that cannot wait.
  const accept = line === null && !later ? false : yesOrNo(line);
  if (accept !== undefined) return accept;
  screen.discardTyping();
  const { withdrawal } = invitation;
  if (withdrawal) terminal.show(withdrawal, withdrawalView(withdrawal));
  else if (later && invitations.received.includes(invitation))
    screen.note('It will wait until you next come online.');
  invitations.postpone(invitation);
  return undefined;
}

/** A person can leave the queue, which a rematch of many also joins. An invitation runs its few seconds. */
async function unlessStopped(terminal: Terminal, match: Promise<string | undefined>, prompt: string) {
  const { model, screen } = terminal;
  // The search may fail while the prompt is up. Its error is thrown below.
  match.catch(() => {});
  const isSearching = () => screen.isLive && model.invitations.isSearching && !model.match;
  if ((await terminal.readLine(prompt, isSearching)) !== undefined) await model.invitations.stopSearching();
  return match;
}

function yesOrNo(line: Input): boolean | undefined {
  if (/^\s*(y|yes|accept)\s*$/i.test(line ?? '')) return true;
  return /^\s*(n|no|refuse)\s*$/i.test(line ?? '') ? false : undefined;
}

function countdown({ endsAt }: { endsAt: number }): string {
  return countdownView(endsAt - performance.now(), INVITATION_MS);
}
