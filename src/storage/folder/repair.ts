import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf } from '../../base/failure.js';
import { MemoryAccounts } from '../../domain/accounts/memory-accounts.js';
import { commitRestore, copyStore, finishRestore, isRestoring, readStore } from './backup.js';
import { copyPrivately, OWNER_ONLY, PRIVATE_FOLDER, timestamp } from './disk.js';
import { createFolderAtomically, removeAtomically, withDraft } from './drafts.js';
import { COPY_LOCK_FILE, RECORDS_FILE, USERS_FILE } from './file-names.js';
import { journalFiles, readJournal } from './journal.js';
import { claimFolder, whileWriting } from './locks.js';
import { checkFollows, type OpenOptions, openDataFiles, writeSnapshot } from './open.js';
import { Seal } from './seal.js';
import { UsersFile } from './users-file.js';
import { UsersText } from './users-text.js';

// The admin commands that copy, replace or repair a folder's files.

export { withDraft };

/** How long a restore whose reply was lost waits for the server to put the files in place. */
const SWAP_WAIT = { pauses: 100, pauseMs: 100 };

/** Without `replaced`, the restore is committed, and the server has yet to put the files in place. */
type Restored = { users: number; replaced?: string };

/** Makes a checked copy, with the journal's changes. It writes nothing in `folder`, on which a server may be running. */
export async function backUpFolder(folder: string, target: string): Promise<void> {
  prepareToRead(folder);
  await createFolderAtomically(target, async (draft) => {
    await copyStore(folder, draft);
    await applyJournal(draft).catch((error) => {
      throw new Error(codeOf(error) ? messageOf(error) : messageOf(error).replaceAll(draft, folder));
    });
    rmSync(join(draft, `${RECORDS_FILE}-lock`));
    writeFileSync(join(draft, COPY_LOCK_FILE), '', { mode: OWNER_ONLY });
  });
}

/** The text of `users.json` with the journal's changes. It needs no room on any disk, and a server may be running. */
export function exportUsers(folder: string): Promise<Iterable<Buffer>> {
  prepareToRead(folder);
  return readStore(folder, async () => {
    const refuse = (fault: string) => {
      throw new Error(`${fault} \`wordquizzle admin check\` says more.`);
    };
    const file = new UsersFile(join(folder, USERS_FILE), new Seal(folder), () => {});
    const document =
      (await file.read().catch((error) => refuse(`${file.path}: ${messageOf(error)}`))) ??
      refuse(`${file.path} is missing.`);
    const accounts = MemoryAccounts.checked(document.users);
    for (const { position, changes } of readJournal(folder, document.journal, () => {}, refuse)) {
      checkFollows(file);
      for (const change of changes) if (change.kind !== 'record') accounts.apply(change);
      document.journal = position;
    }
    return new UsersText().of({ ...document, users: accounts.users() });
  });
}

/** Applies what is usable of the journal to `users.json` as it now is. No server may be running. */
export async function recoverFolder(
  folder: string,
): Promise<{ kept: string; leftOut: string[]; users: number }> {
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}. Name the data folder with --data.`);
  const release = claimFolder(folder);
  try {
    finishRestore(folder);
    const kept = join(folder, `before-recover-${timestamp()}`);
    await createFolderAtomically(kept, (draft) => copyStore(folder, draft));
    const leftOut: string[] = [];
    return await whileWriting(folder, async () => {
      const users = await applyJournal(folder, (what) => void leftOut.push(what));
      for (const { path } of journalFiles(folder)) rmSync(path);
      return { kept, leftOut, users };
    });
  } finally {
    release();
  }
}

/** Lends a checked copy, inside the folder, of a backup or a lone `users.json`. */
export async function withStagedBackup<Result>(
  backup: string,
  folder: string,
  work: (staged: string, users: number) => Promise<Result>,
): Promise<Result> {
  const isFile = statSync(backup, { throwIfNoEntry: false })?.isFile();
  if (!isFile && !existsSync(join(backup, USERS_FILE)))
    throw new Error(`${backup} is no backup: it has no ${USERS_FILE}.`);
  const stage = async (staged: string) => {
    try {
      mkdirSync(staged, { mode: PRIVATE_FOLDER });
      await (isFile ? copyPrivately(backup, join(staged, USERS_FILE)) : copyStore(backup, staged));
      return await applyJournal(staged);
    } catch (error) {
      if (codeOf(error)) throw new Error(`Nothing was restored: ${messageOf(error)}`);
      const cause = messageOf(error).replaceAll(isFile ? join(staged, USERS_FILE) : staged, backup);
      throw new Error(`That backup cannot be restored. ${cause.replace(/(Nothing was changed\.).*/, '$1')}`);
    }
  };
  return withDraft(folder, async (staged) => work(basename(staged), await stage(staged)), 'staged-');
}

/** Throws unless a server could open the staged backup. */
export async function checkStaged(staged: string): Promise<void> {
  if (!existsSync(join(staged, USERS_FILE))) throw new Error(`${staged} holds no backup.`);
  await (await openDataFiles(staged, () => {}, { readsEveryRecord: true })).records.close();
}

/**
 * Rejects only if nothing was restored. `askServer` has a running server commit the staged backup, and resolves to
 * nothing if none runs. `warn` is told of a failure that came after the commit.
 */
export function restoreFolder(
  backup: string,
  folder: string,
  askServer: (staged: string) => Promise<Restored | undefined> = async () => undefined,
  warn: (error: unknown) => void = () => {},
): Promise<Restored> {
  return withStagedBackup(backup, folder, async (staged, users) => {
    const before = readdirSync(folder);
    try {
      return (await askServer(staged)) ?? { users, replaced: await restoreStopped(folder, staged) };
    } catch (error) {
      // A commit renames the staged folder. So either that has happened, or after this it never can.
      if (await removeAtomically(join(folder, staged))) throw error;
      const isKept = (name: string) => name.startsWith('before-restore-') && !before.includes(name);
      if (!isRestoring(folder) && !readdirSync(folder).some(isKept)) throw error;
      warn(error);
      await waitForSwap(folder);
      const kept = readdirSync(folder).find(isKept);
      return { users, replaced: kept && join(folder, kept) };
    }
  });
}

async function restoreStopped(folder: string, staged: string): Promise<string | undefined> {
  const release = claimFolder(folder);
  try {
    finishRestore(folder);
    await whileWriting(folder, () => commitRestore(folder, staged));
    return finishRestore(folder);
  } finally {
    release();
  }
}

/** Puts the files in place itself if the server has died. */
async function waitForSwap(folder: string): Promise<void> {
  for (let pauses = 0; pauses < SWAP_WAIT.pauses && isRestoring(folder); pauses++) {
    try {
      prepareToRead(folder);
    } catch {
      await sleep(SWAP_WAIT.pauseMs);
    }
  }
}

/** Completes a restore that a crash cut short. Claiming the folder also makes the lock that a copy needs. */
function prepareToRead(folder: string): void {
  if (!isRestoring(folder) && existsSync(join(folder, COPY_LOCK_FILE))) return;
  const release = claimFolder(folder);
  try {
    finishRestore(folder);
  } finally {
    release();
  }
}

/** Checks every record, and writes what the journal holds to the other files. Returns how many users there are. */
async function applyJournal(folder: string, leftOut?: OpenOptions['leftOut']): Promise<number> {
  const files = await openDataFiles(folder, leftOut ?? (() => {}), { leftOut, readsEveryRecord: true });
  try {
    // Otherwise a backup's `users.json` stays as it was, byte for byte, which shows later whether anything has changed.
    if (leftOut || journalFiles(folder).length > 0) await writeSnapshot(files);
    return files.accounts.size;
  } finally {
    await files.records.close();
  }
}
