import { closeSync, fsyncSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';

export const OWNER_ONLY = 0o600;

/** A file's creation, renaming or removal is durable only once its folder is synced. */
export function syncFolder(folder: string): void {
  // Windows cannot open a folder for this.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Creates the data folder and claims it; returns the release. The system frees a dead server's lock. */
export function claimFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const descriptor = openSync(join(folder, 'lock'), 'a', OWNER_ONLY);
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    throw new Error(`Another server is using ${folder}. Stop it, or choose another folder with --data.`);
  }
  return () => closeSync(descriptor);
}
