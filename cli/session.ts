import { excerpt } from '../src/base/text.js';
import { unlessRefused } from '../src/client/refusals.js';
import { type Client, type Login, QuizzleError } from '../src/index.js';
import { DEFAULT_SERVER } from '../src/protocol/address.js';
import { connectTo } from './known-servers.js';
import { deviceKeyFor, findLogin, forgetLogin, type SavedLogin, saveLogin } from './logins.js';
import type { ClientOptions } from './options.js';

export interface Connected {
  client: Client;
  server: string;
}

export function chooseServer(options: ClientOptions): string {
  return options.server ?? (findLogin(options) ?? findLogin({}))?.server ?? DEFAULT_SERVER;
}

export async function withConnection<T>(
  options: ClientOptions,
  work: (connected: Connected) => Promise<T>,
): Promise<T> {
  const server = chooseServer(options);
  const client = await connectTo(server, options);
  try {
    return await work({ client, server });
  } finally {
    client.close();
  }
}

/** Connects to the server of the saved login, which `work` then resumes. */
export function withSavedLogin<T>(
  options: ClientOptions,
  work: (client: Client, login: SavedLogin) => Promise<T>,
): Promise<T> {
  const login = findLogin(options);
  // Connecting comes first even without a login: a missing server is the more useful thing to hear of.
  return withConnection({ ...options, server: login?.server ?? options.server }, ({ client, server }) => {
    if (login) return work(client, login);
    const reason = options.as ? 'no-saved-login-as' : 'no-saved-login';
    throw new QuizzleError('not-logged-in', reason, { name: excerpt(options.as ?? ''), address: server });
  });
}

export interface Credentials {
  name: string;
  password: string;
  isNew: boolean;
  invite?: string;
}

/** Nobody should type a password twice only to hear that they need an invitation. */
export async function checkRegistrationIsOpen(client: Client): Promise<void> {
  const { registration } = await client.request('registration');
  if (registration !== 'open')
    throw new QuizzleError('refused', registration === 'invite' ? 'invite-needed' : 'registration-closed');
}

/** Logs in without going online, and saves the login. */
export async function signIn(
  { client, server }: Connected,
  { name, password, isNew, invite }: Credentials,
): Promise<Login> {
  if (isNew) await client.request('register', { name, password, invite });
  const login = await client.request('login', {
    name,
    password,
    online: false,
    device: await deviceKeyFor({ server, name }),
  });
  await saveLogin({ server, name: login.name }, login);
  return login;
}

/** Revokes a token and forgets it. One that the server no longer knows needs no revoking. */
export async function signOut(client: Client, login: Omit<SavedLogin, 'savedAt'>): Promise<void> {
  if (await resumed(client, login.token, false)) await client.request('logout');
  await forgetLogin(login);
}

/** Returns nothing if the token is no longer good. */
export function resumed(client: Client, token: string, online: boolean): Promise<Login | undefined> {
  return unlessRefused('not-logged-in', client.request('resume', { token, online }));
}
