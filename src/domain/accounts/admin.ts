import type { Reply } from '../../protocol/messages.js';
import type { Features } from '../features.js';
import type { Accounts } from './accounts.js';
import { type Change, newPasswordFields } from './user.js';

/** Each operation that takes a name returns it as it was registered. Hashes are never handed out. */
export function adminOperations(
  accounts: Accounts,
  commit: (change: Change) => void,
  { userDecks, results }: Features,
) {
  const update = (typed: string, fields: Extract<Change, { kind: 'update' }>['fields']) => {
    const { name } = accounts.known(typed).user;
    commit({ kind: 'update', name, fields });
    return name;
  };

  return {
    user(typed: string, now: number): Omit<Reply<'user'>, 'online'> {
      const { name, score, friends, blocked = [], banned = false, tokens = [] } = accounts.known(typed).user;
      return {
        name,
        score,
        banned,
        friends: [...friends],
        blocked: [...blocked],
        logins: tokens.filter(({ expires }) => Date.parse(expires) > now).length,
        decks: userDecks.own(name).map(({ id }) => id),
        matches: results.historyOf(name).size,
      };
    },

    resetPassword: (name: string, passwordHash: string) =>
      update(name, newPasswordFields(accounts.known(name).user, passwordHash, [])),

    ban: (name: string, banned: boolean) => update(name, banned ? { banned, tokens: [] } : { banned }),
  };
}
