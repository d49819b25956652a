import { fold, quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { Leaderboard } from './leaderboard.js';
import type { Account, Change, User } from './user.js';

export type Undo = () => void;

/** Everyone who is registered, in memory. */
export class Accounts {
  readonly #byKey = new Map<string, Account>();
  readonly leaderboard = new Leaderboard(this.#byKey);

  /** Throws if the users contradict each other, as they can after an edit by hand. */
  constructor(users: readonly User[]) {
    for (const user of users) this.#add(user);
    for (const account of this.#byKey.values()) {
      account.friends = account.user.friends.map((name) => {
        const friend = this.find(name);
        if (friend) return friend;
        throw new Error(`${quoted(account.user.name)} has the friend ${quoted(name)}, who is not a user.`);
      });
    }
    for (const account of this.#byKey.values()) checkFriendships(account);
  }

  get size(): number {
    return this.#byKey.size;
  }

  find(name: string): Account | undefined {
    return this.#byKey.get(name) ?? this.#byKey.get(fold(name));
  }

  known(name: string): Account {
    const account = this.find(name);
    if (!account) throw new QuizzleError('unknown-user', `Nobody named ${quoted(name)} is registered here.`);
    return account;
  }

  users(): User[] {
    return Array.from(this.#byKey.values(), (account) => account.user);
  }

  apply(change: Change): Undo {
    switch (change.kind) {
      case 'register': {
        const { name, passwordHash } = change;
        const account = this.#add({ name, score: 0, friends: [], passwordHash, tokens: [] });
        return this.#reranked([account], () => this.#byKey.delete(account.key));
      }
      case 'update': {
        const account = this.known(change.name);
        const undo = update(account, change.fields);
        return 'banned' in change.fields ? this.#reranked([account], undo) : undo;
      }
      case 'delete': {
        const account = this.known(change.name);
        const undos = account.friends.map((friend) => link(friend, account, false));
        this.#byKey.delete(account.key);
        return this.#reranked([account], undoAll([...undos, () => this.#byKey.set(account.key, account)]));
      }
      case 'befriend':
      case 'unfriend': {
        const [one, other] = [this.known(change.names[0]), this.known(change.names[1])];
        const areFriends = change.kind === 'befriend';
        return undoAll([link(one, other, areFriends), link(other, one, areFriends)]);
      }
      case 'result': {
        const gains = change.points.map(([name, points]) => ({ account: this.known(name), points }));
        const undos = gains.map(({ account, points }) =>
          update(account, { score: account.user.score + points }),
        );
        return this.#reranked(
          gains.map(({ account }) => account),
          undoAll(undos),
        );
      }
    }
  }

  #reranked(accounts: Account[], undo: Undo): Undo {
    for (const account of accounts) this.leaderboard.moved(account);
    return () => {
      undo();
      this.leaderboard.reset();
    };
  }

  #add(user: User): Account {
    const key = fold(user.name);
    if (this.#byKey.has(key)) throw new Error(`there are two users named ${quoted(user.name)}.`);
    const account = { key, user, friends: [], rankingRow: undefined };
    this.#byKey.set(key, account);
    return account;
  }
}

export function undoAll(undos: readonly Undo[]): Undo {
  return () => {
    for (const undo of undos.toReversed()) undo();
  };
}

function link(account: Account, friend: Account, areFriends: boolean): Undo {
  const friends = account.friends.filter((each) => each !== friend);
  if (areFriends) friends.push(friend);
  return update(account, { friends: friends.map((each) => each.user.name) }, friends);
}

function update(account: Account, fields: Partial<User>, friends = account.friends): Undo {
  const { user: userBefore, friends: friendsBefore } = account;
  const become = (user: User, friends: readonly Account[]) => {
    account.user = user;
    account.friends = friends;
    account.rankingRow = undefined;
  };
  become({ ...userBefore, ...fields }, friends);
  return () => become(userBefore, friendsBefore);
}

function checkFriendships(account: Account): void {
  const { user, friends } = account;
  for (const [index, friend] of friends.entries()) {
    let fault: string | undefined;
    if (friend === account) fault = 'as their own friend';
    else if (friends.indexOf(friend) !== index) fault = 'as a friend twice';
    else if (!friend.friends.includes(account)) fault = 'as a friend, but not the other way round';
    if (fault) throw new Error(`${quoted(user.name)} lists ${quoted(friend.user.name)} ${fault}.`);
  }
}
