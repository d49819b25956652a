import { LATER_LIFETIME_MS } from '../domain/challenges/inbox.js';
import type { MatchRecord } from '../domain/challenges/match-setup.js';
import { type Ending, reportFor } from '../domain/results/report.js';
import type { SeatResult } from '../games/contest.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Store } from '../storage/store.js';
import { WorkerCrashed } from '../workers/job-client.js';
import type { Table } from './table.js';

/** Stores the first half of a challenge for later. Resolves, once that is durable, to what its player is told. */
export async function adjourn(
  store: Store,
  { id: match, people: [from = ''], plan: { terms, cards } }: Table,
  friend: string,
  [{ totals, attempts, missed }]: [SeatResult],
  isDeleted: boolean,
  at: number,
): Promise<ServerEvent<'matchAdjourned'>> {
  const expiresAt = at + LATER_LIFETIME_MS;
  const write = () => store.adjourn({ match, from, to: friend, terms, cards, attempts, expiresAt }, at);
  if (!isDeleted) await write().catch(afterCrash(write));
  return {
    event: 'matchAdjourned',
    match,
    friend,
    players: [totals],
    missed,
    expiresInMs: LATER_LIFETIME_MS,
  };
}

/** Stores what a match came to, and resolves once that is durable. Nothing is stored for the `deleted`. */
export async function settle(
  store: Store,
  { id: match, people, series, plan: { terms, absentee, isResumed } }: Table,
  results: SeatResult[],
  deleted: readonly string[],
  at: number,
): Promise<Ending> {
  const record: MatchRecord = {
    match,
    mode: terms.mode,
    deck: terms.classic ? '' : terms.deck,
    rated: terms.rated,
    at,
    isRetry: isResumed,
    players: results.map(({ totals }) => totals),
    seats: people.map((user, seat) => {
      const { outcome, attempts } = results[seat] as SeatResult;
      return deleted.includes(user) ? null : { user, outcome, attempts };
    }),
  };
  let write = (whole: MatchRecord) => store.recordMatch(whole);
  if (absentee?.kind === 'earlier') {
    const report = reportFor(1, { match, results, scores: [] });
    // The challenger's answers went into their schedule when they gave them.
    record.seats.push({ user: absentee.name, outcome: report.outcome, attempts: [] });
    write = (whole) =>
      store.finishLater(whole, absentee.name, people[0] as string, { ...report, later: true });
  }
  const scores = await write(record).catch(afterCrash(() => write({ ...record, isRetry: true })));
  return { match, results, series, scores };
}

/** A worker that crashed may have stored the result or not. Its replacement can tell. */
function afterCrash<Result>(retry: () => Promise<Result>): (error: unknown) => Promise<Result> {
  return (error) => (error instanceof WorkerCrashed ? retry() : Promise.reject(error));
}
