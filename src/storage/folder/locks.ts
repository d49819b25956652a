import { closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { codeOf } from '../../base/failure.js';
import { OWNER_ONLY, PRIVATE_FOLDER, READ_WRITE } from './disk.js';
import { COPY_LOCK_FILE } from './file-names.js';

// Locks on files, which the system frees when their process dies.

const PAUSE_MS = 20;
const MOST_PAUSES = 3000;

/** Returns the release, or nothing if the lock is taken. An exclusive lock creates its file; a shared one only reads. */
export function tryLockFile(path: string, shared = false): (() => void) | undefined {
  const descriptor = openSync(path, shared ? 'r' : READ_WRITE | constants.O_NOFOLLOW, OWNER_ONLY);
  try {
    if (tryLock(descriptor, { shared })) return () => closeSync(descriptor);
  } catch (error) {
    // On Windows, this is how the library says that the lock is taken.
    if (codeOf(error) !== 'EBUSY') {
      closeSync(descriptor);
      throw error;
    }
  }
  closeSync(descriptor);
  return undefined;
}

/** Creates the data folder and claims it for one server; returns the release. */
export function claimFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  closeSync(openSync(join(folder, COPY_LOCK_FILE), READ_WRITE, OWNER_ONLY));
  const release = tryLockFile(join(folder, 'lock'));
  if (release) return release;
  const message = `Another server is using ${folder}. Stop it, or choose another folder with --data.`;
  throw Object.assign(new Error(message), { code: 'ELOCKED' });
}

/** Lets `work` rewrite the store's files while nobody copies them. Appending to the journal needs no lock. */
export function whileWriting<Result>(folder: string, work: () => Promise<Result> | Result): Promise<Result> {
  return withCopyLock(folder, false, work);
}

/** Lets `work` read the store's files while nobody rewrites them. A folder without the lock's file has no server. */
export function whileReading<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  return existsSync(join(folder, COPY_LOCK_FILE)) ? withCopyLock(folder, true, work) : work();
}

async function withCopyLock<Result>(
  folder: string,
  shared: boolean,
  work: () => Promise<Result> | Result,
): Promise<Result> {
  for (let pauses = 0; pauses < MOST_PAUSES; pauses++) {
    const release = tryLockFile(join(folder, COPY_LOCK_FILE), shared);
    if (release) return (async () => work())().finally(release);
    await sleep(PAUSE_MS);
  }
  throw new Error(`${shared ? 'A server' : 'A backup'} has kept the files of ${folder} locked for a minute.`);
}
