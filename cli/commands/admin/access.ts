import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { clusterAdmin, RunningServer } from 'wordquizzle/server';
import { codeOf } from '../../../src/base/failure.js';
import { type Client, connect } from '../../../src/index.js';
import { formatAddress } from '../../../src/protocol/address.js';
import { type AdminPass, readAdminPass } from '../../../src/storage/folder/admin-pass.js';
import { COPY_LOCK_FILE } from '../../../src/storage/folder/file-names.js';
import { printResult, SHELL_PREFIX } from '../../output.js';
import { withProgressBar } from '../../progress-bar.js';
import type { Query } from '../../queries.js';

// How an admin command reaches the data: through the running server, a temporary one, or a cluster's store.

const LOCK_TRIES = 50;
const LOCK_PAUSE_MS = 100;

export interface AdminOptions {
  data: string;
  store?: string;
  assumeDurable?: boolean;
  publicUrl?: string;
  json?: boolean;
}

// By the package's name, so that the server stays out of the executable's bundle.
const server = () => import('wordquizzle/server');
export const repairs = async () => (await server()).repairs();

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

/** Asks the server that runs on the folder. If none does, and in a cluster, one runs for as long as it takes. */
export async function asAdmin<Result>(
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

export async function connectToRunning(data: string): Promise<Client | undefined> {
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
export function checkFolder(data: string, onlyReads: boolean): void {
  if (!existsSync(join(data, 'users.json')))
    throw new Error(
      `${data} has no users.json. Name the data folder with --data; if this is it, use \`admin restore\` or \`admin recover\`.`,
    );
  if (!onlyReads || !existsSync(join(data, COPY_LOCK_FILE))) checkOwner(data);
}

/** Files that root wrote there would be closed to the server. */
export function checkOwner(data: string): void {
  const owner = statSync(join(data, 'lock'), { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && process.getuid && owner !== process.getuid())
    throw new Error(
      `The server of ${data} runs as another user. Run this as them: sudo -u '#${owner}' wordquizzle admin …`,
    );
}
