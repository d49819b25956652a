import type { Reply } from '../../protocol/messages.js';
import type { Study } from '../features.js';
import type { AccountBook } from './book.js';
import type { Change } from './user.js';

/** Each that takes a name returns it as it was registered. Hashes are never handed out. */
export function adminOperations(
  accounts: AccountBook,
  commit: (change: Change) => void,
  { shelves, diaries }: Study,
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
        decks: shelves.own(name).map(({ id }) => id),
        matches: diaries.countsOf(name).matches,
      };
    },

    resetPassword: (name: string, passwordHash: string) => update(name, { passwordHash, tokens: [] }),

    ban: (name: string, banned: boolean) => update(name, banned ? { banned, tokens: [] } : { banned }),
  };
}
