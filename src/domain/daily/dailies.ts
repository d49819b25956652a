import { DAY_MS } from '../../base/clock.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import type { Languages } from '../../words/languages.js';
import { isSameDeck, ownerOf } from '../decks/deck-ids.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

/** Bounds what one user can store by making and deleting decks. */
const MAX_DECKS = 100;

/** A deck's words for the UTC day of `drawnAt`. */
export interface DailyDraw extends Languages {
  drawnAt: number;
  letters: string;
  cards: Card[];
}

interface DailyTry {
  /** That of the draw which it answers. */
  drawnAt: number;
  answeredAt: number;
  attempts: Attempt[];
}

const daysSince = (at: number, now: number) => Math.floor(now / DAY_MS) - Math.floor(at / DAY_MS);
/** Yesterday's is kept for those who play past midnight, and tomorrow's for a clock that is a little behind. */
const isRecent = (at: number, now: number) => Math.abs(daysSince(at, now)) <= 1;

/** A value for each user and deck. Setting one removes the user's others that are no longer recent. */
class RecentByDeck<Value> {
  readonly #values: Table<Value>;
  readonly #decks: Table<[deck: string, at: number][]>;

  constructor(records: Records, kind: string) {
    this.#values = tableIn(records, kind);
    this.#decks = tableIn(records, `${kind}-decks`);
  }

  getAll(users: string[], deck: string): (Value | undefined)[] {
    return this.#values.getAll(users.map((user) => `${user}:${deck}`));
  }

  latest(user: string): [deck: string, at: number] | undefined {
    return this.#decks.get(user)?.at(-1);
  }

  set(user: string, deck: string, value: Value, now: number): void {
    const kept: [string, number][] = [];
    for (const [other, at] of this.#decks.get(user) ?? []) {
      if (isSameDeck(other, deck)) continue;
      if (isRecent(at, now)) kept.push([other, at]);
      else this.#values.set(`${user}:${other}`, undefined);
    }
    if (kept.length >= MAX_DECKS)
      throw new QuizzleError('quota-exceeded', 'too-many-dailies', { most: MAX_DECKS });
    this.#decks.set(user, [...kept, [deck, now]]);
    this.#values.set(`${user}:${deck}`, value);
  }

  forget(user: string): void {
    const decks = this.#decks.get(user);
    for (const [deck] of decks ?? []) this.#values.set(`${user}:${deck}`, undefined);
    if (decks) this.#decks.set(user, undefined);
  }
}

/** The daily challenges: each deck's latest draws, and each user's latest try at each deck. */
export class Dailies implements UserData {
  /** Under the deck's owner, the newest first. */
  readonly #draws: RecentByDeck<DailyDraw[]>;
  readonly #tries: RecentByDeck<DailyTry>;

  constructor(records: Records) {
    this.#draws = new RecentByDeck(records, 'daily-draws');
    this.#tries = new RecentByDeck(records, 'daily-try');
  }

  recentDraws(deck: string, now: number): DailyDraw[] {
    const [draws = []] = this.#draws.getAll([ownerOf(deck)], deck);
    return draws.filter(({ drawnAt }) => isRecent(drawnAt, now));
  }

  todaysDraw(deck: string, now: number): DailyDraw | undefined {
    return this.recentDraws(deck, now).find(({ drawnAt }) => daysSince(drawnAt, now) <= 0);
  }

  /** Of several draws for one day, the first stays. */
  addDraw(deck: string, draw: DailyDraw): void {
    const now = draw.drawnAt;
    if (this.todaysDraw(deck, now)) return;
    this.#draws.set(ownerOf(deck), deck, [draw, ...this.recentDraws(deck, now)], now);
  }

  /** Each user's try at this draw, if they have begun one. */
  triesAt(deck: string, { drawnAt }: DailyDraw, users: string[]): (DailyTry | undefined)[] {
    return this.#tries.getAll(users, deck).map((found) => (found?.drawnAt === drawnAt ? found : undefined));
  }

  /** A try at a later draw has replaced the user's try at this one, which must not be made again. */
  hasMovedOn(user: string, deck: string, { drawnAt }: DailyDraw, now: number): boolean {
    const [latest] = this.#tries.getAll([user], deck);
    return latest !== undefined && latest.drawnAt > drawnAt && isRecent(latest.drawnAt, now);
  }

  saveTry(user: string, deck: string, saved: DailyTry): void {
    this.#tries.set(user, deck, saved, saved.answeredAt);
  }

  /** That of the user's latest answer in a daily challenge, if it was today. */
  todaysDeck(user: string, now: number): string | undefined {
    const [deck, at = 0] = this.#tries.latest(user) ?? [];
    return daysSince(at, now) <= 0 ? deck : undefined;
  }

  forgetUser(user: string): void {
    this.#draws.forget(user);
    this.#tries.forget(user);
  }
}
