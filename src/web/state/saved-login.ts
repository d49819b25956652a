import type { Client } from '../../client/client.js';
import { hasCode } from '../../client/refusals.js';
import { connectWebSocket } from '../../client/websocket.js';
import { deviceStorage, tabStorage } from './storage.js';

// The token of the account that this browser is logged in to, which all its tabs share.

export const LOGIN_OVER = ['not-logged-in', 'login-ended', 'banned'] as const;
const RETRY_MS = 3000;
/** Enough of a token to tell it from another, and too little to log in with. */
const FINGERPRINT_LENGTH = 8;
/** Well within the time that the server gives a connection to log in. */
const SPARE_MS = 15_000;

let spare: Promise<Client> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Connects while the first screen is drawn, so that the next `dial` need not wait for two round trips. */
export function dialAhead(): void {
  const opening = dial();
  spare = opening;
  const drop = () => {
    if (spare !== opening) return;
    spare = undefined;
    opening.then((client) => client.close()).catch(() => {});
  };
  opening.then((client) => client.closed).then(drop, drop);
  setTimeout(drop, SPARE_MS);
}

export function dial(): Promise<Client> {
  const opened = spare;
  spare = undefined;
  return opened ?? connectWebSocket(() => new WebSocket(`${location.origin.replace('http', 'ws')}/ws`));
}

export function savedToken(): string | null {
  return deviceStorage.getItem('token');
}

export function saveToken(token: string): void {
  deviceStorage.setItem('token', token);
  bindTab(token);
}

/** Notes whose data this tab holds. */
export function bindTab(token: string): void {
  tabStorage.setItem('login', token.slice(-FINGERPRINT_LENGTH));
}

/** Whether the tab holds the data of a login that the browser no longer has. */
export function isTabStale(): boolean {
  const bound = tabStorage.getItem('login');
  return bound !== null && !savedToken()?.endsWith(bound);
}

/** For a token that the server has refused. One that another tab has saved since then stays. */
export function dropToken(): void {
  if (tabStorage.getItem('login') !== null && !isTabStale()) deviceStorage.removeItem('token');
}

/** Ends the saved login in this browser at once, and on the server as soon as that can be reached. */
export function endSavedLogin(): void {
  const token = savedToken();
  if (!token) return;
  deviceStorage.removeItem('token');
  setEndedTokens([...endedTokens(), token]);
  revokeEndedTokens();
}

export async function revokeEndedTokens(): Promise<void> {
  clearTimeout(retry);
  for (const token of endedTokens()) {
    try {
      await revoke(token);
    } catch (error) {
      if (!hasCode(error, ...LOGIN_OVER)) {
        retry = setTimeout(revokeEndedTokens, RETRY_MS);
        return;
      }
    }
    setEndedTokens(endedTokens().filter((each) => each !== token));
  }
}

/** It takes a connection of its own, since the page's may belong to the next user by now. */
async function revoke(token: string): Promise<void> {
  const client = await dial();
  try {
    await client.request('resume', { token, online: false });
    await client.request('logout');
  } finally {
    client.close();
  }
}

function endedTokens(): string[] {
  return JSON.parse(deviceStorage.getItem('ended tokens') ?? '[]');
}

function setEndedTokens(tokens: string[]): void {
  if (tokens.length > 0) deviceStorage.setItem('ended tokens', JSON.stringify(tokens));
  else deviceStorage.removeItem('ended tokens');
}
