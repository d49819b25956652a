import type { Accounts } from '../accounts/accounts.js';
import { byName, rankingOf } from '../accounts/ranking.js';
import type { Account, Change, Points } from '../accounts/user.js';
import { DAY_MS } from '../base/clock.js';
import { quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';

const TOKEN_LIFETIME_MS = 90 * DAY_MS;
/** A user's oldest login makes room for one past this. */
const MAX_TOKENS = 20;

export type AccountOperations = ReturnType<typeof accountOperations>;

export function accountOperations(accounts: Accounts, commit: (change: Change) => void) {
  const known = (name: string): Account => {
    const account = accounts.find(name);
    if (!account) throw new QuizzleError('unknown-user', `Nobody named ${quoted(name)} is registered here.`);
    return account;
  };
  const liveTokens = (account: Account, now: number) =>
    (account.user.tokens ?? []).filter((token) => Date.parse(token.expires) > now);
  const pair = (name: string, otherName: string, selfError: string) => {
    const [account, other] = [known(name), known(otherName)];
    if (account === other) throw new QuizzleError('invalid-request', selfError);
    return { areFriends: account.friends.includes(other), other: other.user.name };
  };
  const friendOf = (name: string, otherName: string, selfError: string): string => {
    const { areFriends, other } = pair(name, otherName, selfError);
    if (!areFriends) throw new QuizzleError('not-friends', `You and ${other} are not friends.`);
    return other;
  };

  return {
    register(name: string, passwordHash: string): void {
      if (accounts.find(name)) throw new QuizzleError('name-taken', `The name ${name} is taken.`);
      commit({ kind: 'register', name, passwordHash });
    },

    credentials(name: string): { name: string; passwordHash: string | undefined } {
      const user = accounts.find(name)?.user;
      if (!user) throw new QuizzleError('not-registered', `${quoted(name)} is not registered here.`);
      return { name: user.name, passwordHash: user.passwordHash };
    },

    addToken(name: string, hash: string, now: number): void {
      const token = { hash, expires: new Date(now + TOKEN_LIFETIME_MS).toISOString() };
      commit({ kind: 'tokens', name, tokens: [...liveTokens(known(name), now), token].slice(-MAX_TOKENS) });
    },

    /** Returns the name as it was registered. */
    checkToken(name: string, hash: string, now: number): string {
      const account = accounts.find(name);
      if (account && liveTokens(account, now).some((token) => token.hash === hash)) return account.user.name;
      throw new QuizzleError('not-logged-in', 'That login has expired or was revoked.');
    },

    removeToken(name: string, hash: string, now: number): void {
      commit({
        kind: 'tokens',
        name,
        tokens: liveTokens(known(name), now).filter((token) => token.hash !== hash),
      });
    },

    /** Returns the friend's name as it was registered. */
    addFriend(name: string, friendName: string): string {
      const { areFriends, other } = pair(name, friendName, 'You cannot add yourself as a friend.');
      if (areFriends) throw new QuizzleError('already-friends', `You and ${other} are already friends.`);
      commit({ kind: 'befriend', names: [name, other] });
      return other;
    },

    /** Returns the friend's name as it was registered. */
    removeFriend(name: string, friendName: string): string {
      const friend = friendOf(name, friendName, 'You cannot remove yourself.');
      commit({ kind: 'unfriend', names: [name, friend] });
      return friend;
    },

    /** Returns the friend's name as it was registered. */
    opponent: (name: string, friendName: string) =>
      friendOf(name, friendName, 'You cannot challenge yourself.'),

    friends: (name: string) =>
      known(name)
        .friends.toSorted(byName)
        .map((friend) => friend.user.name),

    score: (name: string) => known(name).user.score,

    ranking: (name: string) => rankingOf(known(name)),

    leaderboard: (name: string) => accounts.leaderboard.around(known(name)),

    /** Returns the new scores, in the same order. */
    recordResult(points: Points): number[] {
      commit({ kind: 'result', points });
      return points.map(([name]) => known(name).user.score);
    },
  };
}
