import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { chmod, copyFile, open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { tryLock } from 'fs-native-extensions';

export const OWNER_ONLY = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** The time, for a file's name: it sorts in order, and has no colon. */
export function timestamp(): string {
  return new Date().toISOString().replace(/[-:.]/g, '');
}

export async function copyPrivately(source: string, target: string): Promise<void> {
  await copyFile(source, target);
  await chmod(target, OWNER_ONLY);
  const file = await open(target, 'r+');
  await file.sync().finally(() => file.close());
}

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

/** The folder appears with all that `fill` puts in its draft, or not at all. */
export async function createFolderAtomically(
  folder: string,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = `${resolve(folder)}.${randomUUID()}.partial`;
  mkdirSync(draft, { recursive: true, mode: PRIVATE_FOLDER });
  try {
    await fill(draft);
    syncFolder(draft);
    renameSync(draft, folder);
    syncFolder(dirname(draft));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Creates the data folder and claims it; returns the release. The system frees a dead server's lock. */
export function claimFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const descriptor = openSync(join(folder, 'lock'), 'a', OWNER_ONLY);
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    const message = `Another server is using ${folder}. Stop it, or choose another folder with --data.`;
    throw Object.assign(new Error(message), { code: 'ELOCKED' });
  }
  return () => closeSync(descriptor);
}
