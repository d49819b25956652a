import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { systemClock } from '../../base/clock.js';
import { codeOf, messageOf } from '../../base/failure.js';
import { commitRestore, copyStore, finishRestore } from './backup.js';
import { Database } from './database.js';
import { claimFolder, copyPrivately, PRIVATE_FOLDER, timestamp } from './disk.js';
import { USERS_FILE } from './file-names.js';
import { journalFiles } from './journal.js';
import { type DataFiles, openDataFiles } from './open.js';

// The admin commands that replace or repair a folder's files.

/** Applies what is usable of the journal to `users.json` as it now is. No server may be running. */
export async function recoverFolder(
  folder: string,
): Promise<{ kept: string; leftOut: string[]; users: number }> {
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}. Name the data folder with --data.`);
  const release = claimFolder(folder);
  try {
    finishRestore(folder);
    const kept = join(folder, `before-recover-${timestamp()}`);
    await copyStore(folder, kept);
    const leftOut: string[] = [];
    const note = (what: string) => void leftOut.push(what);
    const users = await snapshotAndClose(
      await openDataFiles(folder, note, { leftOut: note, readsEveryRecord: true }),
    );
    for (const { path } of journalFiles(folder)) rmSync(path);
    return { kept, leftOut, users };
  } finally {
    release();
  }
}

/** Copies a backup, or a lone `users.json`, into the folder and checks it. `restore` may commit it; otherwise it goes again. */
export async function withStagedBackup<Result>(
  backup: string,
  folder: string,
  restore: (staged: string) => Promise<Result>,
): Promise<Result> {
  const isFile = statSync(backup, { throwIfNoEntry: false })?.isFile();
  if (!isFile && !existsSync(join(backup, USERS_FILE)))
    throw new Error(`${backup} is no backup: it has no ${USERS_FILE}.`);
  const staged = join(folder, `staged-${randomUUID()}`);
  const stage = async () => {
    if (isFile) {
      mkdirSync(staged, { recursive: true, mode: PRIVATE_FOLDER });
      await copyPrivately(backup, join(staged, USERS_FILE));
    } else await copyStore(backup, staged);
    await snapshotAndClose(await openDataFiles(staged, () => {}, { readsEveryRecord: true }));
  };
  try {
    await stage().catch((error) => {
      if (codeOf(error)) throw new Error(`Nothing was restored: ${messageOf(error)}`);
      const cause = messageOf(error).replaceAll(isFile ? join(staged, USERS_FILE) : staged, backup);
      throw new Error(`That backup cannot be restored. ${cause.replace(/(Nothing was changed\.).*/, '$1')}`);
    });
    return await restore(basename(staged));
  } finally {
    rmSync(staged, { recursive: true, force: true });
  }
}

/** Swaps in a staged backup while no server runs. A running server does so itself, on the `restore` request. */
export async function restoreStopped(
  folder: string,
  staged: string,
): Promise<{ users: number; replaced?: string }> {
  const release = claimFolder(folder);
  try {
    finishRestore(folder);
    commitRestore(folder, staged);
    const replaced = finishRestore(folder);
    const { accounts, records } = await openDataFiles(folder, () => {});
    await records.close();
    return { users: accounts.size, replaced };
  } finally {
    release();
  }
}

/** Writes all that the journal held to the other files, and closes them. Returns how many users there are. */
async function snapshotAndClose(files: DataFiles): Promise<number> {
  const database = new Database(files, new Map(), systemClock, () => {});
  try {
    await database.snapshot();
  } finally {
    await database.close();
  }
  return files.accounts.size;
}
