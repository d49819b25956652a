import type { Reply, UserSummary } from '../../protocol/messages.js';
import type { MemoryAccounts } from './memory-accounts.js';
import type { User } from './user.js';

export const USERS_PAGE = 10_000;

export function summaryOf({ name, score, friends, banned = false }: User): UserSummary {
  return { name, score, friends: friends.length, banned };
}

/** The questions about everyone, which each store answers from indexes of its own. */
export function censusOperations(accounts: MemoryAccounts) {
  return {
    leaderboard: (name: string) => accounts.leaderboard.around(accounts.known(name)),

    users: (offset: number): Reply<'users'> => ({
      users: accounts
        .users()
        .slice(offset, offset + USERS_PAGE)
        .map(summaryOf),
      total: accounts.size,
    }),
  };
}
