import type { PastMatch, PlayerResult, Report } from '../protocol/messages.js';

// How a report, or an item of the history, reads for whoever asked for it. It needs no live model.

/** `other-won` is a spectator's headline, and `place` that of a quiz. */
export type Headline =
  | { id: 'won' | 'lost' | 'draw' | 'interrupted' }
  | { id: 'other-won'; name: string }
  | { id: 'place'; place: number; of: number };

export type ResultRow = PlayerResult & { seat: number; isYou: boolean; isWinner: boolean; hasLeft: boolean };

type Result = Pick<Report, 'outcome' | 'reason' | 'players' | 'seat' | 'winner' | 'place' | 'of'>;

export function headlineOf(result: Result): Headline {
  const { reason, outcome, seat, place, of } = result;
  if (reason === 'interrupted') return { id: reason };
  if (place !== undefined && of !== undefined) return { id: 'place', place, of };
  if (seat !== undefined) return { id: outcome };
  const winner = rowsOf(result).find(({ isWinner }) => isWinner);
  return winner ? { id: 'other-won', name: winner.name } : { id: 'draw' };
}

/** The winner first, and then by points. An interrupted match has no winner, however it stood. */
export function rowsOf(result: Pick<Report, 'players'> & Partial<Report>): ResultRow[] {
  return result.players
    .map((player, seat) => ({
      ...player,
      seat,
      isYou: seat === result.seat,
      isWinner: seat === result.winner && result.reason !== 'interrupted',
      hasLeft: result.resigned?.includes(seat) === true,
    }))
    .sort((a, b) => Number(b.isWinner) - Number(a.isWinner) || b.points - a.points);
}

/** Your result, and your rivals' with the best first. */
export function sidesOf(result: PastMatch | Report): { you: ResultRow | undefined; rivals: ResultRow[] } {
  const rows = rowsOf(result);
  return { you: rows.find(({ isYou }) => isYou), rivals: rows.filter(({ isYou }) => !isYou) };
}
