import { randomBytes } from 'node:crypto';
import { constants, copyFileSync, createReadStream, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { clusterAdmin, RunningServer } from 'wordquizzle/server';
import { codeOf } from '../../src/base/failure.js';
import { counted, printable, quoted } from '../../src/base/text.js';
import { type Client, connect, type Reply } from '../../src/index.js';
import { formatAddress } from '../../src/protocol/address.js';
import { type AdminPass, readAdminPass } from '../../src/storage/folder/admin-pass.js';
import { withTempFolder } from '../../src/storage/folder/temp-folder.js';
import { confirmed } from '../confirm.js';
import { UsageError } from '../failure.js';
import { printResult, SHELL_PREFIX } from '../output.js';
import { withProgressBar } from '../progress-bar.js';
import { type Query, query } from '../queries.js';
import { withScreen } from '../screen/open.js';
import { usersView, userView } from '../views/admin.js';

const LOCK_TRIES = 50;
const LOCK_PAUSE_MS = 100;

export interface AdminOptions {
  data: string;
  store?: string;
  assumeDurable?: boolean;
  json?: boolean;
}

// By the package's name, so that the server stays out of the executable's bundle.
const server = () => import('wordquizzle/server');

type ClusterAdmin = Awaited<ReturnType<typeof clusterAdmin>>;

export async function onCluster<Result>(
  options: AdminOptions,
  work: (cluster: ClusterAdmin, transfer: Parameters<ClusterAdmin['check']>[0]) => Promise<Result>,
): Promise<Result> {
  const cluster = await (await server()).clusterAdmin();
  return withProgressBar((progress) =>
    work(cluster, { ...options, store: options.store as string, progress }),
  );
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
  const folder = await copyTo(target, 'all', options);
  printResult(options, { backup: folder }, () => `The backup is in ${printable(folder)}.`);
}

export async function exportUsers(file: string | undefined, options: AdminOptions): Promise<void> {
  if (file && existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  await withTempFolder(async (copy) => {
    const users = join(await copyTo(copy, 'users', options), 'users.json');
    if (!file) return await pipeline(createReadStream(users), process.stdout, { end: false });
    copyFileSync(users, file, constants.COPYFILE_EXCL);
    printResult(options, { file }, () => `The users are in ${printable(file)}.`);
  });
}

/** Returns the new folder, which holds at least `what`, as of one instant. */
async function copyTo(
  target: string | undefined,
  what: 'users' | 'all',
  options: AdminOptions,
): Promise<string> {
  if (options.store) return onCluster(options, (cluster, transfer) => cluster.backUp(transfer, what, target));
  // The server writes only inside its data folder, where it surely may.
  const { folder } = await asAdmin(options, (client) => client.request('backUp'));
  if (target)
    await (await server()).copyStore(folder, target).finally(() => rmSync(folder, { recursive: true }));
  return target ?? folder;
}

export async function restore(backup: string, options: AdminOptions): Promise<void> {
  const { users, replaced } = await (options.store
    ? onCluster(options, (cluster, transfer) => cluster.restore(transfer, backup))
    : restoreFolder(backup, options.data));
  const without = statSync(backup).isFile() ? ', without decks or history' : '';
  printResult(
    options,
    { users, replaced },
    () => `Restored ${counted(users, 'user')}${without}. What was there before is kept in ${replaced}.`,
  );
}

async function restoreFolder(backup: string, data: string): Promise<Reply<'restore'>> {
  checkOwner(data);
  const { withStagedBackup, restoreStopped } = await (await server()).repairs();
  return withStagedBackup(backup, data, async (staged) => {
    const running = await connectToRunning(data);
    return running
      ? running.request('restore', { staged }).finally(() => running.close())
      : restoreStopped(data, staged);
  });
}

export async function recover(options: AdminOptions): Promise<void> {
  if (options.store) throw new UsageError('recover-needs-folder');
  checkOwner(options.data);
  const { recoverFolder } = await (await server()).repairs();
  const result = await recoverFolder(options.data);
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
    : connectOrStart(options.data, LOCK_TRIES));
  try {
    return await work(client);
  } finally {
    client.close();
    await own?.close();
  }
}

async function connectOrStart(
  data: string,
  triesLeft: number,
): Promise<{ client: Client; own?: RunningServer }> {
  const client = await connectToRunning(data);
  if (client) return { client };
  if (!existsSync(join(data, 'users.json')))
    throw new Error(
      `${data} has no users.json. Name the data folder with --data; if this is it, use \`admin restore\` or \`admin recover\`.`,
    );
  checkOwner(data);
  try {
    return await startTemporary({ data });
  } catch (error) {
    // Another admin command may have the folder for a moment, or a server may be starting.
    if (codeOf(error) !== 'ELOCKED' || triesLeft === 0) throw error;
    await sleep(LOCK_PAUSE_MS);
    return connectOrStart(data, triesLeft - 1);
  }
}

async function startTemporary({
  data,
  store,
  assumeDurable,
}: AdminOptions): Promise<{ client: Client; own: RunningServer }> {
  const key = randomBytes(32).toString('hex');
  const settings = { data, store, assumeDurable, port: 0, httpPort: 0, adminKey: key };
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

/** Files that root wrote there would be closed to the server. */
function checkOwner(data: string): void {
  const owner = statSync(join(data, 'lock'), { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && process.getuid && owner !== process.getuid())
    throw new Error(
      `The server of ${data} runs as another user. Run this as them: sudo -u '#${owner}' wordquizzle admin …`,
    );
}
