import { checkedName } from '../../src/domain/accounts/names.js';
import { explain, isRefusal } from '../failure.js';
import { askPassword, NEW_PASSWORD, PASSWORD } from '../screen/password.js';
import type { Screen } from '../screen/screen.js';
import { type Connected, checkRegistrationIsOpen, signIn } from '../session.js';
import { bold, red } from '../style.js';

/** Asks until somebody has logged in or registered. Returns nothing if they would rather leave. */
export async function welcome(
  connected: Connected,
  screen: Screen,
): Promise<{ name: string; token: string } | undefined> {
  for (;;) {
    const line = await screen.ask({ text: `${bold('register')}, ${bold('login')} or ${bold('quit')}? › ` });
    const [choice = '', typedName] = (line ?? 'quit').trim().split(/\s+/);
    const verb = ['register', 'login', 'quit', 'exit'].find(
      (each) => choice && each.startsWith(choice.toLowerCase()),
    );
    if (verb === 'quit' || verb === 'exit') return undefined;
    if (!verb) {
      screen.note('Type `register` if you are new here, or `login` if you have an account.');
      continue;
    }
    const isNew = verb === 'register';
    try {
      const invite = isNew ? await askForInvite(connected, screen) : undefined;
      const name = typedName ?? (await screen.ask({ text: 'Name: ' }))?.trim();
      if (!name) continue;
      if (isNew) checkedName(name);
      const password = await askPassword(screen, isNew ? NEW_PASSWORD : PASSWORD);
      if (password) return await signIn(connected, { name, password, isNew, invite });
    } catch (error) {
      if (!isRefusal(error, connected.client)) throw error;
      screen.note(red(explain(error, '')));
    }
  }
}

async function askForInvite({ client }: Connected, screen: Screen): Promise<string | undefined> {
  if ((await client.request('registration')).registration === 'open') return undefined;
  const invite = (await screen.ask({ text: 'Your invitation link: ' }))?.trim() || undefined;
  if (!invite) await checkRegistrationIsOpen(client);
  return invite;
}
