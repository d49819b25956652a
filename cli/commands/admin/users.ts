import { randomBytes } from 'node:crypto';
import { printable, quoted } from '../../../src/base/text.js';
import type { Reply } from '../../../src/index.js';
import { confirm } from '../../confirm.js';
import { UsageError } from '../../failure.js';
import { printResult } from '../../output.js';
import { query } from '../../queries.js';
import { withScreen } from '../../screen/open.js';
import { usersView, userView } from '../../views/admin.js';

import { type AdminOptions, asAdmin, ask } from './access.js';

export function users(options: AdminOptions): Promise<void> {
  return ask(async (client) => {
    const users: Reply<'users'>['users'] = [];
    for (;;) {
      const page = await client.request('users', { offset: users.length });
      users.push(...page.users);
      if (page.users.length === 0 || users.length >= page.total)
        return { payload: { users }, text: () => usersView(users) };
    }
  }, options);
}

export const show = (name: string, options: AdminOptions) => ask(query('user', { name }, userView), options);

export function ban(name: string, banned: boolean, options: AdminOptions): Promise<void> {
  const done = banned ? 'is banned, and logged out everywhere.' : 'may log in again.';
  return ask(
    query('ban', { name, banned }, (reply) => `${printable(reply.name)} ${done}`),
    options,
  );
}

export async function resetPassword(
  name: string,
  options: AdminOptions & { passwordStdin?: boolean },
): Promise<void> {
  const given = options.passwordStdin
    ? await withScreen({ prompts: false }, (screen) => screen.ask({ text: '' }))
    : undefined;
  if (options.passwordStdin && !given) throw new UsageError('no-password-given');
  const password = given ?? randomBytes(9).toString('base64url');
  const reply = await asAdmin(options, (client) => client.request('resetPassword', { name, password }));
  const outcome = given ? 'has the new password' : `now has the password ${password}`;
  printResult(
    options,
    given ? reply : { ...reply, password },
    () =>
      `${printable(reply.name)} ${outcome}\nThey are logged out everywhere, and can change it with \`wordquizzle passwd\`.`,
  );
}

export async function deleteUser(name: string, options: AdminOptions): Promise<void> {
  await confirm(`Delete ${quoted(name)} for good, with their decks and history?`);
  await ask(
    query('deleteUser', { name }, (reply) => `${printable(reply.name)} is deleted.`),
    options,
  );
}
