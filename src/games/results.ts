import type { EndReason, Outcome, PlayerResult, Verdict } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';

export interface SeatResult extends Omit<PlayerResult, 'name'> {
  outcome: Outcome;
  attempts: readonly Attempt[];
  /** The words that were theirs to answer, and that closed without an attempt. */
  unreached: readonly string[];
  /** The seat does not appear in the stored result, as its player was removed or never played. */
  isOmitted?: boolean;
}

export interface GameResult {
  reason: EndReason;
  seats: SeatResult[];
  /** The seats that left before the end. */
  resigned: number[];
}

interface Standing extends Partial<Pick<SeatResult, 'attempts' | 'unreached' | 'isOmitted'>> {
  points: number;
  canWin: boolean;
}

/** Of those who can win, whoever has the most points does. Several with the most draw. */
export function resultsOf(standings: readonly Standing[]): SeatResult[] {
  const contenders = standings.filter(({ canWin }) => canWin);
  const most = Math.max(...contenders.map(({ points }) => points));
  const isShared = contenders.filter(({ points }) => points === most).length > 1;
  return standings.map(({ points, canWin, attempts = [], unreached = [], isOmitted }) => {
    const count = (wanted: Verdict) => attempts.filter(({ verdict }) => verdict === wanted).length;
    return {
      points,
      right: count('right'),
      wrong: count('wrong'),
      unanswered: count('skipped') + unreached.length,
      outcome: !canWin || points < most ? 'lost' : isShared ? 'draw' : 'won',
      attempts,
      unreached,
      isOmitted,
    };
  });
}

/** Sorts by wins if they are counted, then by points, then by `keyOf`. Those who are level share a place. */
export function withPlaces<Player extends { points: number; wins?: number }>(
  players: readonly Player[],
  keyOf: (player: Player) => string,
): (Player & { place: number })[] {
  const lead = (a: Player, b: Player) => (a.wins ?? 0) - (b.wins ?? 0) || a.points - b.points;
  const sorted = players
    .map((player) => ({ player, key: keyOf(player) }))
    .sort((a, b) => lead(b.player, a.player) || (a.key < b.key ? -1 : 1));
  let place = 0;
  return sorted.map(({ player }, at) => {
    const ahead = sorted[at - 1];
    if (!ahead || lead(ahead.player, player) > 0) place = at + 1;
    return { ...player, place };
  });
}
