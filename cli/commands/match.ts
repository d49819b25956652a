import { printable } from '../../src/base/text.js';
import { QuizzleError, type Request } from '../../src/index.js';
import { Inbox } from '../online/inbox.js';
import { handleInvitation, sendChallenge } from '../online/invitations.js';
import { playMatch } from '../online/match.js';
import { askForRematch, findMatch, offerRematch } from '../online/pairing.js';
import { practise } from '../online/practice.js';
import { isNews, type News, type Seat, show, showNews } from '../online/seat.js';
import { replay as playBack } from '../online/watch.js';
import type { ClientOptions } from '../options.js';
import { SHELL_PREFIX } from '../output.js';
import { withScreen } from '../screen/open.js';
import { withSavedLogin } from '../session.js';

export function seated(
  options: ClientOptions,
  online: boolean,
  work: (seat: Seat, token: string) => Promise<void>,
): Promise<void> {
  const json = options.json === true;
  return withSavedLogin(options, (client, { token }) =>
    withScreen({ prompts: !json }, async (screen) => {
      const inbox = new Inbox(client, screen);
      const { name } = await client.request('resume', { token, online });
      await work({ me: name, client, screen, inbox, json, prefix: SHELL_PREFIX }, token);
    }),
  );
}

export function challenge(request: Request<'challenge'>, options: ClientOptions): Promise<void> {
  return seek(options, (seat) => sendChallenge(seat, request));
}

export function quick(terms: Request<'quick'>, options: ClientOptions): Promise<void> {
  return seek(options, (seat) => findMatch(seat, terms));
}

export function rematch(options: ClientOptions): Promise<void> {
  return seek(options, askForRematch);
}

export function replay(match: string, speed: number | undefined, options: ClientOptions): Promise<void> {
  return seated(options, false, (seat) => playBack(seat, match, speed));
}

function seek(options: ClientOptions, find: (seat: Seat) => Promise<string | undefined>): Promise<void> {
  return seated(options, true, async (seat) => {
    let match: string | undefined;
    try {
      match = await find(seat);
    } catch (error) {
      if (!seat.inbox.holds('matchStarted')) throw error;
      throw new QuizzleError('busy', 'You are still in a match. `wordquizzle wait` returns to it.');
    } finally {
      for (const news of seat.inbox.takeAll((event): event is News => isNews(event) && event.match !== match))
        showNews(seat, news);
    }
    await playSeries(seat, match);
  });
}

/** A script plays one match. A person is offered the next. */
async function playSeries(seat: Seat, first: string | undefined): Promise<void> {
  for (let match = first; match !== undefined; match = await offerRematch(seat))
    if (!(await playMatch(seat, match)) || !seat.screen.isLive) return;
}

export function practice(request: Request<'practice'>, options: ClientOptions): Promise<void> {
  return seated(options, false, (seat) => practise(seat, request));
}

export function wait(options: ClientOptions & { accept?: boolean }): Promise<void> {
  return seated(options, true, async (seat) => {
    const waiting = `You are online as ${printable(seat.me)}, waiting for a challenge. Ctrl-C stops.`;
    if (seat.json) show(seat, { event: 'waiting' });
    else seat.screen.note(waiting);
    for (;;) {
      const next = await seat.inbox.next();
      if (next.event === 'matchStarted') {
        // A match that this player's last connection dropped out of.
        seat.inbox.putBack(next);
        return playSeries(seat, next.match);
      }
      if (isNews(next)) showNews(seat, next);
      if (next.event !== 'invitation') continue;
      if (await handleInvitation(seat, next, options.accept === true))
        return playSeries(seat, next.invitation);
      if (seat.screen.isSpent) {
        throw new QuizzleError(
          'refused',
          'The input has ended, so nobody can accept an invitation. Try --accept.',
        );
      }
    }
  });
}
