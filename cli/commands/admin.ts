import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { constants, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { clusterAdmin, RunningServer } from 'wordquizzle/server';
import { codeOf, messageOf } from '../../src/base/failure.js';
import { counted, printable, quoted } from '../../src/base/text.js';
import { type Client, connect, QuizzleError, type Reply } from '../../src/index.js';
import { formatAddress } from '../../src/protocol/address.js';
import { type AdminPass, readAdminPass } from '../../src/storage/folder/admin-pass.js';
import { OWNER_ONLY, timestamp } from '../../src/storage/folder/disk.js';
import { COPY_LOCK_FILE } from '../../src/storage/folder/file-names.js';
import { renamePatiently } from '../../src/storage/folder/rename.js';
import { confirmed } from '../confirm.js';
import { explain, UsageError } from '../failure.js';
import { printResult, SHELL_PREFIX } from '../output.js';
import { withProgressBar } from '../progress-bar.js';
import { type Query, query } from '../queries.js';
import { withScreen } from '../screen/open.js';
import { usersView, userView } from '../views/admin.js';

const LOCK_TRIES = 50;
const LOCK_PAUSE_MS = 100;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface AdminOptions {
  data: string;
  store?: string;
  assumeDurable?: boolean;
  publicUrl?: string;
  json?: boolean;
}

// By the package's name, so that the server stays out of the executable's bundle.
const server = () => import('wordquizzle/server');
const repairs = async () => (await server()).repairs();

type ClusterAdmin = Awaited<ReturnType<typeof clusterAdmin>>;

export async function onCluster<Result>(
  options: AdminOptions,
  work: (cluster: ClusterAdmin, transfer: Parameters<ClusterAdmin['check']>[0]) => Promise<Result>,
  beforeEachStep = () => {},
): Promise<Result> {
  const cluster = await (await server()).clusterAdmin();
  return withProgressBar((draw) => {
    const progress: typeof draw = (done, total) => {
      beforeEachStep();
      draw(done, total);
    };
    return work(cluster, { ...options, store: options.store as string, progress });
  });
}

export async function ask(question: Query, options: AdminOptions): Promise<void> {
  const { payload, text } = await asAdmin(options, question);
  printResult(options, payload, () => text({ prefix: SHELL_PREFIX }));
}

export function users(options: AdminOptions): Promise<void> {
  return ask(async (client) => {
    const users: Reply<'users'>['users'] = [];
    for (;;) {
      const page = await client.request('users', { offset: users.length });
      users.push(...page.users);
      if (page.users.length === 0 || users.length >= page.total)
        return { payload: { users }, text: () => usersView(users) };
    }
  }, options);
}

export const show = (name: string, options: AdminOptions) => ask(query('user', { name }, userView), options);

export function ban(name: string, banned: boolean, options: AdminOptions): Promise<void> {
  const done = banned ? 'is banned, and logged out everywhere.' : 'may log in again.';
  return ask(
    query('ban', { name, banned }, (reply) => `${printable(reply.name)} ${done}`),
    options,
  );
}

export async function resetPassword(
  name: string,
  options: AdminOptions & { passwordStdin?: boolean },
): Promise<void> {
  const given = options.passwordStdin
    ? await withScreen({ prompts: false }, (screen) => screen.ask({ text: '' }))
    : undefined;
  if (options.passwordStdin && !given) throw new UsageError('no-password-given');
  const password = given ?? randomBytes(9).toString('base64url');
  const reply = await asAdmin(options, (client) => client.request('resetPassword', { name, password }));
  const outcome = given ? 'has the new password' : `now has the password ${password}`;
  printResult(
    options,
    given ? reply : { ...reply, password },
    () =>
      `${printable(reply.name)} ${outcome}\nThey are logged out everywhere, and can change it with \`wordquizzle passwd\`.`,
  );
}

export async function deleteUser(name: string, options: AdminOptions): Promise<void> {
  if (!(await confirmed(`Delete ${quoted(name)} for good, with their decks and history?`)))
    throw new Error('Nobody was deleted.');
  await ask(
    query('deleteUser', { name }, (reply) => `${printable(reply.name)} is deleted.`),
    options,
  );
}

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

/** An exit removes the unfinished copies, which the signal's default would leave. */
function exitOnInterrupt(): void {
  for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * Keeps a signal from ending a command that could not then say whether it took effect. The command calls the returned
 * function wherever it can still stop with nothing changed.
 */
export function deferInterrupts(outcome: string): () => void {
  let isInterrupted = false;
  for (const signal of SIGNALS)
    process.on(signal, () => {
      isInterrupted = true;
      console.error('Stopping, unless it is too late for that.');
    });
  return () => {
    if (isInterrupted) throw new Error(`${outcome}: the command was interrupted.`);
  };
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

/** Asks the server that runs on the folder. If none does, and in a cluster, one runs for as long as it takes. */
async function asAdmin<Result>(
  options: AdminOptions,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const { client, own } = await (options.store
    ? startTemporary(options)
    : connectOrStart(options, LOCK_TRIES));
  try {
    return await work(client);
  } finally {
    client.close();
    await own?.close();
  }
}

async function connectOrStart(
  options: AdminOptions,
  triesLeft: number,
): Promise<{ client: Client; own?: RunningServer }> {
  const { data } = options;
  const client = await connectToRunning(data);
  if (client) return { client };
  checkFolder(data, false);
  try {
    return await startTemporary(options);
  } catch (error) {
    // Another admin command may have the folder for a moment, or a server may be starting.
    if (codeOf(error) !== 'ELOCKED' || triesLeft === 0) throw error;
    await sleep(LOCK_PAUSE_MS);
    return connectOrStart(options, triesLeft - 1);
  }
}

async function startTemporary({
  data,
  store,
  assumeDurable,
  // Its own address ends with the command, so its links are relative unless it is told the real server's.
  publicUrl = '/',
}: AdminOptions): Promise<{ client: Client; own: RunningServer }> {
  const key = randomBytes(32).toString('hex');
  const settings = { data, store, assumeDurable, publicUrl, port: 0, httpPort: 0, adminKey: key };
  const own = await (await server()).startServer({ ...settings, translate: 'never' });
  return { own, client: await connectAsAdmin({ server: formatAddress(own), key, speaksTls: false }) };
}

async function connectToRunning(data: string): Promise<Client | undefined> {
  try {
    return await connectAsAdmin(readAdminPass(data));
  } catch {
    return undefined;
  }
}

async function connectAsAdmin({ server, key, speaksTls }: AdminPass): Promise<Client> {
  // The address is one of this machine's own, so the certificate needs no check.
  const client = await connect(server, speaksTls ? { trust: () => true } : {});
  try {
    await client.request('admin', { key });
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}

/** A command that only reads may be run by root too, unless it would have to create the lock that readers share. */
function checkFolder(data: string, onlyReads: boolean): void {
  if (!existsSync(join(data, 'users.json')))
    throw new Error(
      `${data} has no users.json. Name the data folder with --data; if this is it, use \`admin restore\` or \`admin recover\`.`,
    );
  if (!onlyReads || !existsSync(join(data, COPY_LOCK_FILE))) checkOwner(data);
}

/** Files that root wrote there would be closed to the server. */
function checkOwner(data: string): void {
  const owner = statSync(join(data, 'lock'), { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && process.getuid && owner !== process.getuid())
    throw new Error(
      `The server of ${data} runs as another user. Run this as them: sudo -u '#${owner}' wordquizzle admin …`,
    );
}
