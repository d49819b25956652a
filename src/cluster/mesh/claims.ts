import { fold } from '../../base/text.js';
import type { RoutingKey } from '../../server/node-locator.js';
import { hashToken } from '../../server/tokens.js';
import { KEYS } from '../../storage/redis/keys.js';
import type { Bus } from './bus.js';

/** A routing key as the store holds it. A queue's is hashed, since its settings can hold a whole map. */
export function claimOn({ kind, name }: RoutingKey): string {
  return `${kind}:${kind === 'queue' ? hashToken(name) : fold(name)}`;
}

/** Which node's lobby has each key. A claim counts for as long as its node's lease. */
export class Claims {
  readonly #bus: Bus;
  readonly #isInUse: (key: RoutingKey) => boolean;
  /** The keys that this node has claimed, by their claims. */
  readonly #held = new Map<string, RoutingKey>();

  constructor(bus: Bus, isInUse: (key: RoutingKey) => boolean) {
    this.#bus = bus;
    this.#isInUse = isInUse;
  }

  holds(key: RoutingKey): boolean {
    return this.#held.has(claimOn(key));
  }

  /** The id of the node that has claimed the key, or an empty one. */
  async ownerOf(key: RoutingKey): Promise<string> {
    return this.holds(key) ? this.#bus.id : this.#bus.ask('owner', claimOn(key));
  }

  /** Claims the key unless another node has, and returns its owner. */
  async acquire(key: RoutingKey): Promise<string> {
    const owner = this.holds(key) ? this.#bus.id : await this.#bus.ask<string>('acquire', claimOn(key));
    if (owner === this.#bus.id) this.take(key);
    return owner;
  }

  /** Claims the key, even if another node has. */
  take(key: RoutingKey): void {
    const claim = claimOn(key);
    if (!this.#held.has(claim)) this.#bus.write('HSET', KEYS.claims, claim, this.#bus.id);
    this.#held.set(claim, key);
  }

  release(key: RoutingKey): void {
    const claim = claimOn(key);
    if (this.#held.delete(claim)) this.#bus.write('release', claim);
  }

  releaseUnused(): void {
    for (const key of this.#held.values()) if (!this.#isInUse(key)) this.release(key);
  }

  /** Returns the claims to make again under a new lease: the codes that are still in use. Forgets the rest. */
  renew(): string[] {
    for (const [claim, key] of this.#held)
      if (key.kind !== 'code' || !this.#isInUse(key)) this.#held.delete(claim);
    return [...this.#held.keys()];
  }

  /** Deletes the claims of dead nodes, which count for nothing but would stay in the store for good. */
  async releaseDead(): Promise<void> {
    let cursor = '0';
    do cursor = await this.#bus.ask<string>('releaseDead', cursor).catch(() => '0');
    while (cursor !== '0');
  }
}
