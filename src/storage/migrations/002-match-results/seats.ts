import { fold } from '../../../base/text.js';
import { type Attempt, addUpTo, type Outcome, type Totals } from './format-1.js';

/** What one user's own records say of a match. */
export interface Evidence {
  user: string;
  outcome: Outcome;
  attempts: Attempt[];
}

/** Only these were played in rooms, where a user could take a nickname, even another user's name. */
const ROOM_MODES = ['snake', 'tanks'];

/**
 * Gives each user a seat, the surest first. Answers that add up to a seat's totals count most, then the name, and then
 * whether the points suit the outcome, which they need not: a player who leaves loses with any points.
 */
export function assignSeats<User extends Evidence>(
  mode: string,
  players: Totals[],
  users: User[],
): (User | undefined)[] {
  const mostPoints = Math.max(...players.map(([, points]) => points));
  const likelihood = ({ user, outcome, attempts }: User, totals: Totals) =>
    8 * Number(ROOM_MODES.includes(mode) && addUpTo(attempts, totals)) +
    4 * Number(fold(totals[0]) === fold(user)) +
    (outcome === 'lost' ? Number(totals[1] < mostPoints) : 2 * Number(totals[1] === mostPoints));
  const pairs = users
    .flatMap((user) => players.map((totals, seat) => ({ user, seat, weight: likelihood(user, totals) })))
    .sort((a, b) => b.weight - a.weight);
  const seats: (User | undefined)[] = players.map(() => undefined);
  for (const { user, seat } of pairs) if (!seats[seat] && !seats.includes(user)) seats[seat] = user;
  return seats;
}

/** A guest, a bot and a deleted user left no outcome of their own, so theirs follows from the others' and the points. */
export function outcomesOf(players: Totals[], seats: (Evidence | undefined)[]): Outcome[] {
  const pointsOf = (seat: number) => players[seat]?.[1] ?? 0;
  const hasWinner = seats.some((user) => user?.outcome === 'won');
  const drawn = seats.findIndex((user) => user?.outcome === 'draw');
  const unknown = seats.flatMap((user, seat) => (user ? [] : pointsOf(seat)));
  const best = drawn >= 0 ? pointsOf(drawn) : Math.max(...unknown);
  const isShared = drawn >= 0 || unknown.filter((points) => points === best).length > 1;
  return seats.map(
    (user, seat) =>
      user?.outcome ?? (hasWinner || pointsOf(seat) !== best ? 'lost' : isShared ? 'draw' : 'won'),
  );
}
