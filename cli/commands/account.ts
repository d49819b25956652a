import { checkedName } from '../../src/accounts/names.js';
import { printable } from '../../src/base/text.js';
import { UsageError } from '../failure.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { withScreen } from '../screen/open.js';
import { askPassword } from '../screen/password.js';
import { chooseServer, signIn as signInWith, signOut, withConnection, withSavedLogin } from '../session.js';

export async function signIn(
  verb: 'register' | 'login',
  name: string,
  options: ClientOptions & { passwordStdin?: boolean },
): Promise<void> {
  const isNew = verb === 'register';
  if (!options.passwordStdin && !process.stdin.isTTY) {
    throw new UsageError('There is no terminal to ask for the password on. Pass it with --password-stdin.');
  }
  // Nobody should type a password twice only to hear that the name was no good.
  if (isNew) checkedName(name);
  await withConnection(chooseServer(options), async (connected) => {
    const password = await withScreen({ prompts: process.stdin.isTTY }, (screen) =>
      askPassword(screen, isNew),
    );
    if (!password) throw new UsageError('No password was given.');
    const login = await signInWith(connected, { name, password, isNew });
    printResult(options, { name: login.name }, () =>
      isNew
        ? `Welcome, ${printable(login.name)}! You are logged in. Try \`wordquizzle challenge --bot\`.`
        : `You are logged in as ${printable(login.name)}.`,
    );
  });
}

export function logout(options: ClientOptions): Promise<void> {
  return withSavedLogin(options, async (client, login) => {
    await signOut(client, login);
    printResult(options, {}, () => `${printable(login.name)} is logged out.`);
  });
}
