import { randomUUID } from 'node:crypto';
import type { ChainableCommander, Redis } from 'ioredis';

/** How many users or records go in one round trip. */
export const BATCH_SIZE = 1000;
/** Scratch keys expire, in case the process is killed before it can remove them. */
const KEPT_SECONDS = 86_400;

export interface Scratch {
  /** The scratch key for one of the store's keys. */
  key(key: string): string;
  /** Throws if any of the commands fails. */
  run(batch: ChainableCommander): Promise<void>;
}

/** Lends a temporary twin of some of the store's keys, which are removed afterwards. */
export async function withScratch<Result>(
  redis: Redis,
  keys: string[],
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const id = randomUUID();
  const key = (each: string) => `${each}:scratch:${id}`;
  const run = async (batch: ChainableCommander) => {
    for (const each of keys) batch.expire(key(each), KEPT_SECONDS);
    for (const [error] of (await batch.exec()) ?? []) if (error) throw error;
  };
  try {
    return await work({ key, run });
  } finally {
    await redis.unlink(keys.map(key)).catch(() => {});
  }
}
