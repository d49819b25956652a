import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Redis } from 'ioredis';
import { finishRestore } from '../folder/backup.js';
import { claimFolder, syncFolder, timestamp } from '../folder/disk.js';
import { REPLAYS_FOLDER, USERS_FILE } from '../folder/file-names.js';
import { restoreStopped, withStagedBackup } from '../folder/repair.js';
import { checkStore, connectToStore, type StoreAddress } from '../redis/connection.js';
import { download, downloadReplays } from './download.js';
import type { Moved, Progress } from './scratch.js';
import { checkIdle, upload } from './upload.js';

// The admin commands that deal in whole stores. None changes what it reads from.

export interface MoveOptions extends StoreAddress {
  /** The data folder. */
  data: string;
  progress: Progress;
}

export function migrateToStore(options: MoveOptions): Promise<Moved> {
  const { data, progress } = options;
  if (!existsSync(join(data, USERS_FILE)))
    throw new Error(`${data} has no ${USERS_FILE}. Name the data folder with --data.`);
  return withStore(options, async (redis) => {
    await checkStore(redis, options);
    const release = claimFolder(data);
    try {
      finishRestore(data);
      return await upload(redis, data, false, progress);
    } finally {
      release();
    }
  });
}

/** What the folder held is kept inside it, as by a restore. */
export function migrateToFolder(options: MoveOptions): Promise<Moved & { replaced?: string }> {
  const { data, progress } = options;
  const hadUsers = existsSync(join(data, USERS_FILE));
  return withStore(options, async (redis) => {
    await checkIdle(redis, true);
    claimFolder(data)();
    const incoming = join(data, `incoming-${randomUUID()}`);
    const [moved, { replaced }] = await removing(incoming, async () => {
      const counts = await download(redis, incoming, 'all', progress);
      if (counts.users === 0) throw new Error('That store has no users, so the folder is left as it is.');
      return [
        counts,
        await withStagedBackup(incoming, data, (staged) => restoreStopped(data, staged)),
      ] as const;
    });
    if (replaced && !hadUsers) rmSync(replaced, { recursive: true, force: true });
    const replays = await downloadReplays(redis, join(data, REPLAYS_FOLDER));
    return { ...moved, replays, replaced: hadUsers ? replaced : undefined };
  });
}

/** Returns the new folder, which appears whole or not at all. */
export function backUp(options: MoveOptions, what: 'users' | 'all', folder?: string): Promise<string> {
  const target = resolve(folder ?? join(options.data, `backup-${timestamp()}`));
  const draft = `${target}.${randomUUID()}.partial`;
  return withStore(options, (redis) =>
    removing(draft, async () => {
      await download(redis, draft, what, options.progress);
      renameSync(draft, target);
      syncFolder(dirname(target));
      return target;
    }),
  );
}

/** What the store held is kept in the data folder. */
export function restore(options: MoveOptions, backup: string): Promise<{ users: number; replaced: string }> {
  const { data, progress } = options;
  return withStore(options, async (redis) => {
    await checkStore(redis, options);
    await checkIdle(redis, true);
    return withStagedBackup(backup, data, async (staged) => {
      const replaced = await backUp(options, 'all', join(data, `before-restore-${timestamp()}`));
      const { users } = await upload(redis, join(data, staged), true, progress);
      return { users, replaced };
    });
  });
}

/** By reading a copy as a server would. */
export function check(options: MoveOptions): Promise<{ users: number; records: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'wordquizzle-'));
  const copy = join(folder, 'copy');
  return removing(folder, () =>
    withStore(options, async (redis) => {
      await checkStore(redis, options);
      const counts = await download(redis, copy, 'all', options.progress);
      // Without its seal, every user is checked.
      return withStagedBackup(join(copy, USERS_FILE), folder, async () => counts);
    }),
  );
}

async function withStore<Result>(
  address: StoreAddress,
  work: (redis: Redis) => Promise<Result>,
): Promise<Result> {
  const redis = await connectToStore(address, { isPatient: true });
  return work(redis).finally(() => redis.disconnect());
}

function removing<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  return work().finally(() => rmSync(folder, { recursive: true, force: true }));
}
