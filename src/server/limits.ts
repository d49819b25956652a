import { type Clock, HOUR_MS } from '../base/clock.js';
import { QuizzleError, type Reason } from '../protocol/errors.js';
import type { Requester } from './session.js';

/** How long a promised turn waits for its holder, and how far ahead turns are promised. */
const TURN_KEPT_MS = 10 * 60_000;
const LONGEST_QUEUE_MS = HOUR_MS;

/** Allows a burst for each key, and then one more every so often. */
export class RateLimit {
  readonly #clock: Clock;
  readonly #burstMs: number;
  readonly #everyMs: number;
  readonly #refusal: Reason;
  /** When each key will have its whole burst again. */
  readonly #restedAt = new Map<string, number>();

  constructor(clock: Clock, burst: number, everyMs: number, refusal: Reason) {
    this.#clock = clock;
    this.#burstMs = burst * everyMs;
    this.#everyMs = everyMs;
    this.#refusal = refusal;
  }

  /** How many milliseconds it is until that much is allowed. */
  waitFor(key: string, cost = 1): number {
    const now = this.#clock.now();
    return Math.max(0, this.#restedAfter(key, cost, now) - now - this.#burstMs);
  }

  /** Returns whether it was allowed. */
  tryTake(key: string, cost = 1): boolean {
    const now = this.#clock.now();
    const restedAt = this.#restedAfter(key, cost, now);
    const isAllowed = restedAt - now <= this.#burstMs;
    if (!isAllowed) return false;
    this.#restedAt.set(key, restedAt);
    this.spent(key, cost * this.#everyMs);
    return true;
  }

  check(key: string, cost = 1): void {
    if (this.waitFor(key, cost) > 0) throw this.#refusalAfter(this.waitFor(key, cost));
  }

  take(key: string, cost = 1): void {
    if (!this.tryTake(key, cost)) throw this.#refusalAfter(this.waitFor(key, cost));
  }

  /** Takes, or gives back, whatever the limit. */
  charge(key: string, cost: number): void {
    this.#restedAt.set(key, this.#restedAfter(key, cost, this.#clock.now()));
    this.spent(key, cost * this.#everyMs);
  }

  giveBack(key: string): void {
    this.charge(key, -1);
  }

  /**
   * Like `take`, for a key that many people share. One who is refused is promised the next free turn, under their own
   * `name` in `turns`, so that the wait which they are told is true however many others wait.
   */
  async takeInTurn(key: string, name: string, turns: RateLimit): Promise<void> {
    const claim = `${this.#refusal} ${key} ${name}`;
    await Promise.all([this.refresh(key), turns.refresh(claim)]);
    const lapsesInMs = turns.waitFor(claim, 0);
    if (lapsesInMs > TURN_KEPT_MS) throw this.#refusalAfter(lapsesInMs - TURN_KEPT_MS);
    if (lapsesInMs > 0) return turns.charge(claim, -lapsesInMs);
    if (this.tryTake(key)) return;
    const waitMs = this.waitFor(key);
    if (waitMs <= LONGEST_QUEUE_MS) {
      this.charge(key, 1);
      turns.charge(claim, waitMs + TURN_KEPT_MS);
    }
    throw this.#refusalAfter(waitMs);
  }

  forgetRested(): void {
    const now = this.#clock.now();
    for (const [key, restedAt] of this.#restedAt) if (restedAt <= now) this.#restedAt.delete(key);
  }

  /** Where other nodes count too, resolves when their counts for the key are in. */
  refresh(_key: string): void | Promise<void> {}

  protected raiseDebt(key: string, ms: number): void {
    this.#restedAt.set(key, Math.max(this.#restedAt.get(key) ?? 0, this.#clock.now() + ms));
  }

  /** Hears of all that is taken and given back, as the time that it adds to the key's rest. */
  protected spent(_key: string, _ms: number): void {}

  #restedAfter(key: string, cost: number, now: number): number {
    return Math.max(now, this.#restedAt.get(key) ?? 0) + cost * this.#everyMs;
  }

  #refusalAfter(waitMs: number): QuizzleError {
    const seconds = Math.max(1, Math.ceil(waitMs / 1000));
    return new QuizzleError('rate-limited', this.#refusal, { seconds });
  }
}

export type Limits = ReturnType<typeof createLimits>;

/** The limits by address leave room for a school of 1,500 behind one address. docs/promises.md lists them all. */
export function createLimits(
  clock: Clock,
  shared?: (...rate: ConstructorParameters<typeof RateLimit>) => RateLimit,
) {
  const local = (burst: number, everyMs: number, refusal: Reason) =>
    new RateLimit(clock, burst, everyMs, refusal);
  const limit: typeof local = shared ? (...rate) => shared(clock, ...rate) : local;
  return {
    requestsByUser: limit(5000, 2, 'rate-requests'),
    requestsByConnection: local(5000, 2, 'rate-requests'),
    requestsByAddress: limit(20_000, 0.5, 'rate-requests-by-address'),
    // These two count the milliseconds that requests with a `cost` really take, on the event loop and in the store.
    workByUser: limit(10_000, 5, 'rate-requests'),
    workByAddress: limit(3000, 5, 'rate-requests-by-address'),
    // Datagrams are counted apart from requests, since anyone on the way can replay a datagram.
    datagrams: local(200, 10, 'rate-requests'),
    relayedDatagrams: local(5000, 1, 'rate-requests-by-address'),
    registrations: limit(3000, 2000, 'rate-registrations'),
    passwordsByAddress: limit(5000, 50, 'rate-logins'),
    guessesByAddress: limit(1000, 2000, 'rate-guesses-by-address'),
    guessesByPair: limit(10, 60_000, 'rate-guesses-by-name'),
    guessesByConnection: local(5, 60_000, 'rate-guesses-by-connection'),
    guessesByName: limit(50, 60_000, 'rate-guesses-by-name'),
    codesByConnection: local(10, 10_000, 'rate-codes'),
    // This keeps one connection from filling a room by its link.
    joinsByConnection: local(10, 10_000, 'rate-codes'),
    // The turns that `takeInTurn` has promised, each as the time until it lapses.
    turns: limit(0, 1, 'rate-requests'),
    codesByAddress: limit(300, 1000, 'rate-codes-by-address'),
    invitations: limit(20, 5000, 'rate-invitations'),
    befriending: limit(1000, 1000, 'rate-friends'),
  };
}

/** Counts a try at the code of a room or a match, by someone who has no place there yet. */
export function countCode(limits: Limits | undefined, { id, network }: Requester, isRight: boolean): void {
  limits?.codesByConnection.take(String(id));
  // A right code is refused too, or the refusals would tell which are wrong.
  limits?.codesByAddress.check(network);
  if (!isRight) limits?.codesByAddress.take(network);
}
