import { fold } from '../../base/text.js';
import type { Place } from '../../server/directory.js';
import { hashToken } from '../../server/tokens.js';
import { KEYS } from '../../storage/redis/keys.js';
import type { Bus } from './bus.js';

/** A queue's terms can hold a whole map. */
export function claimOn({ kind, name }: Place): string {
  return `${kind}:${kind === 'queue' ? hashToken(name) : fold(name)}`;
}

/** Which node's lobby has each place. A claim counts for as long as its node's lease. */
export class Claims {
  readonly #bus: Bus;
  readonly #isInUse: (place: Place) => boolean;
  /** Ours, by claim. */
  readonly #held = new Map<string, Place>();

  constructor(bus: Bus, isInUse: (place: Place) => boolean) {
    this.#bus = bus;
    this.#isInUse = isInUse;
  }

  holds(place: Place): boolean {
    return this.#held.has(claimOn(place));
  }

  /** Empty if nobody has it. */
  async ownerOf(place: Place): Promise<string> {
    return this.holds(place) ? this.#bus.id : this.#bus.ask('owner', claimOn(place));
  }

  /** Takes it unless another node has. Returns the owner. */
  async acquire(place: Place): Promise<string> {
    const owner = this.holds(place) ? this.#bus.id : await this.#bus.ask<string>('acquire', claimOn(place));
    if (owner === this.#bus.id) this.take(place);
    return owner;
  }

  /** Whoever has it. */
  take(place: Place): void {
    const claim = claimOn(place);
    if (!this.#held.has(claim)) this.#bus.write('HSET', KEYS.claims, claim, this.#bus.id);
    this.#held.set(claim, place);
  }

  release(place: Place): void {
    const claim = claimOn(place);
    if (this.#held.delete(claim)) this.#bus.write('release', claim);
  }

  releaseUnused(): void {
    for (const place of this.#held.values()) if (!this.#isInUse(place)) this.release(place);
  }

  /** For a new lease. Returns what is still in use. */
  renew(): string[] {
    for (const [claim, place] of this.#held)
      if (place.kind !== 'code' || !this.#isInUse(place)) this.#held.delete(claim);
    return [...this.#held.keys()];
  }

  /** They count for nothing, but would take up room for good. */
  async releaseDead(): Promise<void> {
    let cursor = '0';
    do cursor = await this.#bus.ask<string>('releaseDead', cursor).catch(() => '0');
    while (cursor !== '0');
  }
}
