import { existsSync, linkSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Log } from '../../base/failure.js';
import { copyPrivately, PRIVATE_FOLDER, syncFolder, timestamp } from './disk.js';
import { OWN_CERTIFICATE_FILE, RECORDS_FILE, SEAL_FILE, USERS_FILE } from './file-names.js';
import { journalFiles } from './journal.js';
import { whileReading } from './locks.js';
import { renamePatientlySync } from './rename.js';

const RESTORING = 'restoring';
const REPLACED = 'replaced';
/** Marks a staged folder as the outcome of a migration, so that what it replaces is named as its backup. */
const UPGRADE_MARK = 'upgrade';

/** The names of the files that hold the store, `users.json` last. */
export function storeFilesIn(folder: string): string[] {
  const journals = journalFiles(folder).map(({ path }) => basename(path));
  return [...journals, SEAL_FILE, RECORDS_FILE, USERS_FILE].filter((name) => existsSync(join(folder, name)));
}

/** Lets `work` read files that belong together, while a server may be using the folder. */
export function readStore<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  return whileReading(folder, () => {
    if (isRestoring(folder)) throw new Error(`A backup is being restored in ${folder}. Try again.`);
    return work();
  });
}

/** Copies the store as of one instant, and the certificate that players have pinned. */
export function copyStore(folder: string, target: string): Promise<void> {
  return readStore(folder, async () => {
    mkdirSync(target, { recursive: true, mode: PRIVATE_FOLDER });
    const certificate = existsSync(join(folder, OWN_CERTIFICATE_FILE)) ? [OWN_CERTIFICATE_FILE] : [];
    for (const name of [...storeFilesIn(folder), ...certificate])
      await copyPrivately(join(folder, name), join(target, name));
  });
}

/** Whether a restore or an upgrade is committed, and its files are not all in place yet. */
export const isRestoring = (folder: string) => existsSync(join(folder, RESTORING));

/** From here on the restore will happen, when the store is next opened. `staged` is a checked copy inside the folder. Call it in `whileWriting`. */
export function commitRestore(folder: string, staged: string, kind: 'restore' | 'upgrade' = 'restore'): void {
  const path = join(folder, basename(staged));
  mkdirSync(join(path, `${REPLACED}.partial`), { mode: PRIVATE_FOLDER });
  if (kind === 'upgrade') mkdirSync(join(path, UPGRADE_MARK));
  syncFolder(path);
  renamePatientlySync(path, join(folder, RESTORING));
  syncFolder(folder);
}

/**
 * Swaps a committed backup in, and returns where the replaced files are kept. It only moves files, so it needs no
 * room; and every step can be done again, so a crash half-way is mended by the next start.
 */
export function finishRestore(folder: string, log: Log = () => {}): string | undefined {
  const backup = join(folder, RESTORING);
  if (!isRestoring(folder)) return undefined;
  const [replaced, draft] = [join(backup, REPLACED), join(backup, `${REPLACED}.partial`)];
  if (existsSync(draft)) {
    for (const name of storeFilesIn(folder)) {
      // `users.json` stays until its successor is renamed over it.
      if (!existsSync(join(draft, name)))
        (name === USERS_FILE ? linkSync : renamePatientlySync)(join(folder, name), join(draft, name));
    }
    syncFolder(draft);
    renamePatientlySync(draft, replaced);
    syncFolder(backup);
  }
  const certificate = [OWN_CERTIFICATE_FILE].filter(
    (name) => existsSync(join(backup, name)) && !existsSync(join(folder, name)),
  );
  for (const name of [...certificate, ...storeFilesIn(backup)])
    renamePatientlySync(join(backup, name), join(folder, name));
  const isUpgrade = existsSync(join(backup, UPGRADE_MARK));
  const kept = join(folder, `before-${isUpgrade ? 'upgrade' : 'restore'}-${timestamp()}`);
  const wasKeptAlready = !existsSync(replaced);
  if (!wasKeptAlready) renamePatientlySync(replaced, kept);
  syncFolder(folder);
  rmSync(backup, { recursive: true, maxRetries: 5 });
  if (wasKeptAlready) return undefined;
  if (isUpgrade)
    log(`The folder was upgraded. It is backed up in ${kept}, which the former version can open.`, {
      event: 'upgrade-backup',
      folder: kept,
    });
  else log(`A backup was restored. What it replaced is in ${kept}.`, { event: 'restored' });
  return kept;
}
