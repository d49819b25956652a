import { signal } from '@preact/signals';
import type { Client } from '../../client/client.js';
import { ClientModel } from '../../client/model/client-model.js';
import { connectWebSocket } from '../../client/websocket.js';
import { isLoopback } from '../../protocol/address.js';
import { QuizzleError } from '../../protocol/errors.js';
import { showError } from './toasts.js';

const RETRY_MS = 2000;
const LOGIN_OVER = ['not-logged-in', 'login-ended', 'banned'];

export const isSecure = location.protocol === 'https:' || isLoopback(location.hostname);
export const me = signal<{ name: string; isGuest: boolean } | undefined>(undefined);
export const status = signal<'starting' | 'up' | 'down' | 'replaced'>('starting');

const resumeListeners: ((client: Client) => Promise<void>)[] = [];
let opening: Promise<Client> | undefined;

/** Runs whenever a new connection has taken up a saved login. */
export function onResume(work: (client: Client) => Promise<void>): void {
  resumeListeners.push(work);
}

export function connection(): Promise<Client> {
  opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

export const request: Client['request'] = async (name, ...payload) =>
  (await connection()).request(name, ...payload);

/** What the page shows of matches, rooms, invitations and notices. */
export const model = new ClientModel(request);

/** Connects if there is a saved login. It never gives up, since a phone may have been locked for hours. */
export function comeOnline(): void {
  if (!localStorage.getItem('token') && !sessionStorage.getItem('guest')) {
    status.value = 'up';
    return;
  }
  connection().catch(onClosed);
}

export function forgetLogin(): void {
  localStorage.removeItem('token');
  sessionStorage.clear();
  me.value = undefined;
  model.reset();
}

async function open(): Promise<Client> {
  const client = await connectWebSocket(() => new WebSocket(`${location.origin.replace('http', 'ws')}/ws`));
  client.onAny((event) => model.take(event));
  client.onConnection((isConnected) => {
    status.value = isConnected ? 'up' : 'down';
  });
  await resume(client).catch((error) => {
    client.close();
    throw error;
  });
  client.closed.then((reason) => {
    opening = undefined;
    onClosed(reason);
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
  await Promise.all(resumeListeners.map((work) => work(client)));
}

function onClosed(reason: unknown): void {
  const code = reason instanceof QuizzleError ? reason.code : '';
  if (code === 'replaced') status.value = 'replaced';
  else if (LOGIN_OVER.includes(code)) {
    if (me.value) showError(reason);
    forgetLogin();
    status.value = 'up';
  } else if (me.value || status.value !== 'up') {
    status.value = 'down';
    setTimeout(comeOnline, RETRY_MS);
  }
}
