import { printable } from '../../src/base/text.js';
import { type Client, QuizzleError, type Request } from '../../src/index.js';
import { playDaily } from '../online/daily.js';
import { doAssignment } from '../online/homework.js';
import { attendToNotices, sendChallenge, waitOrChallengeBack } from '../online/invitations.js';
import { followMatch, replay as playBack, showEarlierReports } from '../online/match.js';
import { practise } from '../online/practice.js';
import { askForRematch, findMatch, offerRematch } from '../online/quick-and-rematch.js';
import { Terminal } from '../online/terminal.js';
import type { ClientOptions } from '../options.js';
import { SHELL_PREFIX } from '../output.js';
import { withScreen } from '../screen/open.js';
import { withSavedLogin } from '../session.js';
import type { PracticeOptions } from '../study-commands.js';

export function withTerminal(
  client: Client,
  options: ClientOptions,
  work: (terminal: Terminal) => Promise<void>,
) {
  const json = options.json === true;
  return withScreen({ prompts: !json }, (screen) => work(new Terminal(client, screen, json, SHELL_PREFIX)));
}

export function asUser(
  options: ClientOptions,
  online: boolean,
  work: (terminal: Terminal, token: string) => Promise<void>,
): Promise<void> {
  return withSavedLogin(options, (client, { token }) =>
    withTerminal(client, options, async (terminal) => {
      terminal.name = (await client.request('resume', { token, online })).name;
      await work(terminal, token);
    }),
  );
}

export function challenge(request: Request<'challenge'>, options: ClientOptions): Promise<void> {
  return findAndPlay(options, (terminal) => sendChallenge(terminal, request));
}

export function quick(request: Request<'quick'>, options: ClientOptions): Promise<void> {
  return findAndPlay(options, (terminal) => findMatch(terminal, request));
}

export function rematch(options: ClientOptions): Promise<void> {
  return findAndPlay(options, askForRematch);
}

export function replay(match: string, speed: number | undefined, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal) => playBack(terminal, match, speed));
}

export function practice(request: PracticeOptions, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal) => practise(terminal, request));
}

export function homework(assignment: string, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal) => doAssignment(terminal, assignment));
}

export function daily(deck: string | undefined, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal) => playDaily(terminal, deck));
}

export function wait(options: ClientOptions & { accept?: boolean }): Promise<void> {
  return asUser(options, true, async (terminal) => {
    const { invitations } = terminal.model;
    terminal.show({ event: 'waiting' });
    terminal.note(`You are online as ${printable(terminal.name)}, waiting for a challenge. Ctrl-C stops.`);
    for (;;) {
      const returned = await waitOrChallengeBack(terminal);
      const wasInvited = invitations.next !== undefined;
      const match = returned ?? (await attendToNotices(terminal, options.accept === true));
      if (match) return playSeries(terminal, match);
      if (wasInvited && terminal.screen.isSpent) throw new QuizzleError('refused', 'input-ended');
    }
  });
}

function findAndPlay(options: ClientOptions, find: (terminal: Terminal) => Promise<string | undefined>) {
  return asUser(options, true, async (terminal) => {
    const match = await find(terminal).catch(async (error) => {
      await terminal.waitUntil(() => !terminal.hasEvents);
      showEarlierReports(terminal);
      throw terminal.model.isPlaying ? new QuizzleError('busy', 'still-in-match') : error;
    });
    await playSeries(terminal, match);
  });
}

/** A script plays one match. A person is offered the next. */
async function playSeries(terminal: Terminal, first: string | undefined): Promise<void> {
  for (let match = first; match !== undefined; match = await offerRematch(terminal))
    if (!(await followMatch(terminal, match)) || !terminal.screen.isLive) return;
}
