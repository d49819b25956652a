import type { Clock } from '../base/clock.js';
import { createLimits, type Limits, RateLimit } from '../server/limits.js';
import type { Bus } from './mesh/bus.js';

/** A node reports a key's use to the store only from this much on, which is 50 of a user's requests within one sweep. */
const LEAST_REPORTED_MS = 100;

/** A rate limit that each node applies at once, by a count in the store to which all nodes add. */
class SharedLimit extends RateLimit {
  name = '';
  readonly #bus: Bus;
  readonly #unreported = new Map<string, number>();

  constructor(bus: Bus, ...rate: ConstructorParameters<typeof RateLimit>) {
    super(...rate);
    this.#bus = bus;
  }

  override async refresh(key: string): Promise<void> {
    const ms = Math.round(this.#unreported.get(key) ?? 0);
    this.#unreported.delete(key);
    this.raiseDebt(key, await this.#bus.ask<number>('spend', `${this.name}:${key}`, ms));
  }

  override forgetRested(): void {
    super.forgetRested();
    this.#unreported.clear();
  }

  protected override spent(key: string, ms: number): void {
    const unreported = (this.#unreported.get(key) ?? 0) + ms;
    this.#unreported.set(key, unreported);
    // Without the store, this node's own count still holds.
    if (Math.abs(unreported) >= LEAST_REPORTED_MS) this.refresh(key).catch(() => {});
  }
}

export function sharedLimits(clock: Clock, bus: Bus): Limits {
  const limits = createLimits(clock, (...rate) => new SharedLimit(bus, ...rate));
  for (const [name, limit] of Object.entries(limits)) if (limit instanceof SharedLimit) limit.name = name;
  return limits;
}
