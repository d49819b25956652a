import { excerpt, fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Classes } from '../classes/classes.js';
import { type Accounts, unknownUser } from './accounts.js';
import { friendsAsText, rankingOf } from './ranking.js';
import type { Account, Change } from './user.js';

/** A user can also block this many names. */
export const MAX_FRIENDS = 2000;

export type AccountOperations = ReturnType<typeof accountOperations>;

/** Operations that take another user's name return it as it was registered. */
export function accountOperations(accounts: Accounts, commit: (change: Change) => void, classes: Classes) {
  const pair = (name: string, otherName: string, action: string) => {
    const [me, other] = [accounts.known(name), accounts.known(otherName)];
    if (me.key === other.key) throw new QuizzleError('invalid-request', 'not-yourself', { action });
    // Outside their classes, pupils and other users do not exist for each other.
    if ((me.user.pupil || other.user.pupil) && !classes.areClassmates(name, otherName))
      throw unknownUser(otherName);
    return { me, other, otherName: other.user.name, areFriends: me.user.friends.includes(other.user.name) };
  };
  const notFriends = (name: string) => new QuizzleError('not-friends', 'not-your-friend', { name });
  const blockedBy = ({ user }: Account) => user.blocked ?? [];
  const blocks = (account: Account, other: Account) =>
    blockedBy(account).some((name) => fold(name) === other.key);

  const unblocked = ({ me, other, otherName }: ReturnType<typeof pair>): string => {
    if (blocks(me, other) || blocks(other, me))
      throw new QuizzleError('refused', 'cannot-be-challenged', { name: otherName });
    return otherName;
  };

  const checkNameIsFree = (name: string): void => {
    if (accounts.find(name)) throw new QuizzleError('name-taken', 'name-in-use', { name });
  };

  return {
    checkNameIsFree,

    register(name: string, passwordHash: string): void {
      checkNameIsFree(name);
      commit({ kind: 'register', name, passwordHash });
    },

    addFriend(name: string, typed: string): string {
      const { me, other, otherName, areFriends } = pair(name, typed, 'add');
      if (areFriends) throw new QuizzleError('already-friends', 'already-your-friend', { name: otherName });
      // A friendship would outlast the class.
      if (me.user.pupil || other.user.pupil)
        throw new QuizzleError('refused', 'classmates-already', { name: otherName });
      if (blocks(me, other)) throw new QuizzleError('refused', 'unblock-first', { name: otherName });
      if (blocks(other, me) || other.user.banned)
        throw new QuizzleError('refused', 'cannot-be-added', { name: otherName });
      const full = [me, other].find(({ user }) => user.friends.length >= MAX_FRIENDS);
      if (full)
        throw new QuizzleError('quota-exceeded', 'too-many-friends', {
          name: full.user.name,
          most: MAX_FRIENDS,
        });
      commit({ kind: 'befriend', names: [name, otherName] });
      return otherName;
    },

    removeFriend(name: string, typed: string): string {
      const { areFriends, otherName: friend } = pair(name, typed, 'remove');
      if (!areFriends) throw notFriends(friend);
      commit({ kind: 'unfriend', names: [name, friend] });
      return friend;
    },

    /** Ends any friendship. The block stays on the name, even if its account is deleted and made again. */
    block(name: string, typed: string): string {
      const { me, other, otherName, areFriends } = pair(name, typed, 'block');
      if (!blocks(me, other)) {
        if (blockedBy(me).length >= MAX_FRIENDS)
          throw new QuizzleError('quota-exceeded', 'too-many-blocked', { most: MAX_FRIENDS });
        commit({ kind: 'update', name, fields: { blocked: [...blockedBy(me), otherName] } });
      }
      if (areFriends) commit({ kind: 'unfriend', names: [name, otherName] });
      return otherName;
    },

    unblock(name: string, typed: string): void {
      const before = blockedBy(accounts.known(name));
      const blocked = before.filter((each) => fold(each) !== fold(typed));
      if (blocked.length === before.length)
        throw new QuizzleError('unknown-user', 'not-blocked', { name: excerpt(typed) });
      commit({ kind: 'update', name, fields: { blocked } });
    },

    blocked: (name: string) => [...blockedBy(accounts.known(name))],

    /** A friend or a classmate. */
    opponent(name: string, typed: string): string {
      const found = pair(name, typed, 'challenge');
      if (found.areFriends) return found.otherName;
      if (!classes.areClassmates(name, typed)) throw notFriends(found.otherName);
      return unblocked(found);
    },

    /** Throws if the other is gone or has blocked the user. Nothing that the user does can make it throw. */
    checkStillWelcome(name: string, typed: string): void {
      const [me, other] = [accounts.known(name), accounts.known(typed)];
      if (blocks(other, me))
        throw new QuizzleError('refused', 'cannot-be-challenged', { name: other.user.name });
    },

    /** Two who have met once may meet again, friends or not. */
    formerOpponent: (name: string, typed: string) => unblocked(pair(name, typed, 'challenge')),

    friends: (name: string) => accounts.known(name).user.friends,

    /** By name and between spaces, which is far quicker to take apart than JSON. */
    friendsAsText: (name: string) => friendsAsText(accounts.known(name).user),

    score: (name: string) => accounts.known(name).user.score,

    ranking: (name: string) => rankingOf(accounts.known(name)),
  };
}
