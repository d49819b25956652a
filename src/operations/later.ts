import { QuizzleError } from '../protocol/errors.js';
import type { Reply, ServerEvent } from '../protocol/messages.js';
import { deckNameFor } from '../study/deck-ids.js';
import type { LaterMatch, Notice } from '../study/later.js';
import type { Study } from '../study/study.js';
import { invitationTo } from '../study/terms.js';
import type { AccountOperations } from './accounts.js';
import type { Draw, MatchOperations, MatchRecord, Proposal } from './matches.js';

/** Challenges that a friend plays later, and the history in which they show. */
export function laterOperations(
  { later, learners, diaries }: Study,
  accounts: AccountOperations,
  matches: MatchOperations,
) {
  /** Nothing sweeps: a match lapses when it is next looked at. */
  const lapseOf = ({ match, from, to, expiresAt }: LaterMatch, now: number): Notice | undefined => {
    const event = 'matchCalledOff';
    if (now >= expiresAt)
      return { event, match, code: 'timeout', message: `${to} did not play within a week.` };
    if (!accounts.areFriends(from, to))
      return { event, match, code: 'not-friends', message: `You and ${to} are no longer friends.` };
    return undefined;
  };
  const waiting = (user: string, now: number) => later.of(user).filter((each) => !lapseOf(each, now));

  return {
    drawForLater(proposal: Proposal, now: number): Draw {
      const draw = matches.draw(proposal);
      if (waiting(proposal.user, now).some(({ to }) => to === draw.friend))
        throw new QuizzleError('busy', `${draw.friend} has not yet played your last challenge.`);
      return draw;
    },

    adjourn(match: LaterMatch, at: number): void {
      learners.record(match.from, { at, deck: match.terms.deck, attempts: match.attempts });
      later.open(match);
    },

    /** What happened while a user was away. A report is handed out once; an invitation, until it is answered. */
    collectMail(user: string, now: number): ServerEvent[] {
      for (const match of later.of(user)) {
        const lapse = lapseOf(match, now);
        if (lapse) later.close(match, lapse);
      }
      const notices = later
        .takeNotices(user)
        .map((notice) =>
          notice.event === 'matchEnded' ? { ...notice, score: accounts.score(user) } : notice,
        );
      const invitations = later
        .of(user)
        .filter(({ to }) => to === user)
        .map(({ match, from, terms, expiresAt }) => ({
          ...invitationTo(user, from, match, terms, Math.round(expiresAt - now)),
          later: true as const,
        }));
      return [...notices, ...invitations];
    },

    /** An accepted match stays until it has been played. */
    respondToLater(user: string, invitation: string, accept: boolean, now: number): LaterMatch {
      const found = waiting(user, now).find(({ match, to }) => match === invitation && to === user);
      if (!found) throw new QuizzleError('unknown-invitation', 'That invitation is no longer open.');
      const message = `${user} refused the challenge.`;
      if (!accept)
        later.close(found, { event: 'matchCalledOff', match: found.match, code: 'refused', message });
      return found;
    },

    finishLater(record: MatchRecord, from: string, to: string, report: Notice): number[] {
      later.close({ match: record.match, from, to }, report);
      return matches.recordMatch(record);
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
