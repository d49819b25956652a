import { beforeAll } from 'vitest';
import type { Client } from 'wordquizzle';
import { commandLine } from '../support/cli.js';
import { cleanUp } from '../support/lifetime.js';
import { adminOf, startWorld } from '../support/world.js';

const HOUR_MS = 3_600_000;

/** One server for a file's tests. The function that it returns lends it to a test, with no users on it. */
export function sharedWorld() {
  let world: Awaited<ReturnType<typeof startWorld>>;
  let admin: Client;
  beforeAll(async () => {
    world = await startWorld();
    admin = await adminOf(world.data);
  });
  return () => {
    cleanUp(async () => {
      for (const { name } of (await admin.request('users')).users)
        await admin.request('deleteUser', { name });
      // Rate limits recover, and whatever guests have left running ends.
      world.clock.advance(HOUR_MS);
    });
    return world;
  };
}

/** ada has a command line; her friend is a client in the test's hands. */
export async function adaAndFriend(world, friend = 'bo') {
  const cli = commandLine({ server: world.address });
  const [bo] = await Promise.all([world.player(friend), cli.register('ada')]);
  await bo.request('addFriend', { name: 'ada' });
  return { world, cli, bo };
}
