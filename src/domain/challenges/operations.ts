import { type Cause, errorFrom, QuizzleError } from '../../protocol/errors.js';
import type { Request, ServerEvent } from '../../protocol/messages.js';
import type { AccountOperations } from '../accounts/operations.js';
import { checkOpen, decksOfTests } from '../assignments/closed-decks.js';
import type { Features } from '../features.js';
import type { ResultOperations } from '../results/operations.js';
import type { Draw, DrawOperations, DrawRequest } from './draw-operations.js';
import type { LaterChallenge } from './inbox.js';
import { invitationTo } from './settings.js';

/** An accepted challenge lasts this much longer than its duel, so that the result can still be saved. */
const SAVING_MS = 60_000;

export type InboxEvent = ServerEvent<'matchEnded' | 'matchCalledOff' | 'invitation' | 'friendAdded'>;

export function refusedBy(name: string): Cause {
  return { code: 'refused', reason: 'challenge-refused', params: { name } };
}

/** Challenges that a friend plays later, and the inbox in which they wait. */
export function laterOperations(
  features: Features,
  others: AccountOperations & DrawOperations & ResultOperations,
) {
  const { decks, inboxes, schedules } = features;
  const findLater = (user: string, invitation: string, now: number): LaterChallenge => {
    const found = inboxes.find(invitation);
    if (found?.to !== user || now >= found.expiresAt)
      throw new QuizzleError('unknown-invitation', 'invitation-closed');
    return { ...found, settings: { ...found.settings, deckName: decks.fullNameOf(found.settings.deck) } };
  };

  return {
    findLater,

    drawForLater(request: DrawRequest, now: number): Draw {
      const draw = others.draw(request);
      const waiting = inboxes.waitingFor(request.user, now).find(({ to }) => to === draw.friend);
      if (waiting) throw new QuizzleError('busy', 'later-challenge-waiting', { name: waiting.to });
      return draw;
    },

    /** Stores the challenger's half. Doing it again changes nothing. */
    adjourn(challenge: LaterChallenge, at: number): void {
      const { match, from, to, settings, attempts } = challenge;
      if (inboxes.find(match)) return;
      // The friendship is not checked again, or a challenger could void a bad turn by ending it.
      others.checkStillWelcome(from, to);
      schedules.record(from, { at, deck: settings.deck, attempts });
      inboxes.save(challenge);
    },

    /** What happened while a user was away. An invitation stays until it is answered, and the rest until it is dismissed. */
    inbox(user: string, now: number): InboxEvent[] {
      const invitations: InboxEvent[] = [];
      for (const { match, from, to, settings, expiresAt } of inboxes.challengesOf(user)) {
        // No timer watches a challenge: it lapses when either player's inbox is next read.
        if (now >= expiresAt)
          inboxes.close(match, { code: 'timeout', reason: 'challenge-lapsed', params: { name: to } });
        else if (to === user)
          invitations.push({
            ...invitationTo(user, from, match, settings, Math.round(expiresAt - now)),
            deck: decks.nameFor(user, settings.deck),
            later: true,
          });
      }
      const { endings, newFriends } = inboxes.of(user);
      // A report has answers, so it stays in the inbox while a test closes its deck.
      const closed = endings.length > 0 ? decksOfTests(features, user, now) : [];
      const closedNames = closed.map((id) => decks.nameFor(user, id));
      const ends = endings.flatMap(({ match, cause }): InboxEvent | [] => {
        if (cause) return { event: 'matchCalledOff', match, later: true, ...errorFrom(cause).toJSON() };
        const report = others.report(user, match);
        return report && !closedNames.includes(report.deck)
          ? { ...report, score: others.score(user), later: true }
          : [];
      });
      const friends = new Set(newFriends.length > 0 ? others.friends(user) : []);
      const added = newFriends
        .filter((name) => friends.has(name))
        .map((name): InboxEvent => ({ event: 'friendAdded', name }));
      return [...added, ...ends, ...invitations];
    },

    dismiss: (user: string, notice: Request<'dismiss'>) => inboxes.dismiss(user, notice),

    /**
     * Returns the ids of the challenges that it refused. Only the one who was challenged can end them this way, or a
     * challenger could drop their bad turns.
     */
    refuseAllFrom(user: string, challenger: string): string[] {
      const refused = inboxes
        .challengesOf(user)
        .filter(({ from, isAccepted }) => from === challenger && !isAccepted);
      for (const { match } of refused) inboxes.close(match, refusedBy(user));
      return refused.map(({ match }) => match);
    },

    /** An accepted challenge stays until it has been played. */
    respondToLater(user: string, invitation: string, accept: boolean, now: number): LaterChallenge {
      const found = findLater(user, invitation, now);
      if (accept) {
        checkOpen(features, { user, now }, found.settings.deck);
        const expiresAt = Math.max(found.expiresAt, now + found.settings.seconds * 1000 + SAVING_MS);
        inboxes.save({ ...found, expiresAt, isAccepted: true });
      } else if (found.isAccepted) throw new QuizzleError('invalid-request', 'challenge-already-accepted');
      else inboxes.close(found.match, refusedBy(user));
      return found;
    },
  };
}
