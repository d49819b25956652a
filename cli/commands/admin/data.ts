import { existsSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../../src/base/failure.js';
import { counted, printable } from '../../../src/base/text.js';
import { QuizzleError } from '../../../src/index.js';
import { OWNER_ONLY, timestamp } from '../../../src/storage/folder/disk.js';
import { renamePatiently } from '../../../src/storage/folder/rename.js';
import { explain, UsageError } from '../../failure.js';
import { deferInterrupts, exitOnInterrupt } from '../../interrupts.js';
import { printResult } from '../../output.js';
import {
  type AdminOptions,
  asAdmin,
  checkFolder,
  checkOwner,
  connectToRunning,
  onCluster,
  repairs,
} from './access.js';

export async function check(options: AdminOptions): Promise<void> {
  const { users, records } = await (options.store
    ? onCluster(options, (cluster, transfer) => cluster.check(transfer))
    : asAdmin(options, (client) => client.request('checkFiles')));
  printResult(
    options,
    { users, records },
    () => `All is well: ${counted(users, 'user')} and ${counted(records, 'record')}.`,
  );
}

export async function backUp(target: string | undefined, options: AdminOptions): Promise<void> {
  if (target && existsSync(target)) throw new Error(`${target} exists already. Name a new folder.`);
  const { data } = options;
  const folder = target ?? resolve(data, `backup-${timestamp()}`);
  exitOnInterrupt();
  if (options.store) await onCluster(options, (cluster, transfer) => cluster.backUp(transfer, 'all', folder));
  else {
    checkFolder(data, target !== undefined);
    await (await repairs()).backUpFolder(data, folder).catch((error) => {
      throw new QuizzleError('storage-failed', 'backup-failed', { cause: messageOf(error) });
    });
  }
  const backup = options.store ? resolve(folder) : folder;
  printResult(options, { backup }, () => `The backup is in ${printable(backup)}.`);
}

export async function exportUsers(file: string | undefined, options: AdminOptions): Promise<void> {
  if (file && existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  if (!options.store) checkFolder(options.data, true);
  exitOnInterrupt();
  const { exportUsers, withDraft } = await repairs();
  const scratch = file ? dirname(file) : tmpdir();
  const text = await (options.store
    ? withDraft(scratch, async (copy) => {
        await onCluster(options, (cluster, transfer) => cluster.backUp(transfer, 'users', copy));
        return exportUsers(copy);
      })
    : exportUsers(options.data));
  if (!file) return pipeline(text, process.stdout, { end: false });
  await withDraft(scratch, async (draft) => {
    await writeFile(draft, text, { mode: OWNER_ONLY, flush: true });
    await renamePatiently(draft, file);
  });
  printResult(options, { file }, () => `The users are in ${printable(file)}.`);
}

export async function restore(backup: string, options: AdminOptions): Promise<void> {
  const { data } = options;
  if (!options.store) checkOwner(data);
  const without = statSync(backup, { throwIfNoEntry: false })?.isFile() ? ', without decks or history' : '';
  const stopIfInterrupted = deferInterrupts('Nothing was restored');
  const askServer = async (staged: string) => {
    const running = await connectToRunning(data);
    try {
      stopIfInterrupted();
      return await running?.request('restore', { staged });
    } finally {
      running?.close();
    }
  };
  const warn = (error: unknown) => console.error(`The restore went ahead, despite this: ${explain(error)}`);
  const { users, replaced } = await (options.store
    ? onCluster(options, (cluster, transfer) => cluster.restore(transfer, backup), stopIfInterrupted)
    : (await repairs()).restoreFolder(backup, data, askServer, warn).catch((error) => {
        if (!(error instanceof QuizzleError) || error.reason === 'restore-not-started') throw error;
        throw new QuizzleError(error.code, 'restore-not-started', { cause: error.message });
      }));
  printResult(options, { users, replaced }, () =>
    replaced
      ? `Restored ${counted(users, 'user')}${without}. What was there before is kept in ${replaced}.`
      : `The restore of ${counted(users, 'user')}${without} takes effect when the server goes on, or is next started.`,
  );
}

export async function recover(options: AdminOptions): Promise<void> {
  if (options.store) throw new UsageError('recover-needs-folder');
  checkOwner(options.data);
  const result = await (await repairs()).recoverFolder(options.data);
  const lines = [
    ...result.leftOut.map((what) => `Left out: ${printable(what)}`),
    `The folder has ${counted(result.users, 'user')}, and will start. The files as they were are kept in ${result.kept}.`,
  ];
  printResult(options, result, () => lines.join('\n'));
}
