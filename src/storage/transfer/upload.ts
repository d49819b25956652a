import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChainableCommander, Redis } from 'ioredis';
import { fold } from '../../base/text.js';
import { OWN_CERTIFICATE_FILE, REPLAYS_FOLDER } from '../folder/file-names.js';
import { openDataFiles } from '../folder/open.js';
import { readReplays } from '../folder/replay-files.js';
import { USER } from '../redis/commit-script.js';
import { KEYS, LUA_PRELUDE, STORE_FORMAT } from '../redis/keys.js';
import { leaseTiming } from '../redis/lease.js';
import { rankOf } from '../redis/transactions.js';
import { type Moved, PIECE, type Progress, type Scratch, withScratch } from './scratch.js';

const ACCOUNTS = [KEYS.users, KEYS.records, KEYS.versions, KEYS.ranking, KEYS.registered, KEYS.header];
const REPLAYS = [KEYS.replays, KEYS.replayOrder, KEYS.replayBytes];

/** Arguments: whether users may be replaced; then each key and its successor. Returns what stands in the way, if anything. */
const SWAP_SCRIPT = `${LUA_PRELUDE}
if redis.call('ZCOUNT', KEY.nodes, now() - ${leaseTiming().leaseMs}, '+inf') > 0 then return 'running' end
if ARGV[1] ~= 'true' and redis.call('EXISTS', KEY.users) == 1 then return 'full' end
if #ARGV == 1 then return end
-- A node that is only frozen loses its lease, and matches that were under way are of the old data.
for _, node in ipairs(redis.call('ZRANGE', KEY.nodes, 0, -1)) do
  for _, match in ipairs(redis.call('HKEYS', KEY.owned .. node)) do redis.call('DEL', KEY.match .. match) end
  redis.call('DEL', KEY.owned .. node)
end
redis.call('UNLINK', KEY.nodes, KEY.online, KEY.claims)
for at = 2, #ARGV, 2 do
  redis.call('UNLINK', ARGV[at])
  if redis.call('EXISTS', ARGV[at + 1]) == 1 then
    redis.call('RENAME', ARGV[at + 1], ARGV[at])
    redis.call('PERSIST', ARGV[at])
  end
end
redis.call('SET', KEY.format, '${STORE_FORMAT}')
`;

const OBSTACLES: Record<string, string> = {
  running: 'A node is running on that store. Stop every node first.',
  full: 'That store has users already. To replace them, use `wordquizzle admin restore`.',
};

/** Throws unless the store is idle, and also empty if its users may not be replaced. With `keys`, then swaps those in. */
export async function checkIdle(redis: Redis, mayReplace: boolean, keys: string[] = []): Promise<void> {
  const obstacle = await redis.eval(SWAP_SCRIPT, 0, String(mayReplace), ...keys);
  if (obstacle) throw new Error(OBSTACLES[obstacle as string]);
}

/** Copies a folder, whose lock the caller holds, into the store. It appears there whole or not at all. */
export async function upload(
  redis: Redis,
  folder: string,
  mayReplace: boolean,
  progress: Progress,
): Promise<Moved> {
  await checkIdle(redis, mayReplace);
  const { accounts, records, low } = await openDataFiles(folder, () => {}, { readsEveryRecord: true });
  try {
    records.flush();
    const users = accounts.users();
    const replays = await readReplays(join(folder, REPLAYS_FOLDER));
    const moved = { users: users.length, records: records.count, replays: replays.length };
    // A backup has no replays, and leaves those in the store alone.
    const keys = [...ACCOUNTS, ...(replays.length > 0 ? REPLAYS : [])];
    const version = randomBytes(6).toString('base64url');
    await withScratch(redis, keys, async (scratch) => {
      let done = 0;
      const send = writer(redis, scratch, (count) => {
        done += count;
        progress(done, moved.users + moved.records + moved.replays);
      });
      const { key } = scratch;
      await send(users.entries(), (batch, [at, user]) => {
        const name = fold(user.name);
        batch
          .hset(key(KEYS.users), name, JSON.stringify(user))
          .hset(key(KEYS.versions), USER + name, version);
        batch.zadd(key(KEYS.registered), at, name);
        if (rankOf(user)) batch.zadd(key(KEYS.ranking), rankOf(user), name);
      });
      await send(records.entries(), (batch, [name, value]) =>
        batch.hset(key(KEYS.records), name, JSON.stringify(value)).hset(key(KEYS.versions), name, version),
      );
      await send(replays, (batch, [match, json]) =>
        batch
          .hset(key(KEYS.replays), match, json)
          .rpush(key(KEYS.replayOrder), match)
          .incrby(key(KEYS.replayBytes), Buffer.byteLength(json)),
      );
      await redis.set(key(KEYS.header), JSON.stringify({ ...low.data, users: undefined }));
      await checkIdle(
        redis,
        mayReplace,
        keys.flatMap((each) => [each, key(each)]),
      );
    });
    const certificate = join(folder, OWN_CERTIFICATE_FILE);
    // Players have pinned it. A store that has users keeps the one that they have pinned since.
    if (existsSync(certificate))
      await redis[mayReplace ? 'setnx' : 'set'](KEYS.certificate, readFileSync(certificate));
    return moved;
  } finally {
    await records.close();
  }
}

function writer(redis: Redis, scratch: Scratch, sent: (count: number) => void) {
  return async <Item>(
    items: Iterable<Item>,
    add: (batch: ChainableCommander, item: Item) => void,
  ): Promise<void> => {
    let [batch, count] = [redis.pipeline(), 0];
    const flush = async () => {
      await scratch.run(batch);
      sent(count);
      [batch, count] = [redis.pipeline(), 0];
    };
    for (const item of items) {
      add(batch, item);
      if (++count === PIECE) await flush();
    }
    await flush();
  };
}
