import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { User } from '../../domain/accounts/user.js';
import { OWNER_ONLY } from '../folder/disk.js';
import { createFolderAtomically } from '../folder/drafts.js';
import { OWN_CERTIFICATE_FILE } from '../folder/file-names.js';
import { createDataFolder } from '../folder/open.js';
import { ReplayFiles } from '../folder/replay-files.js';
import { parseFormat } from '../redis/format.js';
import { KEYS } from '../redis/keys.js';
import type { Counts, Progress } from './counts.js';
import { BATCH_SIZE, withScratch } from './scratch.js';

/** Writes the store, as of one instant and in the format that it has, to a new data folder. Nodes may be running. */
export function download(
  redis: Redis,
  folder: string,
  what: 'users' | 'all',
  progress: Progress = () => {},
): Promise<Omit<Counts, 'replays'>> {
  const keys = [
    KEYS.format,
    KEYS.header,
    KEYS.users,
    KEYS.registered,
    ...(what === 'all' ? [KEYS.records] : []),
  ];
  return withScratch(redis, keys, async ({ key, run }) => {
    await run(keys.reduce((batch, each) => batch.copy(each, key(each)), redis.multi()));
    const counts = { users: await redis.hlen(key(KEYS.users)), records: await redis.hlen(key(KEYS.records)) };
    const total = counts.users + counts.records;
    await createFolderAtomically(folder, (draft) =>
      createDataFolder(draft, async (records) => {
        const users: User[] = [];
        while (users.length < counts.users) {
          const last = String(users.length + BATCH_SIZE - 1);
          const names = await redis.zrange(key(KEYS.registered), users.length, last);
          for (const json of await redis.hmget(key(KEYS.users), ...names))
            users.push(JSON.parse(json as string));
          progress(users.length, total);
        }
        for await (const page of redis.hscanStream(key(KEYS.records), { count: BATCH_SIZE })) {
          for (let at = 0; at < page.length; at += 2)
            records.apply({ kind: 'record', key: page[at], value: JSON.parse(page[at + 1]) });
          records.flush();
          progress(counts.users + records.count, total);
        }
        const certificate = await redis.get(KEYS.certificate);
        if (certificate)
          writeFileSync(join(draft, OWN_CERTIFICATE_FILE), certificate, { mode: OWNER_ONLY, flush: true });
        const header = JSON.parse((await redis.get(key(KEYS.header))) ?? '{}');
        return { ...header, version: parseFormat(await redis.get(key(KEYS.format))), users };
      }),
    );
    return counts;
  });
}

/** Adds the store's replays to those in the folder, and returns how many. */
export async function downloadReplays(redis: Redis, folder: string): Promise<number> {
  let fault: string | undefined;
  const files = new ReplayFiles(folder, Number.POSITIVE_INFINITY, (message) => {
    fault = message;
  });
  const matches = await redis.lrange(KEYS.replayOrder, 0, -1);
  for (let at = 0; at < matches.length; at += BATCH_SIZE) {
    const batch = matches.slice(at, at + BATCH_SIZE);
    for (const [index, json] of (await redis.hmget(KEYS.replays, ...batch)).entries())
      if (json) files.add(batch[index] as string, json);
    await files.flush();
  }
  if (fault) throw new Error(fault);
  return matches.length;
}
