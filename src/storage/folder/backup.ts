import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Log } from '../../base/failure.js';
import { copyPrivately, createFolderAtomically, PRIVATE_FOLDER, syncFolder, timestamp } from './disk.js';
import { OWN_CERTIFICATE_FILE, RECORDS_FILE, SEAL_FILE, USERS_FILE } from './file-names.js';
import { journalFiles } from './journal.js';

const RESTORING = 'restoring';
const REPLACED = 'replaced';
/** Marks a staged folder as the outcome of a migration, so that what it replaces is named as its backup. */
const UPGRADE_MARK = 'upgrade';

/** The names of the files that hold the store, `users.json` last. */
export function storeFilesIn(folder: string): string[] {
  const journals = journalFiles(folder).map(({ path }) => basename(path));
  return [...journals, SEAL_FILE, RECORDS_FILE, USERS_FILE].filter((name) => existsSync(join(folder, name)));
}

/** Copies these files, and the certificate that players have pinned, to a new folder that appears whole or not at all. */
export async function copyStore(folder: string, target: string, names = storeFilesIn(folder)): Promise<void> {
  if (existsSync(target)) throw new Error(`${target} exists already. Name a new folder.`);
  const certificate = existsSync(join(folder, OWN_CERTIFICATE_FILE)) ? [OWN_CERTIFICATE_FILE] : [];
  await createFolderAtomically(target, async (draft) => {
    for (const name of [...names, ...certificate]) await copyPrivately(join(folder, name), join(draft, name));
  });
}

/** From here on the restore will happen, when the store is next opened. `staged` is a checked copy inside the folder. */
export function commitRestore(folder: string, staged: string, kind: 'restore' | 'upgrade' = 'restore'): void {
  const path = join(folder, basename(staged));
  if (!existsSync(join(path, USERS_FILE))) throw new Error(`${path} holds no backup.`);
  mkdirSync(join(path, `${REPLACED}.partial`), { mode: PRIVATE_FOLDER });
  if (kind === 'upgrade') mkdirSync(join(path, UPGRADE_MARK));
  syncFolder(path);
  renameSync(path, join(folder, RESTORING));
  syncFolder(folder);
}

/**
 * Swaps a committed backup in, and returns where the replaced files are kept. It only moves files, so it needs no
 * room; and every step can be done again, so a crash half-way is mended by the next start.
 */
export function finishRestore(folder: string, log: Log = () => {}): string | undefined {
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
  const isUpgrade = existsSync(join(backup, UPGRADE_MARK));
  const kept = join(folder, `before-${isUpgrade ? 'upgrade' : 'restore'}-${timestamp()}`);
  const wasKeptAlready = !existsSync(replaced);
  if (!wasKeptAlready) renameSync(replaced, kept);
  syncFolder(folder);
  rmSync(backup, { recursive: true });
  if (wasKeptAlready) return undefined;
  if (isUpgrade)
    log(`The folder was upgraded. It is backed up in ${kept}, which the former version can open.`, {
      event: 'upgrade-backup',
      folder: kept,
    });
  else log(`A backup was restored. What it replaced is in ${kept}.`, { event: 'restored' });
  return kept;
}
