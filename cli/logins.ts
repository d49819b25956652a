import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { fold } from '../src/base/text.js';
import type { ClientOptions } from './options.js';

export interface SavedLogin {
  server: string;
  name: string;
  token: string;
  savedAt: number;
}

// A file for each login, so that two players who sign in at once cannot overwrite each other.
const folder = join(process.env.WORDQUIZZLE_HOME || envPaths('wordquizzle', { suffix: '' }).config, 'logins');

/** The latest login that fits the options. A token is never offered to another server than its own. */
export function findLogin({ server, as }: ClientOptions): SavedLogin | undefined {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => readLogin(join(folder, file)) ?? [])
    .filter((login) => (!server || login.server === server) && (!as || fold(login.name) === fold(as)))
    .sort((a, b) => b.savedAt - a.savedAt)[0];
}

export async function saveLogin(login: Omit<SavedLogin, 'savedAt'>): Promise<void> {
  const path = await pathOf(login);
  const draft = `${path}.${process.pid}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify({ ...login, savedAt: Date.now() }), { mode: 0o600 });
  renameSync(draft, path);
}

export async function forgetLogin(login: Pick<SavedLogin, 'server' | 'name'>): Promise<void> {
  rmSync(await pathOf(login), { force: true });
}

async function pathOf({ server, name }: Pick<SavedLogin, 'server' | 'name'>): Promise<string> {
  const { hash } = await import('node:crypto');
  return join(folder, `${hash('sha256', `${server} ${fold(name)}`).slice(0, 16)}.json`);
}

/** A damaged file is no login; logging in again replaces it. */
function readLogin(path: string): SavedLogin | undefined {
  try {
    const login = JSON.parse(readFileSync(path, 'utf8'));
    return [login.server, login.name, login.token].every((field) => typeof field === 'string')
      ? login
      : undefined;
  } catch {
    return undefined;
  }
}
