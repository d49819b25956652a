import { printable } from '../../src/base/text.js';
import { checkedName } from '../../src/domain/accounts/names.js';
import { UsageError } from '../failure.js';
import { deviceKeyFor, forgetLogin, saveLogin } from '../logins.js';
import type { ClientOptions } from '../options.js';
import { printResult, SHELL_PREFIX } from '../output.js';
import { withScreen } from '../screen/open.js';
import { askPassword, NEW_PASSWORD, PASSWORD, type PasswordPrompt } from '../screen/password.js';
import {
  checkRegistrationIsOpen,
  signIn as signInWith,
  signOut,
  withConnection,
  withSavedLogin,
} from '../session.js';
import { dueView } from '../views/assignments.js';

type PasswordOptions = ClientOptions & { passwordStdin?: boolean; invite?: string };

export async function signIn(
  verb: 'register' | 'login',
  name: string,
  options: PasswordOptions,
): Promise<void> {
  const isNew = verb === 'register';
  checkCanAsk(options);
  // Nobody should type a password twice only to hear that the name was no good.
  if (isNew) checkedName(name);
  await withConnection(options, async (connected) => {
    const { invite } = options;
    if (isNew && invite === undefined) await checkRegistrationIsOpen(connected.client);
    const [password] = await askPasswords([isNew ? NEW_PASSWORD : PASSWORD]);
    const login = await signInWith(connected, { name, password, isNew, invite });
    const due = !isNew && !options.json && dueView(await connected.client.request('homework'), SHELL_PREFIX);
    printResult(options, { name: login.name }, () =>
      isNew
        ? `Welcome, ${printable(login.name)}! You are logged in. Try \`wordquizzle challenge --bot\`.`
        : `You are logged in as ${printable(login.name)}.${due ? `\n\n${due}` : ''}`,
    );
  });
}

export function logout(options: ClientOptions): Promise<void> {
  return withSavedLogin(options, async (client, login) => {
    await signOut(client, login);
    printResult(options, {}, () => `${printable(login.name)} is logged out.`);
  });
}

export function changePassword(options: PasswordOptions): Promise<void> {
  checkCanAsk(options);
  return withSavedLogin(options, async (client, login) => {
    await client.request('resume', { token: login.token, online: false });
    const [password, newPassword] = await askPasswords([
      { text: 'Current password: ' },
      { ...NEW_PASSWORD, text: 'New password: ' },
    ]);
    await saveLogin(
      login,
      await client.request('changePassword', { password, newPassword, device: await deviceKeyFor(login) }),
    );
    printResult(options, {}, () => 'Your password is changed, and your other logins are revoked.');
  });
}

export function deleteAccount(options: PasswordOptions): Promise<void> {
  checkCanAsk(options);
  return withSavedLogin(options, async (client, login) => {
    const { name } = await client.request('resume', { token: login.token, online: false });
    const [password] = await askPasswords([
      { text: `To delete ${printable(name)} for good, with all decks and history, give the password: ` },
    ]);
    await client.request('deleteAccount', { password, device: await deviceKeyFor(login) });
    await forgetLogin(login);
    printResult(options, {}, () => `${printable(name)} is deleted.`);
  });
}

function checkCanAsk({ passwordStdin }: PasswordOptions): void {
  if (!passwordStdin && !process.stdin.isTTY) throw new UsageError('no-terminal-for-password');
}

function askPasswords<const Prompts extends PasswordPrompt[]>(
  prompts: Prompts,
): Promise<{ [At in keyof Prompts]: string }> {
  return withScreen({ prompts: process.stdin.isTTY }, async (screen) => {
    const passwords: string[] = [];
    for (const prompt of prompts) {
      const password = await askPassword(screen, prompt);
      if (!password) throw new UsageError('no-password-given');
      passwords.push(password);
    }
    return passwords as { [At in keyof Prompts]: string };
  });
}
