import { fold } from '../../base/text.js';
import { ask, forgetLogin, me } from './connection.js';

/** Lets this browser in while strangers are guessing at the password. */
const deviceSlot = (name = me.value?.name ?? '') => `device ${fold(name)}`;
const deviceKey = (name?: string) => localStorage.getItem(deviceSlot(name)) ?? undefined;

function keep({ token, device }: { token: string; device: string }): void {
  localStorage.setItem('token', token);
  localStorage.setItem(deviceSlot(), device);
}

export async function logIn(name: string, password: string, isNew: boolean): Promise<void> {
  if (isNew) await ask('register', { name, password });
  const login = await ask('login', { name, password, takeOver: true, device: deviceKey(name) });
  sessionStorage.removeItem('guest');
  me.value = { name: login.name, isGuest: false };
  keep(login);
}

export async function beAtLeastGuest(): Promise<void> {
  if (me.value) return;
  const { name, token } = await ask('guest');
  sessionStorage.setItem('guest', token);
  me.value = { name, isGuest: true };
}

export async function logOut(): Promise<void> {
  await ask('logout');
  forgetLogin();
}

export async function changePassword(password: string, newPassword: string): Promise<void> {
  keep(await ask('changePassword', { password, newPassword, device: deviceKey() }));
}

export async function deleteAccount(password: string): Promise<void> {
  await ask('deleteAccount', { password, device: deviceKey() });
  forgetLogin();
}
