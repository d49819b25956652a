import type { SeatResult } from '../../games/contest.js';
import { WATCHER } from '../../games/rules.js';
import type { Series } from '../../protocol/games.js';
import type { ServerEvent } from '../../protocol/messages.js';

export interface Ending {
  match: string;
  results: SeatResult[];
  /** By seat, afterwards. */
  scores: readonly (number | undefined)[];
  /** Before this match, if it was a rematch. */
  series?: Series;
}

function winnerOf(results: SeatResult[]): number | undefined {
  const seat = results.findIndex(({ outcome }) => outcome === 'won');
  return seat < 0 ? undefined : seat;
}

export function seriesAfter({ wins, draws, first }: Series, results: SeatResult[]): Series {
  const winner = winnerOf(results);
  return {
    wins: wins.map((count, seat) => count + Number(seat === winner)),
    draws: draws + Number(winner === undefined),
    first: 1 - first,
  };
}

export function reportFor(
  seat: number,
  { match, results, scores, series }: Ending,
): ServerEvent<'matchEnded'> {
  const watching = seat === WATCHER || undefined;
  const { outcome, missed } = results[watching ? 0 : seat] as SeatResult;
  return {
    event: 'matchEnded',
    match,
    outcome,
    players: results.map(({ totals }) => totals),
    score: scores[seat] ?? 0,
    missed: watching ? [] : missed,
    winner: winnerOf(results),
    series: series && seriesAfter(series, results),
    watching,
  };
}
