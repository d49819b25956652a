import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf } from '../../base/failure.js';
import { PRIVATE_FOLDER, syncFolder } from './disk.js';
import { tryLockFile } from './locks.js';
import { renamePatiently } from './rename.js';

// A draft is a temporary file or folder. Its maker locks a file beside it, so one that is not locked was abandoned.

/** Strict, since drafts are also made among other people's files. */
const DRAFT_OR_LOCK = /^((?:staged-)?wordquizzle-[\da-f-]{36}\.partial)(\.lock)?$/;
/** A lock's file is made a moment before it is locked, so one without a draft is left alone for this long. */
const NEW_LOCK_MS = 60_000;
const WHOLLY = { recursive: true, force: true, maxRetries: 5 };

const newDraftIn = (parent: string, prefix = '') =>
  join(parent, `${prefix}wordquizzle-${randomUUID()}.partial`);

/** Lends a new path in `parent`. What is there afterwards is removed: after a kill, by `removeAbandonedDrafts`. */
export async function withDraft<Result>(
  parent: string,
  work: (draft: string) => Promise<Result>,
  prefix: 'staged-' | '' = '',
): Promise<Result> {
  // Windows refuses to make the root of a drive, even one that exists.
  if (!existsSync(parent)) mkdirSync(parent, { recursive: true, mode: PRIVATE_FOLDER });
  await removeAbandonedDrafts(parent);
  const draft = newDraftIn(parent, prefix);
  const release = tryLockDraft(draft);
  const remove = () => {
    rmSync(draft, WHOLLY);
    release?.();
    rmSync(`${draft}.lock`, WHOLLY);
  };
  process.once('exit', remove);
  try {
    return await work(draft);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** The folder appears with all that `fill` puts in its draft, or not at all. */
export function createFolderAtomically(
  folder: string,
  fill: (draft: string) => Promise<unknown>,
): Promise<void> {
  return withDraft(dirname(resolve(folder)), async (draft) => {
    mkdirSync(draft, { mode: PRIVATE_FOLDER });
    await fill(draft);
    syncFolder(draft);
    await keepDraft(draft, folder);
  });
}

/** Gives a draft a lasting name in the same folder. */
export async function keepDraft(draft: string, path: string): Promise<void> {
  await renamePatiently(draft, path);
  syncFolder(dirname(draft));
}

/** Never rejects: what cannot be removed now is met again. */
export async function removeAbandonedDrafts(parent: string): Promise<void> {
  const remove = async (name: string) => {
    const [, draftName, isLock] = DRAFT_OR_LOCK.exec(name) ?? [];
    if (!draftName || (isLock && Date.now() - (await stat(join(parent, name))).mtimeMs < NEW_LOCK_MS)) return;
    const draft = join(parent, draftName);
    const release = tryLockDraft(draft);
    if (!release) return;
    await removeAtomically(draft).finally(release);
    await rm(`${draft}.lock`, WHOLLY);
  };
  for (const name of await readdir(parent).catch(() => [])) await remove(name).catch(() => {});
}

/** Renames it first, so that nobody meets a half of it under its name. Returns whether it was there. */
export async function removeAtomically(path: string): Promise<boolean> {
  const draft = newDraftIn(dirname(path));
  try {
    await renamePatiently(path, draft);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
  await rm(draft, WHOLLY).catch(() => {});
  return true;
}

/** Some network disks have no locks. A draft there is used without one, and never taken for abandoned. */
function tryLockDraft(draft: string): (() => void) | undefined {
  try {
    return tryLockFile(`${draft}.lock`);
  } catch {
    return undefined;
  }
}
