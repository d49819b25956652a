import { inSteps, step, type Work } from '../../base/work.js';
import type { Reply, ServerEvent } from '../../protocol/messages.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Change } from '../accounts/user.js';
import type { Features } from '../features.js';
import { rateResult } from '../ratings/rate-result.js';
import { historyItemFor, reportFor, seatIn } from './report.js';
import { anonymized, type MatchResult, type Participant, type ParticipantResult, userOf } from './result.js';
import { RESULTS_AT_ONCE } from './results.js';

export type ResultOperations = ReturnType<typeof resultOperations>;

/** What the store decides about a result. */
export interface SavedResult extends Pick<MatchResult, 'rated' | 'limited'> {
  seats: Pick<ParticipantResult, 'score' | 'rating'>[];
}

function savedOf({ rated, limited, participants }: MatchResult): SavedResult {
  return { rated, limited, seats: participants.map(({ score, rating }) => ({ score, rating })) };
}

/** The words that a report lists as missed although no last answer to them was a miss, if there are any. */
function listedOnly({ attempts, unreached }: ParticipantResult): string[] | undefined {
  const missed = new Set<string>();
  const listed = new Set(unreached);
  for (const { word, verdict } of attempts) {
    if (verdict !== 'right') {
      missed.add(word);
      listed.delete(word);
    } else if (missed.has(word)) listed.add(word);
  }
  return listed.size > 0 ? [...listed] : undefined;
}

export function resultOperations(
  accounts: Accounts,
  commit: (change: Change) => void,
  { decks, results, rooms, schedules, inboxes, ratings, rivalries }: Features,
) {
  /** A result holds its deck's id, and is shown with the deck's present name. */
  const named = <Result extends { deck: string }>(result: Result) => ({
    ...result,
    deck: decks.fullNameOf(result.deck),
  });

  /** Leaves out the accounts that were deleted while the match ran, and ties the result to its room if that is still stored. */
  const checked = (result: MatchResult): MatchResult => {
    const { match, origin } = result;
    // A challenge for later goes with its challenger's account, whose name may be another's by now.
    const isGone = (each: Participant, user = userOf(each)) =>
      user !== undefined && (!accounts.find(user) || (each.kind === 'earlier' && !inboxes.find(match)));
    const participants = result.participants.map((each) => (isGone(each) ? anonymized(each) : each));
    if (origin.kind !== 'room') return { ...result, participants };
    const room = rooms.find(origin.code);
    if (room)
      rooms.update(room, { matches: [...new Set([...room.matches, match])], players: participants.length });
    return { ...result, participants, origin: { kind: 'room', code: room?.code ?? '' } };
  };

  /**
   * Takes a result into the scores, the ratings, the review schedules, the inboxes and the histories. Saving a match
   * again adds only the answers that are new, so a retry is harmless. `hasLimits` applies the day's limit on points.
   */
  function saveResult(given: MatchResult, hasLimits = false): SavedResult {
    const { match, deck, endedAt, origin } = given;
    const [earlier] = results.isFinal(match) ? results.whole([match]) : [];
    // Only a quiz can go on after its result was saved: on a node that was cut off, and taken for dead.
    if (earlier && origin.kind !== 'room') return savedOf(earlier);
    const result = earlier ? checked(given) : rateResult({ ratings, rivalries }, checked(given), hasLimits);
    const users = result.participants
      .filter(userOf)
      .map((participant) => ({ user: participant.account as string, participant }));
    if (result.rated)
      commit({ kind: 'result', points: users.map(({ user, participant }) => [user, participant.points]) });
    for (const { user, participant } of users) {
      const logged = earlier?.participants[seatIn(earlier, user)]?.attempts.length ?? 0;
      // The answers of one who played earlier went into their schedule then, and the result now ends their challenge.
      const hasPlayedEarlier = participant.kind === 'earlier';
      if (hasPlayedEarlier) inboxes.close(match);
      const attempts = hasPlayedEarlier ? [] : participant.attempts.slice(logged);
      schedules.record(user, { at: endedAt, deck, attempts, listed: listedOnly(participant) });
    }
    const participants = result.participants.map((each) => {
      const user = userOf(each);
      return user === undefined ? each : { ...each, score: accounts.known(user).user.score };
    });
    const scored = { ...result, participants };
    results.save(scored, earlier);
    return savedOf(scored);
  }

  return {
    saveResult,

    /** Keeps a running quiz as of its last closed word. */
    saveDraft(result: MatchResult): void {
      if (results.isFinal(result.match)) saveResult(result);
      else results.saveDraft(checked(result));
    },

    hasResult: (match: string) => results.isFinal(match),

    /** There is none unless that user or guest played in the match. */
    report(account: string, match: string): ServerEvent<'matchEnded'> | null {
      const [result] = results.isFinal(match) ? results.whole([match]) : [];
      const seat = result ? seatIn(result, account) : -1;
      return result && seat >= 0 ? reportFor(named(result), seat) : null;
    },

    *history(user: string, limit: number, offset: number, now: number): Work<Reply<'history'>> {
      const { ids, total, waiting } = yield* step(() => {
        const history = results.historyOf(user);
        return {
          ids: history.highest(limit, offset),
          total: history.size,
          waiting: inboxes.waitingFor(user, now).map(({ match, from, to, settings, expiresAt }) => ({
            match,
            from,
            to,
            deck: decks.nameFor(user, settings.deck),
            expiresInMs: Math.round(expiresAt - now),
          })),
        };
      });
      return {
        matches: yield* inSteps(ids, RESULTS_AT_ONCE, (some) =>
          results
            .summaries(some)
            .flatMap((result) => (seatIn(result, user) < 0 ? [] : historyItemFor(named(result), user))),
        ),
        total,
        waiting,
      };
    },
  };
}
