import { beforeAll, beforeEach } from 'vitest';
import { adminOf, startWorld } from './world.js';

/**
 * One server for all of a file's tests, which is far cheaper than one each. Every test finds it without users, and
 * without rate limits; its clock runs on from the test before. Returns the way to get it.
 */
export function sharedWorld(start = startWorld) {
  let world: Awaited<ReturnType<typeof startWorld>>;
  let admin: Awaited<ReturnType<typeof adminOf>>;
  beforeAll(async () => {
    world = await start({ rateLimits: false });
    admin = await adminOf(world.data);
  });
  beforeEach(async () => {
    // Pupils go with their teacher.
    for (const { name } of (await admin.request('users')).users)
      await admin.request('deleteUser', { name }).catch((error) => {
        if (error.code !== 'unknown-user') throw error;
      });
  });
  return () => world;
}
