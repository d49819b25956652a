import { fold } from '../src/base/text.js';
import type { ClientOptions } from './options.js';
import { savedFiles } from './saved.js';

export interface Account {
  server: string;
  name: string;
}

export interface SavedLogin extends Account {
  token: string;
  savedAt: number;
}

const logins = savedFiles<SavedLogin>('logins', ({ server, name, token }) =>
  [server, name, token].every((field) => typeof field === 'string'),
);
/** A device key is kept after a logout. It is no login, but it lets its user past the limit that a stranger's guesses cause. */
const devices = savedFiles<{ device: string }>('devices', ({ device }) => typeof device === 'string');

/** The latest login that fits the options. A token is never offered to another server than its own. */
export function findLogin({ server, as }: ClientOptions): SavedLogin | undefined {
  return logins
    .all()
    .filter((login) => (!server || login.server === server) && (!as || fold(login.name) === fold(as)))
    .sort((a, b) => b.savedAt - a.savedAt)[0];
}

export async function saveLogin(
  { server, name }: Account,
  { token, device }: { token: string; device: string },
): Promise<void> {
  const key = await keyOf({ server, name });
  logins.set(key, { server, name, token, savedAt: Date.now() });
  devices.set(key, { device });
}

export async function forgetLogin(account: Account): Promise<void> {
  logins.delete(await keyOf(account));
}

export async function deviceKeyFor(account: Account): Promise<string | undefined> {
  return devices.get(await keyOf(account))?.device;
}

async function keyOf({ server, name }: Account): Promise<string> {
  const { hash } = await import('node:crypto');
  return hash('sha256', `${server} ${fold(name)}`).slice(0, 16);
}
