import { existsSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { loadBuiltInDecks } from '../built-in-decks.js';
import { finishRestore } from '../folder/backup.js';
import { timestamp } from '../folder/disk.js';
import { keepDraft, withDraft } from '../folder/drafts.js';
import { OWN_CERTIFICATE_FILE, REPLAYS_FOLDER, USERS_FILE } from '../folder/file-names.js';
import { claimFolder } from '../folder/locks.js';
import { restoreFolder, withStagedBackup } from '../folder/repair.js';
import type { StoreAddress } from '../redis/address.js';
import { checkStore, withStore } from '../redis/connection.js';
import { leaseTiming } from '../redis/lease.js';
import type { Counts, Progress } from './counts.js';
import { download, downloadReplays } from './download.js';
import { type Replacements, SWAP_LUA, upload } from './upload.js';

// The admin commands that copy a whole store. None changes what it reads from.

export interface TransferOptions extends StoreAddress {
  /** The data folder. */
  data: string;
  progress: Progress;
}

/** How long the last step is tried again if the connection breaks. */
const SWAP_RETRIES = { most: 50, pauseMs: 200 };

/**
 * Arguments: whether users may be replaced; any `Replacements`, as JSON; any certificate. Returns what stands in the
 * way, if anything. It can be sent again: a swap uses up the scratch keys, of which the header's always exists.
 */
const REPLACE_SCRIPT = `${SWAP_LUA}
local replacements = cjson.decode(ARGV[2])
for _, pair in ipairs(replacements) do
  if pair[1] == KEY.header and redis.call('EXISTS', pair[2]) == 0 then return end
end
if isAnyNodeRunning(${leaseTiming().leaseMs}) then return 'A node is running on that store. Stop every node first.' end
if ARGV[1] ~= 'true' and redis.call('EXISTS', KEY.users) == 1 then
  return 'That store has users already. To replace them, use \`wordquizzle admin restore\`.'
end
if #replacements == 0 then return end
swapIn(replacements)
-- Players have pinned the folder's certificate. A store that has users keeps the one that they have pinned since.
if ARGV[3] ~= '' then redis.call(ARGV[1] == 'true' and 'SETNX' or 'SET', KEY.certificate, ARGV[3]) end
-- A node that is only frozen loses its lease, and matches that were under way are of the old data.
for _, node in ipairs(redis.call('ZRANGE', KEY.leases, 0, -1)) do
  for _, match in ipairs(redis.call('HKEYS', KEY.owned .. node)) do redis.call('DEL', KEY.match .. match) end
  redis.call('DEL', KEY.owned .. node)
end
redis.call('UNLINK', KEY.leases, KEY.online, KEY.claims)
`;

export function migrateToStore(options: TransferOptions): Promise<Counts> {
  const { data, progress } = options;
  if (!existsSync(join(data, USERS_FILE)))
    throw new Error(`${data} has no ${USERS_FILE}. Name the data folder with --data.`);
  return withStore(options, async (redis) => {
    await checkStore(redis, options);
    const release = claimFolder(data);
    try {
      finishRestore(data);
      await replaceIfIdle(redis, false);
      return await fillStore(redis, data, false, progress);
    } finally {
      release();
    }
  });
}

/** What the folder held is kept inside it, as by a restore. */
export function migrateToFolder(options: TransferOptions): Promise<Counts & { replaced?: string }> {
  const { data, progress } = options;
  const hadUsers = existsSync(join(data, USERS_FILE));
  return withStore(options, async (redis) => {
    await replaceIfIdle(redis, true);
    claimFolder(data)();
    return withDraft(data, async (incoming) => {
      const counts = await download(redis, incoming, 'all', progress);
      if (counts.users === 0) throw new Error('That store has no users, so the folder is left as it is.');
      const { replaced } = await restoreFolder(incoming, data);
      if (replaced && !hadUsers) rmSync(replaced, { recursive: true, force: true });
      const replays = await downloadReplays(redis, join(data, REPLAYS_FOLDER));
      return { ...counts, replays, replaced: hadUsers ? replaced : undefined };
    });
  });
}

/** Writes a new data folder. */
export async function backUp(options: TransferOptions, what: 'users' | 'all', folder: string): Promise<void> {
  await withStore(options, (redis) => download(redis, folder, what, options.progress));
}

/** What the store held is kept in the data folder. */
export function restore(
  options: TransferOptions,
  backup: string,
): Promise<{ users: number; replaced: string }> {
  const { data, progress } = options;
  return withStore(options, async (redis) => {
    await checkStore(redis, options);
    await replaceIfIdle(redis, true);
    const replaced = resolve(data, `before-restore-${timestamp()}`);
    // The copy stays a draft until the last step, so that a restore which stops before that leaves none.
    return withStagedBackup(backup, data, (staged) =>
      withDraft(data, async (former) => {
        await download(redis, former, 'all', progress);
        const keepFormer = () => keepDraft(former, replaced);
        const { users } = await fillStore(redis, join(data, staged), true, progress, keepFormer);
        return { users, replaced };
      }),
    );
  });
}

/** Checks a store by reading a copy of it as a server would. */
export function check(options: TransferOptions): Promise<{ users: number; records: number }> {
  return withDraft(tmpdir(), (copy) =>
    withStore(options, async (redis) => {
      await checkStore(redis, options);
      const counts = await download(redis, copy, 'all', options.progress);
      // Without its seal, every user is checked.
      return withStagedBackup(join(copy, USERS_FILE), copy, async () => counts);
    }),
  );
}

/** The folder's data appear in the store whole or not at all. */
async function fillStore(
  redis: Redis,
  folder: string,
  mayReplace: boolean,
  progress: Progress,
  beforeSwap?: () => Promise<void>,
): Promise<Counts> {
  const builtInDecks = await loadBuiltInDecks({ translates: false }, () => {});
  const path = join(folder, OWN_CERTIFICATE_FILE);
  const certificate = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const commit = async (keys: Replacements) => {
    await beforeSwap?.();
    await replaceIfIdle(redis, mayReplace, keys, certificate);
  };
  return upload(redis, folder, builtInDecks, commit, progress);
}

/** Throws unless the store is idle, and also empty if its users may not be replaced. Without `keys` it only checks. */
async function replaceIfIdle(
  redis: Redis,
  mayReplace: boolean,
  keys: Replacements = [],
  certificate = '',
): Promise<void> {
  const send = (retries: number): Promise<unknown> =>
    redis
      .eval(REPLACE_SCRIPT, 0, String(mayReplace), JSON.stringify(keys), certificate)
      .catch(async (error) => {
        if (keys.length === 0 || (error.name === 'ReplyError' && retries === 0)) throw error;
        if (retries === SWAP_RETRIES.most)
          throw new Error(
            'The store was lost during the last step, so it has either all the new data or all the old. `admin users` shows which.',
          );
        await sleep(SWAP_RETRIES.pauseMs);
        return send(retries + 1);
      });
  const obstacle = await send(0);
  if (obstacle) throw new Error(obstacle as string);
}
