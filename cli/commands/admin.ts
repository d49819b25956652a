import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { counted, printable, quoted } from '../../src/base/text.js';
import { type Client, connect, type Reply } from '../../src/index.js';
import { readAdminPass } from '../../src/store/admin-pass.js';
import { confirmed } from '../confirm.js';
import { UsageError } from '../failure.js';
import { printResult, SHELL_PREFIX } from '../output.js';
import { type Query, query } from '../queries.js';
import { withScreen } from '../screen/open.js';
import { usersView, userView } from '../views/admin.js';

export interface AdminOptions {
  data: string;
  json?: boolean;
}

// By the package's name, so that the server stays out of the executable's bundle.
const server = () => import('wordquizzle/server');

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
  if (options.passwordStdin && !given) throw new UsageError('No password was given.');
  const password = given ?? randomBytes(9).toString('base64url');
  const reply = await asAdmin(options, (client) => client.request('resetPassword', { name, password }));
  const news = given ? 'has the new password' : `now has the password ${password}`;
  printResult(
    options,
    given ? reply : { ...reply, password },
    () =>
      `${printable(reply.name)} ${news}\nThey are logged out everywhere, and can change it with \`wordquizzle passwd\`.`,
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

export function check(options: AdminOptions): Promise<void> {
  const view = ({ users, records }: Reply<'checkFiles'>) =>
    `All is well: ${counted(users, 'user')} and ${counted(records, 'record')}.`;
  return ask(query('checkFiles', {}, view), options);
}

export async function backUp(target: string | undefined, options: AdminOptions): Promise<void> {
  if (target && existsSync(target)) throw new Error(`${target} exists already. Name a new folder.`);
  // The server writes only inside its data folder, where it surely may.
  let { folder } = await asAdmin(options, (client) => client.request('backUp'));
  if (target) {
    await (await server()).copyStore(folder, target).finally(() => rmSync(folder, { recursive: true }));
    folder = target;
  }
  printResult(options, { backup: folder }, () => `The backup is in ${printable(folder)}.`);
}

export async function restore(backup: string, options: AdminOptions): Promise<void> {
  const { stageRestore, restoreStopped } = await server();
  await stageRestore(backup, options.data);
  const running = await enter(options.data).catch(() => undefined);
  const { users, replaced } = await (running
    ? running.request('restore').finally(() => running.close())
    : restoreStopped(options.data));
  printResult(
    options,
    { users, replaced },
    () => `Restored ${counted(users, 'user')}. What was there before is kept in ${replaced}.`,
  );
}

export async function recover(options: AdminOptions): Promise<void> {
  const result = await (await server()).recoverFolder(options.data);
  const lines = [
    ...result.leftOut.map((what) => `Left out: ${printable(what)}`),
    `The folder has ${counted(result.users, 'user')}, and will start. The files as they were are kept in ${result.kept}.`,
  ];
  printResult(options, result, () => lines.join('\n'));
}

/** Asks the server that runs on the folder. If none does, one runs for as long as it takes. */
async function asAdmin<Result>(
  { data }: AdminOptions,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  let client = await enter(data).catch(() => undefined);
  if (!client && !existsSync(join(data, 'users.json')))
    throw new Error(
      `${data} has no users.json. Name the data folder with --data; if this is it, use \`admin restore\` or \`admin recover\`.`,
    );
  const own = client
    ? undefined
    : await (await server()).startServer({ data, port: 0, httpPort: 0, translate: 'never' });
  try {
    client ??= await enter(data);
    return await work(client);
  } finally {
    client?.close();
    await own?.close();
  }
}

async function enter(data: string): Promise<Client> {
  const { server, key, speaksTls } = readAdminPass(data);
  // The address is one of this machine's own, so nobody stands between.
  const client = await connect(server, speaksTls ? { trust: () => true } : {});
  try {
    await client.request('admin', { key });
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}
