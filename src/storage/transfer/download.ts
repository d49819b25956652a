import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { User } from '../../domain/accounts/user.js';
import { OWNER_ONLY, PRIVATE_FOLDER } from '../folder/disk.js';
import { OWN_CERTIFICATE_FILE } from '../folder/file-names.js';
import { openDataFiles } from '../folder/open.js';
import { ReplayFiles } from '../folder/replay-files.js';
import { KEYS } from '../redis/keys.js';
import { type Moved, PIECE, type Progress, withScratch } from './scratch.js';

/** Writes the store, as of one instant, to a new data folder. Nodes may be running. */
export async function download(
  redis: Redis,
  folder: string,
  what: 'users' | 'all',
  progress: Progress,
): Promise<Omit<Moved, 'replays'>> {
  const keys = [KEYS.users, KEYS.registered, ...(what === 'all' ? [KEYS.records] : [])];
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const { records, low } = await openDataFiles(folder, () => {});
  try {
    return await withScratch(redis, keys, async ({ key, run }) => {
      await run(keys.reduce((batch, each) => batch.copy(each, key(each)), redis.multi()));
      const moved = {
        users: await redis.hlen(key(KEYS.users)),
        records: await redis.hlen(key(KEYS.records)),
      };
      const users: User[] = [];
      while (users.length < moved.users) {
        const names = await redis.zrange(
          key(KEYS.registered),
          users.length,
          String(users.length + PIECE - 1),
        );
        for (const json of await redis.hmget(key(KEYS.users), ...names))
          users.push(JSON.parse(json as string));
        progress(users.length, moved.users + moved.records);
      }
      for await (const page of redis.hscanStream(key(KEYS.records), { count: PIECE })) {
        for (let at = 0; at < page.length; at += 2)
          records.apply({ kind: 'record', key: page[at], value: JSON.parse(page[at + 1]) });
        records.flush();
        progress(moved.users + records.count, moved.users + moved.records);
      }
      low.data = { ...low.data, ...JSON.parse((await redis.get(KEYS.header)) ?? '{}'), journal: 0, users };
      await low.write();
      const certificate = await redis.get(KEYS.certificate);
      if (certificate)
        writeFileSync(join(folder, OWN_CERTIFICATE_FILE), certificate, { mode: OWNER_ONLY, flush: true });
      return moved;
    });
  } finally {
    await records.close();
  }
}

/** Adds them to those in the folder, and returns how many. */
export async function downloadReplays(redis: Redis, folder: string): Promise<number> {
  let fault: string | undefined;
  const files = new ReplayFiles(folder, Number.POSITIVE_INFINITY, (message) => {
    fault = message;
  });
  const matches = await redis.lrange(KEYS.replayOrder, 0, -1);
  for (let at = 0; at < matches.length; at += PIECE) {
    const piece = matches.slice(at, at + PIECE);
    for (const [index, json] of (await redis.hmget(KEYS.replays, ...piece)).entries())
      if (json) files.add(piece[index] as string, json);
    await files.flush();
  }
  if (fault) throw new Error(fault);
  return matches.length;
}
