import type { SeatResult } from '../games/contest.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Store } from '../store/store.js';
import { LATER_LIFETIME_MS } from '../study/mailboxes.js';
import { WorkerCrashed } from '../workers/worker-link.js';
import { type Plan, peopleIn } from './plan.js';

export type LastWord = ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;

/** Stores what a match came to. Resolves, once that is durable, to the last word for each person at the table. */
export async function settle(
  store: Store,
  plan: Plan,
  results: SeatResult[],
  deleted: string[],
  at: number,
): Promise<LastWord[]> {
  const { match, player, rival, terms, cards } = plan;
  const players = results.map(({ totals }) => totals);
  const [mine, theirs] = results as [SeatResult, SeatResult];
  const report = ({ outcome, missed }: SeatResult, score = 0): ServerEvent<'matchEnded'> => ({
    event: 'matchEnded',
    match,
    outcome,
    players,
    score,
    missed,
  });

  if (rival.kind === 'later') {
    const { attempts, missed } = mine;
    const expiresAt = at + LATER_LIFETIME_MS;
    const adjourn = () =>
      store.adjourn({ match, from: player, to: rival.name, terms, cards, attempts, expiresAt }, at);
    if (deleted.length === 0) await adjourn().catch(afterCrash(adjourn));
    return [
      { event: 'matchAdjourned', match, friend: rival.name, players, missed, expiresInMs: LATER_LIFETIME_MS },
    ];
  }

  const present = results.slice(0, peopleIn(plan).length);
  const record = {
    match,
    terms,
    at,
    players,
    seats: present.map(({ totals, outcome, attempts }) =>
      deleted.includes(totals.name) ? null : { outcome, attempts },
    ),
  };
  // The challenger's answers went into their schedule when they gave them.
  if (rival.kind === 'earlier') record.seats.push({ outcome: theirs.outcome, attempts: [] });
  const write = () =>
    rival.kind === 'earlier'
      ? store.finishLater(record, rival.name, player, { ...report(theirs), later: true })
      : store.recordMatch(record);
  const writeUnlessWritten = async () => {
    const earlier = await Promise.all(present.map(({ totals }) => store.pastReport(totals.name, match)));
    return earlier.some(Boolean) ? earlier.map((each) => each?.score) : write();
  };
  const scores = await write().catch(afterCrash(writeUnlessWritten));
  return present.map((result, seat) => report(result, scores[seat]));
}

/** A worker that crashed may have stored the result or not. Its replacement can tell. */
function afterCrash<Result>(retry: () => Promise<Result>): (error: unknown) => Promise<Result> {
  return (error) => (error instanceof WorkerCrashed ? retry() : Promise.reject(error));
}
