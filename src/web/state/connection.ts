import { batch, signal } from '@preact/signals';
import type { Client } from '../../client/client.js';
import { ClientModel } from '../../client/model/client-model.js';
import { hasCode } from '../../client/refusals.js';
import { isLoopback } from '../../protocol/address.js';
import { QuizzleError } from '../../protocol/errors.js';
import { resetAddress } from './links.js';
import { bindTab, dial, dropToken, isTabStale, LOGIN_OVER, savedToken } from './saved-login.js';
import { tabStorage } from './storage.js';
import { showError, toasts } from './toasts.js';

const RETRY_MS = 2000;

export const isSecure = location.protocol === 'https:' || isLoopback(location.hostname);
export const me = signal<{ name: string; isGuest: boolean } | undefined>(undefined);
export const status = signal<'starting' | 'up' | 'down' | 'replaced'>('starting');

const resumeListeners: ((client: Client) => Promise<void>)[] = [];
let opening: Promise<Client> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Runs whenever a new connection has taken up a saved login. */
export function onResume(work: (client: Client) => Promise<void>): void {
  resumeListeners.push(work);
}

export function connection(): Promise<Client> {
  if (opening) return opening;
  const isCurrent = () => opening === attempt;
  const ended = (reason: unknown) => {
    if (!isCurrent()) return;
    opening = undefined;
    onClosed(reason);
  };
  const attempt: Promise<Client> = open(isCurrent);
  attempt.then(
    (client) => client.closed.then(ended),
    (error) => {
      if (isCurrent() && status.value === 'up') status.value = 'down';
      ended(error);
    },
  );
  opening = attempt;
  return attempt;
}

export const request: Client['request'] = async (name, ...payload) =>
  (await connection()).request(name, ...payload);

/** What the page shows of matches, rooms, invitations and notices. */
export const model = new ClientModel(request);

export function hasSavedLogin(): boolean {
  return Boolean(savedToken() ?? tabStorage.getItem('guest'));
}

/** Connects if there is a saved login. It never gives up, since a phone may have been locked for hours. */
export function comeOnline(): void {
  // `onClosed` hears of a failure.
  if (hasSavedLogin() || status.value === 'down') connection();
  else status.value = 'up';
}

/** Leaves nothing of this tab's user for the next one. A login that another tab has saved meanwhile is offered. */
export function forgetUser(): void {
  // The address stays for someone who has followed a link, and must log in first.
  if (me.value) resetAddress();
  opening?.then((client) => client.close()).catch(() => {});
  opening = undefined;
  clearTimeout(retry);
  tabStorage.clear();
  batch(() => {
    me.value = undefined;
    toasts.value = [];
    status.value = savedToken() ? 'replaced' : 'up';
  });
  model.reset();
}

/** Catches up with a login or a logout in another tab. */
export function followOtherTabs(): void {
  if (isTabStale()) forgetUser();
  else if (!me.value && status.value === 'up' && savedToken()) forgetUser();
  else if (status.value === 'replaced' && !hasSavedLogin()) forgetUser();
}

async function open(isCurrent: () => boolean): Promise<Client> {
  const client = await dial();
  const checkCurrent = () => {
    if (!isCurrent()) throw new QuizzleError('connection-lost', 'connection-closed');
  };
  client.onAny((event) => isCurrent() && model.take(event));
  client.onConnection((isConnected) => {
    if (isCurrent()) status.value = isConnected ? 'up' : 'down';
  });
  try {
    checkCurrent();
    const user = await resume(client);
    checkCurrent();
    if (user) {
      me.value = user;
      await Promise.all(resumeListeners.map((work) => work(client)));
    }
  } catch (error) {
    client.close();
    throw error;
  }
  status.value = 'up';
  return client;
}

async function resume(client: Client): Promise<typeof me.value> {
  const guest = tabStorage.getItem('guest');
  const token = guest ?? savedToken();
  if (!token) return undefined;
  if (!guest) bindTab(token);
  const match = tabStorage.getItem('match') ?? undefined;
  const { name } = await client.request(guest ? 'guest' : 'resume', { token, match });
  return { name, isGuest: guest !== null };
}

function onClosed(reason: unknown): void {
  if (hasCode(reason, 'replaced')) status.value = 'replaced';
  else if (hasCode(reason, ...LOGIN_OVER)) {
    const wasLoggedIn = me.value !== undefined;
    dropToken();
    forgetUser();
    if (wasLoggedIn) showError(reason);
  } else if (me.value || status.value !== 'up') {
    status.value = 'down';
    clearTimeout(retry);
    retry = setTimeout(comeOnline, RETRY_MS);
  }
}
