import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ChainableCommander, Redis } from 'ioredis';
import { fold } from '../../base/text.js';
import type { BuiltInDecks } from '../../domain/decks/decks.js';
import { copyStore } from '../folder/backup.js';
import { withDraft } from '../folder/drafts.js';
import { REPLAYS_FOLDER } from '../folder/file-names.js';
import { type DataFiles, openDataFiles } from '../folder/open.js';
import { readReplays } from '../folder/replay-files.js';
import { FORMAT } from '../format.js';
import { upgradeFolder } from '../migrations/upgrade-folder.js';
import { USER } from '../redis/commit-script.js';
import { FORMAT_LUA } from '../redis/format.js';
import { KEYS } from '../redis/keys.js';
import { rankOf } from '../redis/transactions.js';
import type { Counts, Progress } from './counts.js';
import { BATCH_SIZE, withScratch } from './scratch.js';

const DATA_KEYS = [KEYS.users, KEYS.records, KEYS.versions, KEYS.ranking, KEYS.registered, KEYS.header];
const REPLAY_KEYS = [KEYS.replays, KEYS.replayOrder, KEYS.replayBytes];

/** Each of the store's keys, with the scratch key that is to replace it. */
export type Replacements = [key: string, scratch: string][];

/** For the script that ends an upload: `swapIn` takes the `Replacements`. */
export const SWAP_LUA = `${FORMAT_LUA}
local function swapIn(replacements)
  for _, pair in ipairs(replacements) do
    redis.call('UNLINK', pair[1])
    if redis.call('EXISTS', pair[2]) == 1 then
      redis.call('RENAME', pair[2], pair[1])
      redis.call('PERSIST', pair[1])
    end
  end
  fenceOutFormat1()
  redis.call('SET', KEY.format, ${FORMAT})
end
`;

/** Copies a folder, whose lock the caller holds, to scratch keys in the current format. `commit` swaps them in. */
export function upload(
  redis: Redis,
  folder: string,
  builtInDecks: BuiltInDecks,
  commit: (replacements: Replacements) => Promise<void>,
  progress: Progress = () => {},
): Promise<Counts> {
  return withCurrentFormat(folder, builtInDecks, async ({ accounts, records, low }) => {
    records.flush();
    const users = accounts.users();
    const replays = await readReplays(join(folder, REPLAYS_FOLDER));
    const counts = { users: users.length, records: records.count, replays: replays.length };
    // A backup has no replays, and leaves those in the store alone.
    const keys = [...DATA_KEYS, ...(replays.length > 0 ? REPLAY_KEYS : [])];
    const version = randomBytes(6).toString('base64url');
    await withScratch(redis, keys, async ({ key, run }) => {
      let done = 0;
      const send = async <Item>(
        items: Iterable<Item>,
        add: (batch: ChainableCommander, item: Item) => void,
      ) => {
        let batch = redis.pipeline();
        for (const item of items) {
          add(batch, item);
          if (++done % BATCH_SIZE > 0) continue;
          await run(batch);
          progress(done, counts.users + counts.records + counts.replays);
          batch = redis.pipeline();
        }
        await run(batch);
      };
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
      await run(redis.pipeline().set(key(KEYS.header), JSON.stringify({ ...low.data, users: undefined })));
      await commit(keys.map((each) => [each, key(each)]));
    });
    return counts;
  });
}

/** Opens the folder, or an upgraded copy if it has an older format: an upload leaves its source as it was. */
async function withCurrentFormat<Result>(
  folder: string,
  builtInDecks: BuiltInDecks,
  work: (files: DataFiles) => Promise<Result>,
): Promise<Result> {
  const files = await openDataFiles(folder, () => {}, { readsEveryRecord: true });
  const { version } = files.low.data;
  if (version === FORMAT) return work(files).finally(() => files.records.close());
  await files.records.close();
  return withDraft(tmpdir(), async (copy) => {
    await copyStore(folder, copy);
    await upgradeFolder(copy, version, builtInDecks, () => {});
    return withCurrentFormat(copy, builtInDecks, work);
  });
}
