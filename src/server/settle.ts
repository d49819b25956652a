import type { SeatResult } from '../games/game.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Store } from '../store/store.js';
import { LATER_LIFETIME_MS } from '../study/later.js';
import { type Plan, peopleIn } from './plan.js';

/** Stores what a match came to. Resolves, once that is durable, to the last word for each person at the table. */
export async function settle(
  store: Store,
  plan: Plan,
  results: SeatResult[],
  at: number,
): Promise<ServerEvent[]> {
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
    await store.adjourn({ match, from: player, to: rival.name, terms, cards, attempts, expiresAt }, at);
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
    seats: present.map(({ outcome, attempts }) => ({ outcome, attempts })),
  };
  // The challenger's answers went into their schedule when they gave them.
  if (rival.kind === 'earlier') record.seats.push({ outcome: theirs.outcome, attempts: [] });
  const scores = await (rival.kind === 'earlier'
    ? store.finishLater(record, rival.name, player, { ...report(theirs), later: true })
    : store.recordMatch(record));
  return present.map((result, seat) => report(result, scores[seat]));
}
