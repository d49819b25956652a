import { printable } from '../../src/base/text.js';
import type { Invitation } from '../../src/client/model/invitations.js';
import { hasCode } from '../../src/client/refusals.js';
import { modeSummaries } from '../../src/games/modes.js';
import type { Request } from '../../src/index.js';
import { INVITATION_MS } from '../../src/protocol/messages.js';
import { isRefusal } from '../failure.js';
import type { Prompt } from '../screen/screen.js';
import { bold, dim, red } from '../style.js';
import { MISSED_KEYS, missedShortcuts } from '../views/invitations.js';
import { countdownView, invitationView, withdrawalView } from '../views/match.js';
import { followMatch, showEarlierReports } from './match.js';
import type { Input, Terminal } from './terminal.js';

// Sending and answering challenges. A function that can lead to a match resolves to its id, or to nothing if none follows.

/** A challenge's reply is no event, so a prompt has to look for it. */
const LOOK_MS = 100;

export function sendChallenge(
  terminal: Terminal,
  request: Request<'challenge'>,
): Promise<string | undefined> {
  return unlessCancelled(terminal, terminal.model.invitations.challenge(request));
}

/** `text` as a prompt. If an invitation was missed, it also offers the keys that challenge back. */
export function withMissed({ model, screen }: Terminal, text: string): Prompt {
  const missed = model.invitations.missed.at(-1);
  return { text, shortcuts: missed && screen.isLive ? missedShortcuts(missed) : undefined };
}

/** Does what one of those keys asks for. */
export async function answerMissed(terminal: Terminal, key: string): Promise<string | undefined> {
  const { invitations } = terminal.model;
  const missed = invitations.missed.at(-1);
  if (!missed) return undefined;
  if (key === MISSED_KEYS.dismiss) return void invitations.dismissMissed(missed);
  return unlessCancelled(terminal, invitations.challengeBack(missed, key === MISSED_KEYS.later));
}

/** For `wait`, which has a prompt only while there is a missed invitation to answer. */
export async function waitOrChallengeBack(terminal: Terminal): Promise<string | undefined> {
  const prompt = withMissed(terminal, '› ');
  const { shortcuts } = prompt;
  const line = await terminal.next(shortcuts && !terminal.screen.isSpent ? prompt : undefined);
  if (!line || !shortcuts?.keys.includes(line)) return undefined;
  return answerMissed(terminal, line).catch((error) => void noteRefusal(terminal, error));
}

/** Puts an invitation to someone who is in the middle of something, plays its match, and gives back what they had typed. */
export async function interruptFor(terminal: Terminal, invitation: Invitation): Promise<void> {
  const restoreTyping = terminal.screen.setTypingAside();
  try {
    const match = await answerInvitation(terminal, invitation, false);
    if (match) await followMatch(terminal, match);
  } catch (error) {
    noteRefusal(terminal, error);
  }
  restoreTyping();
}

/** In a room, an invitation is only shown, so that it takes no word away. Returns the way to stop. */
export function showInvitationsInRoom(terminal: Terminal): () => void {
  terminal.isInRoom = true;
  const stop = terminal.model.subscribe((event) => {
    if (event?.event === 'invitation') terminal.note(`\n${invitationView(event, modeSummaries())}`);
    else if (event?.event === 'invitationWithdrawn') terminal.note(withdrawalView(event));
  });
  return () => {
    terminal.isInRoom = false;
    stop();
  };
}

/** Returns whether a line typed in a room was `/accept` or `/refuse`. It resolves after the match, if there is one. */
export async function answerInRoom(terminal: Terminal, line: Input): Promise<boolean> {
  const verb = /^\s*\/(accept|refuse)\s*$/.exec(line ?? '')?.[1];
  if (!verb || terminal.json) return false;
  const { urgent, waiting } = terminal.model.invitations;
  const invitation = urgent ?? waiting[0];
  try {
    if (!invitation) terminal.note('No invitation is open.');
    const match = invitation && (await respond(terminal, invitation, verb === 'accept'));
    if (match) await followMatch(terminal, match);
  } catch (error) {
    noteRefusal(terminal, error);
  }
  return true;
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
    const invitation = invitations.next;
    if (!invitation) return undefined;
    const match = await answerInvitation(terminal, invitation, acceptUnasked);
    if (match) return match;
  }
}

export async function answerInvitation(terminal: Terminal, invitation: Invitation, acceptUnasked: boolean) {
  const { event } = invitation;
  terminal.show(event, `\n${invitationView(event, modeSummaries())}`);
  const accept = acceptUnasked || (await askToAccept(terminal, invitation));
  return accept === undefined ? undefined : respond(terminal, invitation, accept);
}

async function respond(terminal: Terminal, invitation: Invitation, accept: boolean) {
  const { event } = invitation;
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
  terminal.asked = invitation;
  screen.discardTyping();
  screen.status(later ? undefined : () => [countdown(invitation)]);
  let line: Input;
  do line = await terminal.readLine(prompt, isOpen);
  while (!later && typeof line === 'string' && yesOrNo(line) === undefined);
  terminal.asked = undefined;
  screen.status(undefined);
  // The end of the input refuses only an invitation that cannot wait.
  const accept = line === null && !later ? false : yesOrNo(line);
  if (accept !== undefined) return accept;
  screen.discardTyping();
  const { withdrawal } = invitation;
  if (withdrawal) terminal.show(withdrawal, withdrawalView(withdrawal));
  if (!later) invitations.drop(invitation);
  else if (line !== undefined) {
    screen.note('It will wait for you.');
    invitations.postpone(invitation);
  }
  return undefined;
}

/** A person can take an invitation back until it is answered. */
async function unlessCancelled(terminal: Terminal, match: Promise<string | undefined>) {
  const { model, screen } = terminal;
  const { invitations } = model;
  const { sent } = invitations;
  if (!sent) return match;
  const waiting = `Waiting for ${printable(sent.name)} to accept…`;
  if (!screen.isLive) {
    terminal.note(waiting);
    return match;
  }
  // The challenge may fail while the prompt is up. Its error is thrown below.
  let isOpen = true;
  const close = () => {
    isOpen = false;
  };
  match.then(close, close);
  screen.status(() => [waiting, countdown(sent)]);
  try {
    const isWaiting = () => isOpen && !model.match;
    if ((await terminal.readLine(dim('Enter cancels. '), isWaiting, LOOK_MS)) !== undefined)
      await invitations.cancel();
    const id = await match;
    if (id === undefined) terminal.note('You took the challenge back.');
    return id;
  } finally {
    screen.status(undefined);
  }
}

function noteRefusal(terminal: Terminal, error: unknown): void {
  if (!isRefusal(error, terminal.client)) throw error;
  terminal.screen.note(red(printable(error.message)));
}

export function yesOrNo(line: Input): boolean | undefined {
  if (/^\s*(y|yes|accept)\s*$/i.test(line ?? '')) return true;
  return /^\s*(n|no|refuse)\s*$/i.test(line ?? '') ? false : undefined;
}

function countdown({ endsAt }: { endsAt: number }): string {
  return countdownView(endsAt - performance.now(), INVITATION_MS);
}
