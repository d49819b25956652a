import type { Redis } from 'ioredis';
import type { Log } from '../base/failure.js';
import type { Registration } from '../protocol/registration.js';
import { KEYS } from '../storage/redis/keys.js';
import type { Bus } from './mesh/bus.js';

/**
 * The nodes must agree on who may register, so they all ask the store. A node that is given the setting changes it for
 * all. One that is not leaves it alone, so that a forgotten option opens nothing.
 */
export async function shareRegistration(
  redis: Redis,
  bus: Bus,
  given: Registration | undefined,
  log: Log,
): Promise<() => Promise<Registration>> {
  const stored = (await redis.get(KEYS.registration)) as Registration | null;
  const event = 'registration';
  if (given) await redis.set(KEYS.registration, given);
  if (given && stored && given !== stored)
    log(`Registration was "${stored}", and is now "${given}" at every node.`, { event });
  else if (!given && stored && stored !== 'open')
    log(`Registration is "${stored}", as the store has it. --registration changes that.`, {
      level: 'info',
      event,
    });
  const atStart = given ?? stored ?? 'open';
  return async () => (await bus.ask<Registration | null>('GET', KEYS.registration)) || atStart;
}
