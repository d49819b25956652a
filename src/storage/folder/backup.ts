import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { copyPrivately, PRIVATE_FOLDER, syncFolder, timestamp } from './disk.js';
import { OWN_CERTIFICATE_FILE, RECORDS_FILE, SEAL_FILE, USERS_FILE } from './file-names.js';
import { journalFiles } from './journal.js';

const RESTORING = 'restoring';
const REPLACED = 'replaced';

/** The names of the files that hold the store, `users.json` last. */
export function storeFilesIn(folder: string): string[] {
  const journals = journalFiles(folder).map(({ path }) => basename(path));
  return [...journals, SEAL_FILE, RECORDS_FILE, USERS_FILE].filter((name) => existsSync(join(folder, name)));
}

/** Copies these files, and the certificate that players have pinned, to a new folder that appears whole or not at all. */
export async function copyStore(folder: string, target: string, names = storeFilesIn(folder)): Promise<void> {
  if (existsSync(target)) throw new Error(`${target} exists already. Name a new folder.`);
  const draft = `${resolve(target)}.partial`;
  const certificate = existsSync(join(folder, OWN_CERTIFICATE_FILE)) ? [OWN_CERTIFICATE_FILE] : [];
  try {
    mkdirSync(draft, { recursive: true, mode: PRIVATE_FOLDER });
    for (const name of [...names, ...certificate]) await copyPrivately(join(folder, name), join(draft, name));
    syncFolder(draft);
    renameSync(draft, target);
    syncFolder(dirname(draft));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** From here on the restore will happen, when the store is next opened. `staged` is a checked copy inside the folder. */
export function commitRestore(folder: string, staged: string): void {
  const path = join(folder, basename(staged));
  if (!existsSync(join(path, USERS_FILE))) throw new Error(`${path} holds no backup.`);
  mkdirSync(join(path, `${REPLACED}.partial`), { mode: PRIVATE_FOLDER });
  renameSync(path, join(folder, RESTORING));
  syncFolder(folder);
}

/**
 * Swaps a committed backup in, and returns where the replaced files are kept. It only moves files, so it needs no
 * room; and every step can be done again, so a crash half-way is mended by the next start.
 */
export function finishRestore(folder: string): string | undefined {
  const backup = join(folder, RESTORING);
  if (!existsSync(backup)) return undefined;
  const [replaced, draft] = [join(backup, REPLACED), join(backup, `${REPLACED}.partial`)];
  if (existsSync(draft)) {
    for (const name of storeFilesIn(folder)) {
      // `users.json` stays until its successor is renamed over it.
      if (!existsSync(join(draft, name)))
        (name === USERS_FILE ? linkSync : renameSync)(join(folder, name), join(draft, name));
    }
    syncFolder(draft);
    renameSync(draft, replaced);
    syncFolder(backup);
  }
  const certificate = [OWN_CERTIFICATE_FILE].filter(
    (name) => existsSync(join(backup, name)) && !existsSync(join(folder, name)),
  );
  for (const name of [...certificate, ...storeFilesIn(backup)])
    renameSync(join(backup, name), join(folder, name));
  const kept = join(folder, `before-restore-${timestamp()}`);
  if (existsSync(replaced)) renameSync(replaced, kept);
  syncFolder(folder);
  rmSync(backup, { recursive: true });
  return kept;
}
