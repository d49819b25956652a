import { LATER_LIFETIME_MS } from '../domain/challenges/inbox.js';
import { missedBy, totalsOf } from '../domain/results/report.js';
import type { MatchResult, ParticipantResult } from '../domain/results/result.js';
import { SPECTATOR } from '../games/rules.js';
import type { ServerEvent } from '../protocol/messages.js';
import { WorkerCrashed } from '../workers/job-client.js';
import type { MatchSetup } from './match-setup.js';
import type { PlayServices } from './services.js';

/** Gives the last event of a match for a seat, or for `SPECTATOR`. */
export type Ending = (seat: number) => ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;

/** Resolves, once the result is durable, to the same with the users' new scores and ratings. */
export async function saveResult(
  { store, publish, limits }: PlayServices,
  result: MatchResult,
): Promise<MatchResult> {
  const { seats, rated, limited } = await retryAfterCrash(() =>
    store.saveResult(result, limits !== undefined),
  );
  for (const { kind, account } of result.participants)
    if (kind === 'earlier' && account) publish({ kind: 'inbox', name: account });
  const participants = result.participants.map((each, seat) => {
    const { score = 0, rating } = seats[seat] ?? {};
    return { ...each, score, rating };
  });
  return { ...result, rated, limited, participants };
}

/** Stores the challenger's half of a challenge for later, which has no result until `friend` has played. */
export async function adjourn(
  { store, publish }: PlayServices,
  { match, settings, cards }: MatchSetup,
  friend: string,
  { participants, endedAt }: MatchResult,
): Promise<Ending> {
  const challenger = participants[0] as ParticipantResult;
  const { account: from, attempts, hasResigned } = challenger;
  const expiresAt = endedAt + LATER_LIFETIME_MS;
  // A challenger who was deleted during their turn leaves no challenge behind.
  if (from)
    await retryAfterCrash(() =>
      store.adjourn({ match, from, to: friend, settings, cards, attempts, hasResigned, expiresAt }, endedAt),
    );
  publish({ kind: 'inbox', name: friend });
  return (seat) => ({
    event: 'matchAdjourned',
    match,
    friend,
    players: [totalsOf(challenger)],
    missed: seat === SPECTATOR ? [] : missedBy(challenger, cards),
    expiresInMs: LATER_LIFETIME_MS,
  });
}

/** A store worker that crashed may have done the write or not. These writes are harmless to repeat. */
function retryAfterCrash<Result>(write: () => Promise<Result>): Promise<Result> {
  return write().catch((error) => (error instanceof WorkerCrashed ? write() : Promise.reject(error)));
}
