import { signal } from '@preact/signals';
import type { Client } from '../../client/client.js';
import { connectWebSocket } from '../../client/websocket.js';
import { isLoopback } from '../../protocol/address.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { ServerEvent } from '../../protocol/messages.js';
import { complain } from './notices.js';

const RETRY_MS = 2000;
const LOGIN_OVER = ['not-logged-in', 'login-ended', 'banned'];

export const mayHoldAccount = location.protocol === 'https:' || isLoopback(location.hostname);
export const me = signal<{ name: string; isGuest: boolean } | undefined>(undefined);
export const status = signal<'starting' | 'up' | 'down' | 'replaced'>('starting');

const listeners: ((event: ServerEvent) => void)[] = [];
const arrivals: ((client: Client) => Promise<void>)[] = [];
let opening: Promise<Client> | undefined;

export function onEvent(listener: (event: ServerEvent) => void): void {
  listeners.push(listener);
}

/** Runs whenever a new connection has taken up a saved login. */
export function onArrival(work: (client: Client) => Promise<void>): void {
  arrivals.push(work);
}

export function connection(): Promise<Client> {
  opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

export const ask: Client['request'] = async (name, ...payload) =>
  (await connection()).request(name, ...payload);

/** Never gives up, since a phone may have been locked for hours. */
export function comeOnline(): void {
  if (!localStorage.getItem('token') && !sessionStorage.getItem('guest')) {
    status.value = 'up';
    return;
  }
  connection().catch(lost);
}

export function forgetLogin(): void {
  localStorage.removeItem('token');
  sessionStorage.clear();
  me.value = undefined;
}

async function open(): Promise<Client> {
  const client = await connectWebSocket(() => new WebSocket(`${location.origin.replace('http', 'ws')}/ws`));
  client.onAny((event) => {
    for (const listener of listeners) listener(event);
  });
  client.onConnection((isConnected) => {
    status.value = isConnected ? 'up' : 'down';
  });
  await resume(client).catch((error) => {
    client.close();
    throw error;
  });
  client.closed.then((reason) => {
    opening = undefined;
    lost(reason);
  });
  status.value = 'up';
  return client;
}

async function resume(client: Client): Promise<void> {
  const guest = sessionStorage.getItem('guest');
  const token = guest ?? localStorage.getItem('token');
  if (!token) return;
  const match = sessionStorage.getItem('match') ?? undefined;
  const { name } = await client.request(guest ? 'guest' : 'resume', { token, match });
  me.value = { name, isGuest: guest !== null };
  await Promise.all(arrivals.map((work) => work(client)));
}

function lost(reason: unknown): void {
  const code = reason instanceof QuizzleError ? reason.code : '';
  if (code === 'replaced') status.value = 'replaced';
  else if (LOGIN_OVER.includes(code)) {
    if (me.value) complain(reason);
    forgetLogin();
    status.value = 'up';
  } else if (me.value || status.value !== 'up') {
    status.value = 'down';
    setTimeout(comeOnline, RETRY_MS);
  }
}
