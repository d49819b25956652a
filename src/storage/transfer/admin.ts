import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Redis } from 'ioredis';
import { loadBuiltInDecks } from '../built-in-decks.js';
import { finishRestore } from '../folder/backup.js';
import { claimFolder, timestamp } from '../folder/disk.js';
import { OWN_CERTIFICATE_FILE, REPLAYS_FOLDER, USERS_FILE } from '../folder/file-names.js';
import { restoreStopped, withStagedBackup } from '../folder/repair.js';
import { withTempFolder } from '../folder/temp-folder.js';
import { checkStore, type StoreAddress, withStore } from '../redis/connection.js';
import { KEYS } from '../redis/keys.js';
import { leaseTiming } from '../redis/lease.js';
import { download, downloadReplays } from './download.js';
import type { Counts, Progress } from './scratch.js';
import { type Replacements, SWAP_LUA, upload } from './upload.js';

// The admin commands that copy a whole store. None changes what it reads from.

export interface TransferOptions extends StoreAddress {
  /** The data folder. */
  data: string;
  progress: Progress;
}

/** Arguments: whether users may be replaced; any `Replacements`, as JSON. Returns what stands in the way, if anything. */
const REPLACE_SCRIPT = `${SWAP_LUA}
if isAnyNodeRunning(${leaseTiming().leaseMs}) then return 'A node is running on that store. Stop every node first.' end
if ARGV[1] ~= 'true' and redis.call('EXISTS', KEY.users) == 1 then
  return 'That store has users already. To replace them, use \`wordquizzle admin restore\`.'
end
if ARGV[2] == '' then return end
swapIn(cjson.decode(ARGV[2]))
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
    const incoming = join(data, `incoming-${randomUUID()}`);
    try {
      const counts = await download(redis, incoming, 'all', progress);
      if (counts.users === 0) throw new Error('That store has no users, so the folder is left as it is.');
      const { replaced } = await withStagedBackup(incoming, data, (staged) => restoreStopped(data, staged));
      if (replaced && !hadUsers) rmSync(replaced, { recursive: true, force: true });
      const replays = await downloadReplays(redis, join(data, REPLAYS_FOLDER));
      return { ...counts, replays, replaced: hadUsers ? replaced : undefined };
    } finally {
      rmSync(incoming, { recursive: true, force: true });
    }
  });
}

/** Returns the new folder. */
export async function backUp(
  options: TransferOptions,
  what: 'users' | 'all',
  folder?: string,
): Promise<string> {
  const target = resolve(folder ?? join(options.data, `backup-${timestamp()}`));
  await withStore(options, (redis) => download(redis, target, what, options.progress));
  return target;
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
    return withStagedBackup(backup, data, async (staged) => {
      const replaced = await backUp(options, 'all', join(data, `before-restore-${timestamp()}`));
      const { users } = await fillStore(redis, join(data, staged), true, progress);
      return { users, replaced };
    });
  });
}

/** Checks a store by reading a copy of it as a server would. */
export function check(options: TransferOptions): Promise<{ users: number; records: number }> {
  return withTempFolder((copy) =>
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
): Promise<Counts> {
  const builtInDecks = await loadBuiltInDecks({ translates: false }, () => {});
  const counts = await upload(
    redis,
    folder,
    builtInDecks,
    (keys) => replaceIfIdle(redis, mayReplace, keys),
    progress,
  );
  const certificate = join(folder, OWN_CERTIFICATE_FILE);
  // Players have pinned the folder's certificate. A store that has users keeps the one that they have pinned since.
  if (existsSync(certificate))
    await redis[mayReplace ? 'setnx' : 'set'](KEYS.certificate, readFileSync(certificate));
  return counts;
}

/** Throws unless the store is idle, and also empty if its users may not be replaced. Without `keys` it only checks. */
async function replaceIfIdle(redis: Redis, mayReplace: boolean, keys?: Replacements): Promise<void> {
  const obstacle = await redis.eval(REPLACE_SCRIPT, 0, String(mayReplace), keys ? JSON.stringify(keys) : '');
  if (obstacle) throw new Error(obstacle as string);
}
