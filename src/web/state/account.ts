import { fold } from '../../base/text.js';
import { isTooShort, MIN_PASSWORD_LENGTH } from '../../client/new-password.js';
import type { Request } from '../../protocol/messages.js';
import { t } from '../text.js';
import { forgetUser, me, request } from './connection.js';
import { closeLink, hash, linkedId, replaceHash } from './links.js';
import { dropToken, endSavedLogin, saveToken } from './saved-login.js';
import { deviceStorage, tabStorage } from './storage.js';

/** A device key lets this browser log in while strangers are guessing at the password. */
const deviceSlot = (name = me.value?.name ?? '') => `device ${fold(name)}`;
const deviceKey = (name?: string) => deviceStorage.getItem(deviceSlot(name)) ?? undefined;

function saveLogin({ token, device }: { token: string; device: string }): void {
  saveToken(token);
  deviceStorage.setItem(deviceSlot(), device);
}

export function checkNewPassword(password: string, again: string): void {
  if (isTooShort(password)) throw new Error(t('account.password-short', { least: MIN_PASSWORD_LENGTH }));
  if (password !== again) throw new Error(t('account.passwords-differ'));
}

export async function logIn(name: string, password: string, isNew: boolean): Promise<void> {
  if (isNew) await request('register', { name, password, invite: linkedId('invite') });
  const login = await request('login', { name, password, takeOver: true, device: deviceKey(name) });
  tabStorage.removeItem('guest');
  endSavedLogin();
  closeLink('invite');
  // A link to one thing is followed. A tab in the address may be where the last user left off.
  if (!hash.value.includes('=')) replaceHash('');
  me.value = { name: login.name, isGuest: false };
  saveLogin(login);
}

/** With a `token`, comes back as that guest. */
export async function becomeGuest(login: Request<'guest'> = {}): Promise<void> {
  const { name, token } = await request('guest', login);
  tabStorage.setItem('guest', token);
  me.value = { name, isGuest: true };
}

export async function ensureLogin(): Promise<void> {
  if (!me.value) await becomeGuest();
}

/** Needs no network. */
export function logOut(): void {
  endSavedLogin();
  forgetUser();
}

export async function changePassword(password: string, newPassword: string): Promise<void> {
  saveLogin(await request('changePassword', { password, newPassword, device: deviceKey() }));
}

export async function deleteAccount(password: string): Promise<void> {
  await request('deleteAccount', { password, device: deviceKey() });
  dropToken();
  forgetUser();
}
