import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../base/clock.js';
import { messageOf } from '../base/failure.js';
import { copyStore, finishRestore, RESTORE_FOLDER } from './backup.js';
import { Database } from './database.js';
import { claimFolder, copyPrivately, PRIVATE_FOLDER, timestamp } from './disk.js';
import { journalFiles } from './journal.js';
import { type DataFiles, openDataFiles } from './open.js';
import { USERS_FILE } from './users-file.js';

// What an admin does to a folder that will not start.

/** Applies what is usable of the journal to `users.json` as it now is. No server may be running. */
export async function recoverFolder(
  folder: string,
): Promise<{ kept: string; leftOut: string[]; users: number }> {
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}. Name the data folder with --data.`);
  const release = claimFolder(folder);
  try {
    const kept = join(folder, `before-recover-${timestamp()}`);
    await copyStore(folder, kept);
    const leftOut: string[] = [];
    const note = (what: string) => void leftOut.push(what);
    const users = await writeOut(await openDataFiles(folder, note, note));
    for (const { path } of journalFiles(folder)) rmSync(path);
    return { kept, leftOut, users };
  } finally {
    release();
  }
}

/** Checks a backup, and leaves a copy for the store to swap in. A lone `users.json` will do for one. */
export async function stageRestore(backup: string, folder: string): Promise<void> {
  const isFile = statSync(backup, { throwIfNoEntry: false })?.isFile();
  if (!isFile && !existsSync(join(backup, USERS_FILE)))
    throw new Error(`${backup} is no backup: it has no ${USERS_FILE}.`);
  const trial = join(folder, `${RESTORE_FOLDER}.trial`);
  rmSync(trial, { recursive: true, force: true });
  try {
    if (isFile) {
      mkdirSync(trial, { recursive: true, mode: PRIVATE_FOLDER });
      await copyPrivately(backup, join(trial, USERS_FILE));
    } else await copyStore(backup, trial);
    const files = await openDataFiles(trial, () => {});
    try {
      files.records.verify();
    } finally {
      await writeOut(files);
    }
    rmSync(join(folder, RESTORE_FOLDER), { recursive: true, force: true });
    renameSync(trial, join(folder, RESTORE_FOLDER));
  } catch (error) {
    const cause = messageOf(error).replaceAll(isFile ? join(trial, USERS_FILE) : trial, backup);
    throw new Error(`That backup cannot be restored. ${cause.replace(/(Nothing was changed\.).*/, '$1')}`);
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}

/** Swaps in what `stageRestore` left. A server that is running does that itself. */
export async function restoreStopped(folder: string): Promise<{ users: number; replaced?: string }> {
  let release: (() => void) | undefined;
  try {
    release = claimFolder(folder);
    const replaced = await finishRestore(folder);
    return { replaced, users: await writeOut(await openDataFiles(folder, () => {})) };
  } finally {
    // A backup left waiting would take effect at some later start, by surprise.
    if (!release) rmSync(join(folder, RESTORE_FOLDER), { recursive: true, force: true });
    release?.();
  }
}

/** Returns how many users there are. */
async function writeOut(files: DataFiles): Promise<number> {
  const database = new Database(files, new Map(), systemClock, () => {});
  try {
    await database.snapshot();
  } finally {
    await database.close();
  }
  return files.accounts.size;
}
