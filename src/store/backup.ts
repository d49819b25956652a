import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { copyPrivately, PRIVATE_FOLDER, syncFolder, timestamp } from './disk.js';
import { journalFiles } from './journal.js';
import { RECORDS_FILE } from './record-file.js';
import { SEAL_FILE } from './seal.js';
import { USERS_FILE } from './users-file.js';

/** A backup waits here, whole and checked, until the store is next opened. */
export const RESTORE_FOLDER = 'restoring';

/** The names of the files that hold the store. */
export function storeFilesIn(folder: string): string[] {
  const journals = journalFiles(folder).map(({ path }) => basename(path));
  return [...journals, SEAL_FILE, RECORDS_FILE, USERS_FILE].filter((name) => existsSync(join(folder, name)));
}

/** Makes `target` a new folder, which appears whole or not at all. */
export async function copyStore(folder: string, target: string, names = storeFilesIn(folder)): Promise<void> {
  if (existsSync(target)) throw new Error(`${target} exists already. Name a new folder.`);
  const draft = `${target}.partial`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true, mode: PRIVATE_FOLDER });
  for (const name of names) await copyPrivately(join(folder, name), join(draft, name));
  syncFolder(draft);
  renameSync(draft, target);
  syncFolder(dirname(target));
}

/**
 * Swaps a waiting backup in, and returns where the replaced files are kept. Every step can be done again, so
 * a crash half-way is mended by the next start.
 */
export async function finishRestore(folder: string): Promise<string | undefined> {
  const waiting = join(folder, RESTORE_FOLDER);
  if (!existsSync(waiting)) return undefined;
  const replaced = join(waiting, 'replaced');
  const kept = join(folder, `before-restore-${timestamp()}`);
  if (existsSync(join(waiting, USERS_FILE))) {
    if (!existsSync(replaced)) await copyStore(folder, replaced);
    for (const { path } of journalFiles(folder)) rmSync(path);
    for (const name of storeFilesIn(waiting)) renameSync(join(waiting, name), join(folder, name));
    syncFolder(folder);
  }
  if (existsSync(replaced)) renameSync(replaced, kept);
  rmSync(waiting, { recursive: true });
  syncFolder(folder);
  return kept;
}
