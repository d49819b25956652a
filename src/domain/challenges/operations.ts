import { QuizzleError } from '../../protocol/errors.js';
import type { Reply, Request } from '../../protocol/messages.js';
import type { AccountOperations } from '../accounts/operations.js';
import { deckNameFor } from '../decks/deck-ids.js';
import type { Study } from '../features.js';
import type { LaterMatch, Mail, Notice } from './inbox.js';
import type { Draw, MatchOperations, MatchRecord, Proposal } from './match-setup.js';
import { invitationTo } from './settings.js';

const SETTLING_MS = 60_000;

/** Challenges that a friend plays later, and the history in which they show. */
export function laterOperations(
  { mail, learners, diaries }: Study,
  accounts: AccountOperations,
  matches: MatchOperations,
) {
  const waiting = (user: string, now: number) => mail.of(user).filter(({ expiresAt }) => now < expiresAt);
  const callOff = (match: LaterMatch, code: 'timeout' | 'refused', message: string) =>
    mail.close(match, { event: 'matchCalledOff', match: match.match, code, message });
  const refuse = (match: LaterMatch) => callOff(match, 'refused', `${match.to} refused the challenge.`);
  const findLater = (user: string, invitation: string, now: number): LaterMatch => {
    const found = waiting(user, now).find(({ match, to }) => match === invitation && to === user);
    if (!found) throw new QuizzleError('unknown-invitation', 'That invitation is no longer open.');
    return found;
  };

  return {
    findLater,

    drawForLater(proposal: Proposal, now: number): Draw {
      const draw = matches.draw(proposal);
      if (waiting(proposal.user, now).some(({ to }) => to === draw.friend))
        throw new QuizzleError('busy', `${draw.friend} has not yet played your last challenge.`);
      return draw;
    },

    /** Doing it again changes nothing. */
    adjourn(match: LaterMatch, at: number): void {
      if (mail.of(match.from).some((each) => each.match === match.match)) return;
      // The friend may have ended the friendship during the turn.
      accounts.opponent(match.from, match.to);
      learners.record(match.from, { at, deck: match.terms.deck, attempts: match.attempts });
      mail.open(match);
    },

    /** What happened while a user was away. An invitation stays until it is answered, and the rest until it is dismissed. */
    collectMail(user: string, now: number): Mail[] {
      // Nothing sweeps: a match lapses when it is next looked at.
      for (const match of mail.of(user)) {
        if (now >= match.expiresAt) callOff(match, 'timeout', `${match.to} did not play within a week.`);
      }
      const notices = mail
        .notices(user)
        .map((notice) =>
          notice.event === 'matchEnded' ? { ...notice, score: accounts.score(user) } : notice,
        );
      const invitations = mail
        .of(user)
        .filter(({ to }) => to === user)
        .map(({ match, from, terms, expiresAt }) => ({
          ...invitationTo(user, from, match, terms, Math.round(expiresAt - now)),
          later: true as const,
        }));
      const added = mail.newFriends(user);
      const friends = new Set(added.length > 0 ? accounts.friends(user) : []);
      const news = added
        .filter((name) => friends.has(name))
        .map((name) => ({ event: 'friendAdded' as const, name }));
      return [...news, ...notices, ...invitations];
    },

    dismiss(user: string, { match, friend }: Request<'dismiss'>): void {
      if (match !== undefined) mail.dismissNotice(user, match);
      if (friend !== undefined) mail.dismissFriend(user, friend);
    },

    /** Only the one who was challenged can call a match off this way, or a challenger would drop their bad turns. */
    refuseAllFrom(user: string, challenger: string): void {
      for (const match of mail.of(user)) if (match.from === challenger && !match.isAccepted) refuse(match);
    },

    /** An accepted match stays until it has been played. */
    respondToLater(user: string, invitation: string, accept: boolean, now: number): LaterMatch {
      const found = findLater(user, invitation, now);
      if (accept) {
        const expiresAt = Math.max(found.expiresAt, now + found.terms.seconds * 1000 + SETTLING_MS);
        mail.update({ ...found, expiresAt, isAccepted: true });
      } else if (found.isAccepted) {
        throw new QuizzleError('invalid-request', 'You have accepted that challenge already.');
      } else refuse(found);
      return found;
    },

    finishLater(record: MatchRecord, from: string, to: string, report: Notice): number[] {
      const isOpen = mail.of(to).some(({ match }) => match === record.match);
      if (isOpen) mail.close({ match: record.match, from, to }, report);
      // If it is not, the challenger's account was deleted, and their name may be another's by now.
      return matches.recordMatch(isOpen ? record : { ...record, seats: record.seats.slice(0, 1) });
    },

    history(user: string, limit: number, offset: number, now: number): Reply<'history'> {
      return {
        matches: diaries.latestMatches(user, limit, offset).map(({ at, ...match }) => ({
          ...match,
          deck: deckNameFor(user, match.deck),
          endedAt: new Date(at).toISOString(),
        })),
        total: diaries.countsOf(user).matches,
        waiting: waiting(user, now).map(({ match, from, to, terms, expiresAt }) => ({
          match,
          from,
          to,
          deck: deckNameFor(user, terms.deck),
          expiresInMs: Math.round(expiresAt - now),
        })),
      };
    },
  };
}
