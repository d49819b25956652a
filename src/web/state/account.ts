import { fold } from '../../base/text.js';
import type { Request } from '../../protocol/messages.js';
import { forgetLogin, me, request } from './connection.js';

/** A device key lets this browser log in while strangers are guessing at the password. */
const deviceSlot = (name = me.value?.name ?? '') => `device ${fold(name)}`;
const deviceKey = (name?: string) => localStorage.getItem(deviceSlot(name)) ?? undefined;

function saveLogin({ token, device }: { token: string; device: string }): void {
  localStorage.setItem('token', token);
  localStorage.setItem(deviceSlot(), device);
}

export async function logIn(name: string, password: string, isNew: boolean): Promise<void> {
  if (isNew) await request('register', { name, password });
  const login = await request('login', { name, password, takeOver: true, device: deviceKey(name) });
  sessionStorage.removeItem('guest');
  me.value = { name: login.name, isGuest: false };
  saveLogin(login);
}

/** With a `token`, comes back as that guest. */
export async function becomeGuest(login: Request<'guest'> = {}): Promise<void> {
  const { name, token } = await request('guest', login);
  sessionStorage.setItem('guest', token);
  me.value = { name, isGuest: true };
}

export async function ensureLogin(): Promise<void> {
  if (!me.value) await becomeGuest();
}

export async function logOut(): Promise<void> {
  await request('logout');
  forgetLogin();
}

export async function changePassword(password: string, newPassword: string): Promise<void> {
  saveLogin(await request('changePassword', { password, newPassword, device: deviceKey() }));
}

export async function deleteAccount(password: string): Promise<void> {
  await request('deleteAccount', { password, device: deviceKey() });
  forgetLogin();
}
