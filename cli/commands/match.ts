import { printable } from '../../src/base/text.js';
import { QuizzleError, type Request } from '../../src/index.js';
import { playMatch } from '../online/duel.js';
import { Inbox } from '../online/inbox.js';
import { handleInvitation, sendChallenge } from '../online/invitations.js';
import { type Seat, show } from '../online/seat.js';
import type { ClientOptions } from '../options.js';
import { withScreen } from '../screen/open.js';
import { withSavedLogin } from '../session.js';

function online(options: ClientOptions, work: (seat: Seat) => Promise<void>): Promise<void> {
  const json = options.json === true;
  return withSavedLogin(options, (client, { token }) =>
    withScreen({ prompts: !json }, async (screen) => {
      const inbox = new Inbox(client, screen);
      const { name } = await client.request('resume', { token });
      await work({ me: name, client, screen, inbox, json });
    }),
  );
}

export function challenge(request: Request<'challenge'>, options: ClientOptions): Promise<void> {
  return online(options, async (seat) => {
    const match = await sendChallenge(seat, request).catch((error) => {
      if (!seat.inbox.holds('matchStarted')) throw error;
      throw new QuizzleError('busy', 'You are still in a match. `wordquizzle wait` returns to it.');
    });
    await playMatch(seat, match);
  });
}

export function wait(options: ClientOptions & { accept?: boolean }): Promise<void> {
  return online(options, async (seat) => {
    const waiting = `You are online as ${printable(seat.me)}, waiting for a challenge. Ctrl-C stops.`;
    if (seat.json) show(seat, { event: 'waiting' });
    else seat.screen.note(waiting);
    for (;;) {
      const next = await seat.inbox.next();
      if (next.event === 'matchStarted') {
        // A match that this player's last connection dropped out of.
        seat.inbox.putBack(next);
        return playMatch(seat, next.match);
      }
      if (next.event !== 'invitation') continue;
      if (await handleInvitation(seat, next, options.accept === true))
        return playMatch(seat, next.invitation);
      if (seat.screen.isSpent) {
        throw new QuizzleError(
          'refused',
          'The input has ended, so nobody can accept an invitation. Try --accept.',
        );
      }
    }
  });
}
