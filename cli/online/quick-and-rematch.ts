import { printable } from '../../src/base/text.js';
import { hasCode } from '../../src/client/refusals.js';
import type { Request } from '../../src/index.js';
import { isRefusal } from '../failure.js';
import { bold, dim } from '../style.js';
import { answerInvitation, yesOrNo } from './invitations.js';
import type { Terminal } from './terminal.js';

// Each function here resolves to the id of a match, or to nothing if none follows.

const KEEP_ASKING_MS = 60_000;
const ASK_EVERY_MS = 1000;
const STOP_PROMPT = dim('Enter stops. ');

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

/** A person can leave the queue, or take back a rematch. */
async function unlessStopped(terminal: Terminal, match: Promise<string | undefined>, prompt: string) {
  const { model, screen } = terminal;
  // The search may fail while the prompt is up. Its error is thrown below.
  match.catch(() => {});
  const isSearching = () => screen.isLive && model.invitations.isSearching && !model.match;
  if ((await terminal.readLine(prompt, isSearching)) !== undefined) await model.invitations.stopSearching();
  return match;
}
