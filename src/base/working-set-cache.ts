import { LRUCache } from 'lru-cache';

/** An entry that is set again this soon after its eviction was still in use. */
const WANTED_AGAIN = { ttl: 120_000, maxSize: 20_000, sizeCalculation: () => 1 };
const UNUSED_MS = 600_000;
const PURGE_MS = 60_000;

export interface CacheSizes<Value> {
  /** The room for entries that may never be wanted again. */
  usualSize: number;
  /** The further room, for as long as more than `usualSize` is in use. */
  mostSize: number;
  sizeOf(value: Value, key: string): number;
}

/**
 * An LRU cache that is small unless that would have it load the same entries over and over. One large cache would fill
 * up on any server that runs long enough, however few use it at a time.
 */
export class WorkingSetCache<Value extends object | string> {
  readonly #usual: LRUCache<string, Value>;
  readonly #evicted = new LRUCache<string, true>(WANTED_AGAIN);
  readonly #inUse: LRUCache<string, Value>;
  #purgeAt = 0;

  constructor({ usualSize, mostSize, sizeOf }: CacheSizes<Value>) {
    this.#usual = new LRUCache({
      maxSize: usualSize,
      sizeCalculation: (value, key) => Math.min(usualSize, sizeOf(value, key)),
      dispose: (_value, key, reason) => reason === 'evict' && this.#evicted.set(key, true),
    });
    this.#inUse = new LRUCache({
      maxSize: mostSize,
      sizeCalculation: (value, key) => Math.min(mostSize, sizeOf(value, key)),
      ttl: UNUSED_MS,
      updateAgeOnGet: true,
    });
  }

  get(key: string): Value | undefined {
    return this.#usual.get(key) ?? this.#inUse.get(key);
  }

  /** Set a value again when its size has changed. */
  set(key: string, value: Value): void {
    const isInUse = this.#inUse.delete(key) || this.#evicted.has(key);
    // An LRUCache works out a size only for a value that is new to it.
    this.#usual.delete(key);
    (isInUse ? this.#inUse : this.#usual).set(key, value);
    if (this.#inUse.size === 0 || performance.now() < this.#purgeAt) return;
    this.#purgeAt = performance.now() + PURGE_MS;
    this.#inUse.purgeStale();
  }

  delete(key: string): void {
    this.#usual.delete(key);
    this.#inUse.delete(key);
  }
}
