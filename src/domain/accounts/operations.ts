import { fold, quoted } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { AccountBook } from './book.js';
import { friendsAsText, rankingOf } from './ranking.js';
import type { Account, Change, Points } from './user.js';

/** And as many blocked. */
export const MAX_FRIENDS = 2000;

export type AccountOperations = ReturnType<typeof accountOperations>;

/** Those that take another user's name return it as it was registered. */
export function accountOperations(accounts: AccountBook, commit: (change: Change) => void) {
  const pair = (name: string, otherName: string, selfError: string) => {
    const [me, other] = [accounts.known(name), accounts.known(otherName)];
    if (me.key === other.key) throw new QuizzleError('invalid-request', selfError);
    return { me, other, otherName: other.user.name, areFriends: me.user.friends.includes(other.user.name) };
  };
  const friendOf = (name: string, typed: string, selfError: string): string => {
    const { areFriends, otherName } = pair(name, typed, selfError);
    if (!areFriends) throw new QuizzleError('not-friends', `You and ${otherName} are not friends.`);
    return otherName;
  };
  const blockedBy = ({ user }: Account) => user.blocked ?? [];
  const blocks = (account: Account, other: Account) =>
    blockedBy(account).some((name) => fold(name) === other.key);

  const checkNameIsFree = (name: string): void => {
    if (accounts.find(name)) throw new QuizzleError('name-taken', `The name ${name} is taken.`);
  };

  return {
    checkNameIsFree,

    register(name: string, passwordHash: string): void {
      checkNameIsFree(name);
      commit({ kind: 'register', name, passwordHash });
    },

    deleteUser(typed: string): { name: string; friends: string[] } {
      const { user } = accounts.known(typed);
      commit({ kind: 'delete', name: user.name });
      return { name: user.name, friends: [...user.friends] };
    },

    addFriend(name: string, typed: string): string {
      const { me, other, otherName, areFriends } = pair(name, typed, 'You cannot add yourself as a friend.');
      if (areFriends) throw new QuizzleError('already-friends', `You and ${otherName} are already friends.`);
      if (blocks(me, other))
        throw new QuizzleError('refused', `You have blocked ${otherName}. Unblock them first.`);
      if (blocks(other, me) || other.user.banned)
        throw new QuizzleError('refused', `${otherName} cannot be added.`);
      const full = [me, other].find(({ user }) => user.friends.length >= MAX_FRIENDS);
      if (full)
        throw new QuizzleError(
          'quota-exceeded',
          `${full.user.name} has ${MAX_FRIENDS} friends, which is the limit.`,
        );
      commit({ kind: 'befriend', names: [name, otherName] });
      return otherName;
    },

    removeFriend(name: string, typed: string): string {
      const friend = friendOf(name, typed, 'You cannot remove yourself.');
      commit({ kind: 'unfriend', names: [name, friend] });
      return friend;
    },

    /** Ends any friendship. The block stays on the name, even if its account is deleted and made again. */
    block(name: string, typed: string): string {
      const { me, other, otherName, areFriends } = pair(name, typed, 'You cannot block yourself.');
      if (!blocks(me, other)) {
        if (blockedBy(me).length >= MAX_FRIENDS)
          throw new QuizzleError('quota-exceeded', `You can block ${MAX_FRIENDS} names at most.`);
        commit({ kind: 'update', name, fields: { blocked: [...blockedBy(me), otherName] } });
      }
      if (areFriends) commit({ kind: 'unfriend', names: [name, otherName] });
      return otherName;
    },

    unblock(name: string, typed: string): void {
      const before = blockedBy(accounts.known(name));
      const blocked = before.filter((each) => fold(each) !== fold(typed));
      if (blocked.length === before.length)
        throw new QuizzleError('unknown-user', `You have not blocked ${quoted(typed)}.`);
      commit({ kind: 'update', name, fields: { blocked } });
    },

    blocked: (name: string) => [...blockedBy(accounts.known(name))],

    exists: (name: string) => accounts.find(name) !== undefined,

    opponent: (name: string, friendName: string) =>
      friendOf(name, friendName, 'You cannot challenge yourself.'),

    /** Two who have met once may meet again, friends or not. */
    formerOpponent(name: string, typed: string): string {
      const { me, other, otherName } = pair(name, typed, 'You cannot challenge yourself.');
      if (blocks(me, other) || blocks(other, me))
        throw new QuizzleError('refused', `${otherName} cannot be challenged.`);
      return otherName;
    },

    friends: (name: string) => accounts.known(name).user.friends,

    /** By name and between spaces, which is far quicker to take apart than JSON. */
    friendsAsText: (name: string) => friendsAsText(accounts.known(name).user),

    score: (name: string) => accounts.known(name).user.score,

    ranking: (name: string) => rankingOf(accounts.known(name)),

    recordResult: (points: Points) => commit({ kind: 'result', points }),
  };
}
