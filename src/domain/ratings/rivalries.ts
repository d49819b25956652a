import { fold } from '../../base/text.js';
import { DAILY_POINTS } from '../../protocol/ratings.js';
import { type IndexPage, OrderedIndex } from '../ordered-index.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

const FORGOTTEN_AT_ONCE = 50;

type Both = [own: number, rival: number];

/** All that two users have done against each other, from the side of one. */
export interface Rivalry {
  wins: Both;
  draws: number;
  /** A duel between them has moved their ratings. */
  hasRated: boolean;
  /** The day of their latest points, counted from 1970, and what each has taken on it. */
  day: number;
  taken: Both;
  /** When they first met, which is their place in each other's index. */
  since: number;
}

/** It is stored from the side of the name that sorts first. */
type StoredRivalry = [
  ...wins: Both,
  draws: number,
  hasRated: 0 | 1,
  day: number,
  ...taken: Both,
  since: number,
];

export function newRivalry(since: number): Rivalry {
  return { wins: [0, 0], draws: 0, hasRated: false, day: 0, taken: [0, 0], since };
}

export function isAtLimit(rivalry: Rivalry | undefined, day: number): boolean {
  return rivalry?.day === day && Math.max(...rivalry.taken) >= DAILY_POINTS;
}

/** One record for each pair of users who have played, and for each user an index of their rivals. */
export class Rivalries implements UserData {
  readonly #pairs: Table<StoredRivalry>;
  readonly #indexes: Table<IndexPage>;

  constructor(records: Records) {
    this.#pairs = tableIn(records, 'rivalry');
    this.#indexes = tableIn(records, 'rivals');
  }

  /** In the order of `rivals`. */
  of(user: string, rivals: string[]): (Rivalry | undefined)[] {
    return this.#pairs.getAll(rivals.map((rival) => keyOf(user, rival))).map((stored, at) => {
      if (!stored) return undefined;
      const [first, second, draws, hasRated, day, takenByFirst, takenBySecond, since] = stored;
      const rivalry: Rivalry = {
        draws,
        hasRated: hasRated === 1,
        day,
        since,
        wins: [first, second],
        taken: [takenByFirst, takenBySecond],
      };
      return turnedFor(user, rivals[at] as string, rivalry);
    });
  }

  save(user: string, rival: string, rivalry: Rivalry): void {
    const key = keyOf(user, rival);
    const { wins, draws, hasRated, day, taken, since } = turnedFor(user, rival, rivalry);
    if (!this.#pairs.get(key)) {
      this.#indexOf(user).add(since, fold(rival));
      this.#indexOf(rival).add(since, fold(user));
    }
    this.#pairs.set(key, [...wins, draws, hasRated ? 1 : 0, day, ...taken, since]);
  }

  forgetPart(user: string): boolean {
    const index = this.#indexOf(user);
    const { size } = index;
    if (size <= FORGOTTEN_AT_ONCE) return false;
    this.#forget(user, index.highest(FORGOTTEN_AT_ONCE));
    return index.size < size;
  }

  forgetUser(user: string): void {
    this.#forget(user, this.#indexOf(user).highest());
  }

  #forget(user: string, rivals: string[]): void {
    for (const [at, rivalry] of this.of(user, rivals).entries()) {
      const [rival, { since }] = [rivals[at] as string, rivalry as Rivalry];
      this.#pairs.set(keyOf(user, rival), undefined);
      this.#indexOf(user).remove(since, rival);
      this.#indexOf(rival).remove(since, fold(user));
    }
  }

  #indexOf(user: string): OrderedIndex {
    return new OrderedIndex(this.#indexes, user);
  }
}

/** No name holds a space. */
function keyOf(user: string, rival: string): string {
  return fold(user) < fold(rival) ? `${user} ${rival}` : `${rival} ${user}`;
}

/** Turns a rivalry from the stored side to the user's, or back. */
function turnedFor(user: string, rival: string, rivalry: Rivalry): Rivalry {
  if (fold(user) < fold(rival)) return rivalry;
  const { wins, taken } = rivalry;
  return { ...rivalry, wins: [wins[1], wins[0]], taken: [taken[1], taken[0]] };
}
