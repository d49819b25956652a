import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { type Clock, HOUR_MS } from '../../base/clock.js';
import { type Log, messageOf } from '../../base/failure.js';
import { storeFilesIn } from './backup.js';
import { timestamp } from './disk.js';
import { removeAbandonedDrafts, removeAtomically } from './drafts.js';
import { COPY_LOCK_FILE, USERS_FILE } from './file-names.js';
import { journalFiles } from './journal.js';
import { tryLockFile } from './locks.js';

const NAME = /^daily-backup-\d{8}T\d{9}Z$/;
/** Returning clients log in first. */
const FIRST_CHECK_MS = 5000;
/** Free space that a backup needs: itself, a rewrite of its files and of the server's, and room for the server to grow. */
const ROOM = { copies: 3, spareBytes: 250e6 };

export interface DailyBackups {
  folder: string;
  /** How many to keep. */
  count: number;
  hasUsers(): Promise<boolean>;
  backUp(target: string): Promise<unknown>;
  clock: Clock;
  date(): number;
  log: Log;
}

/** Checks every hour whether a backup is due, and removes what killed commands left. Returns the function that stops it. */
export function keepDailyBackups(settings: DailyBackups): () => void {
  const { folder, count, clock, log } = settings;
  let isStopped = false;
  const check = async () => {
    await removeAbandonedDrafts(folder);
    try {
      if (count > 0) await backUpIfDue(settings);
    } catch (error) {
      if (!isStopped) log(`The daily backup failed: ${messageOf(error)}`, { event: 'daily-backup-failed' });
    }
    if (!isStopped) cancel = clock.after(HOUR_MS, check);
  };
  let cancel = clock.after(FIRST_CHECK_MS, check);
  return () => {
    isStopped = true;
    cancel();
  };
}

/** One is due for each date, not after 24 hours, so that a server which runs for a lesson a day misses none. */
export async function backUpIfDue({
  folder,
  count,
  hasUsers,
  backUp,
  date,
  log,
}: DailyBackups): Promise<void> {
  const name = `daily-backup-${timestamp(date())}`;
  const existing = readdirSync(folder)
    .filter((each) => NAME.test(each))
    .sort()
    .reverse();
  // A name in the future comes from a clock that has since been corrected, and must not outlast later backups.
  const earlier = [...existing.filter((each) => each <= name), ...existing.filter((each) => each > name)];
  if (earlier.some((each) => each.split('T')[0] === name.split('T')[0])) return;
  if (earlier[0] ? await isUnchanged(folder, join(folder, earlier[0])) : !(await hasUsers())) return;

  await checkRoom(folder);
  const target = join(folder, name);
  await backUp(target);
  for (const old of earlier.slice(count - 1)) {
    // A restore may be reading it. The lock is freed first, as Windows renames no folder with an open file.
    const release = tryLockFile(join(folder, old, COPY_LOCK_FILE));
    release?.();
    if (release) await removeAtomically(join(folder, old));
  }
  log(`Today's backup is in ${target}.`, { level: 'info', event: 'daily-backup', folder: target });
}

/** `users.json` holds the journal's position, so it differs after a change to the records too. */
async function isUnchanged(folder: string, backup: string): Promise<boolean> {
  if (journalFiles(folder).length > 0 || !existsSync(join(backup, USERS_FILE))) return false;
  return (await readFile(join(folder, USERS_FILE))).equals(await readFile(join(backup, USERS_FILE)));
}

async function checkRoom(folder: string): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const needed = storeFilesIn(folder).reduce(
    (sum, name) => sum + ROOM.copies * sizeOf(name),
    ROOM.spareBytes,
  );
  if (bavail * bsize < needed)
    throw new Error(
      `the disk has ${Math.floor((bavail * bsize) / 1e6)} MB free, and it needs ${Math.ceil(needed / 1e6)} MB to leave the server enough.`,
    );
}
