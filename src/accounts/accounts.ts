import { fold, quoted } from '../base/text.js';
import { AccountBook } from './book.js';
import { Leaderboard } from './leaderboard.js';
import type { Account, Change, User } from './user.js';

export type Undo = () => void;

/** Everyone who is registered, in memory. */
export class Accounts extends AccountBook {
  readonly #byKey = new Map<string, Account>();
  readonly leaderboard = new Leaderboard(this.#byKey);

  /** Throws if the users contradict each other, as they can after an edit by hand. */
  constructor(users: readonly User[]) {
    super();
    for (const user of users) this.#add(user);
    for (const account of this.#byKey.values()) {
      account.friends = account.user.friends.map((name) => {
        const friend = this.find(name);
        if (friend) return friend;
        throw new Error(`${quoted(account.user.name)} has the friend ${quoted(name)}, who is not a user.`);
      });
      // An edit by hand may spell a friend in another case.
      const { user, friends } = account;
      if (friends.some((friend, at) => friend.user.name !== user.friends[at]))
        account.user = { ...user, friends: friends.map((friend) => friend.user.name) };
    }
    for (const account of this.#byKey.values()) checkFriendships(account);
  }

  get size(): number {
    return this.#byKey.size;
  }

  find(name: string): Account | undefined {
    return this.#byKey.get(name) ?? this.#byKey.get(fold(name));
  }

  users(): User[] {
    return Array.from(this.#byKey.values(), (account) => account.user);
  }

  apply(change: Change): Undo {
    return undoAll(this.usersAfter(change).map(([name, user]) => this.#put(name, user)));
  }

  #put(name: string, user: User | undefined): Undo {
    const account = this.find(name) ?? newAccount(user as User);
    const before = { ...account };
    const wasThere = this.#byKey.has(account.key);
    if (!user) this.#byKey.delete(account.key);
    else {
      if (!wasThere) this.#byKey.set(account.key, account);
      if (user.friends !== before.user.friends)
        account.friends = user.friends.map((each) => this.known(each));
      account.user = user;
      account.rankingRow = undefined;
    }
    if (!wasThere || user?.score !== before.user.score || user.banned !== before.user.banned)
      this.leaderboard.moved(account);
    return () => {
      Object.assign(account, before);
      if (wasThere) this.#byKey.set(account.key, account);
      else this.#byKey.delete(account.key);
      this.leaderboard.reset();
    };
  }

  #add(user: User): void {
    const account = newAccount(user);
    if (this.#byKey.has(account.key)) throw new Error(`there are two users named ${quoted(user.name)}.`);
    this.#byKey.set(account.key, account);
  }
}

export function undoAll(undos: readonly Undo[]): Undo {
  return () => {
    for (const undo of undos.toReversed()) undo();
  };
}

function newAccount(user: User): Account {
  return { key: fold(user.name), user, friends: [], rankingRow: undefined };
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
