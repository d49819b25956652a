import { DAY_MS } from '../../base/clock.js';
import { fold } from '../../base/text.js';
import { ESTABLISHED_RIVALS } from '../../protocol/ratings.js';
import { type IndexPage, OrderedIndex } from '../ordered-index.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { NEW_SKILL, type Skill } from './skill.js';

/** What a user's rated duels have come to. */
export interface PlayerRating {
  skill: Skill;
  /** The week of their latest points, and their points in it. */
  week: number;
  weekPoints: number;
  /** When they played their first, which is their place in the roster. */
  since: number;
}

type StoredRating = [
  rating: number,
  deviation: number,
  volatility: number,
  rivals: number,
  days: number,
  lastDay: number,
  week: number,
  weekPoints: number,
  since: number,
];

/** Days begin at midnight UTC, so that two players in different time zones share theirs. */
export function dayOf(date: number): number {
  return Math.floor(date / DAY_MS);
}

/** Weeks begin on Monday, and day 0 was a Thursday. */
export function weekOf(date: number): number {
  return Math.floor((dayOf(date) + 3) / 7);
}

export function newRating(since: number): PlayerRating {
  return { skill: NEW_SKILL, week: -1, weekPoints: 0, since };
}

export function isProvisional({ rivals }: Skill): boolean {
  return rivals < ESTABLISHED_RIVALS;
}

/**
 * Each user's rating, and a roster of those who have one. The roster is not kept in the order of any table: that would
 * make every duel rewrite the same few pages, on which a cluster's nodes would collide.
 */
export class Ratings implements UserData {
  readonly roster: OrderedIndex;
  readonly #ratings: Table<StoredRating>;

  constructor(records: Records) {
    this.#ratings = tableIn(records, 'rating');
    this.roster = new OrderedIndex(tableIn<IndexPage>(records, 'roster'), 'rated');
  }

  /** In the order of `users`. */
  of(users: string[]): (PlayerRating | undefined)[] {
    return this.#ratings.getAll(users).map((stored) => {
      if (!stored) return undefined;
      const [rating, deviation, volatility, rivals, days, lastDay, week, weekPoints, since] = stored;
      return { skill: { rating, deviation, volatility, rivals, days, lastDay }, week, weekPoints, since };
    });
  }

  save(user: string, { skill, week, weekPoints, since }: PlayerRating): void {
    const { rating, deviation, volatility, rivals, days, lastDay } = skill;
    if (!this.#ratings.get(user)) this.roster.add(since, fold(user));
    this.#ratings.set(user, [rating, deviation, volatility, rivals, days, lastDay, week, weekPoints, since]);
  }

  forgetUser(user: string): void {
    const [rating] = this.of([user]);
    if (!rating) return;
    this.roster.remove(rating.since, fold(user));
    this.#ratings.set(user, undefined);
  }
}
