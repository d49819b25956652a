import { fold, quoted } from '../../base/text.js';
import { Accounts } from './accounts.js';
import { Leaderboard } from './leaderboard.js';
import { type Account, type Change, isPublic, type User } from './user.js';

export type Undo = () => void;

/** An account looks its friends up when they are first wanted, since doing so for everyone would slow the start. */
class MemoryAccount implements Account {
  readonly key: string;
  user: User;
  rankingRow: string | undefined;
  readonly #accounts: Accounts;
  #friends: readonly Account[] | undefined;

  constructor(accounts: Accounts, user: User) {
    this.key = fold(user.name);
    this.user = user;
    this.#accounts = accounts;
  }

  get friends(): readonly Account[] {
    this.#friends ??= this.user.friends.map((name) => this.#accounts.known(name));
    return this.#friends;
  }

  /** Looks the friends up now, and checks them: an edit by hand may name one in another case, or one who is no user. */
  link(): void {
    const { user } = this;
    this.#friends = user.friends.map((name) => {
      const friend = this.#accounts.find(name);
      if (friend) return friend;
      throw new Error(`${quoted(user.name)} has the friend ${quoted(name)}, who is not a user.`);
    });
    if (this.#friends.some((friend, at) => friend.user.name !== user.friends[at]))
      this.user = { ...user, friends: this.#friends.map((friend) => friend.user.name) };
  }

  replaceUser(user: User): void {
    if (user.friends !== this.user.friends) this.#friends = undefined;
    this.user = user;
    this.rankingRow = undefined;
  }
}

/** Everyone who is registered, in memory. */
export class MemoryAccounts extends Accounts {
  readonly #byKey = new Map<string, MemoryAccount>();
  readonly leaderboard = new Leaderboard(this.#byKey);

  constructor(users: readonly User[]) {
    super();
    for (const user of users) {
      const account = new MemoryAccount(this, user);
      if (this.#byKey.has(account.key)) throw new Error(`there are two users named ${quoted(user.name)}.`);
      this.#byKey.set(account.key, account);
    }
  }

  /** For users that may have been edited by hand. Throws if they contradict each other. */
  static checked(users: readonly User[]): MemoryAccounts {
    const accounts = new MemoryAccounts(users);
    for (const account of accounts.#byKey.values()) account.link();
    for (const account of accounts.#byKey.values()) checkFriendships(account);
    return accounts;
  }

  get size(): number {
    return this.#byKey.size;
  }

  find(name: string): MemoryAccount | undefined {
    return this.#byKey.get(name) ?? this.#byKey.get(fold(name));
  }

  users(): User[] {
    return Array.from(this.#byKey.values(), (account) => account.user);
  }

  apply(change: Change): Undo {
    return undoAll(this.usersAfter(change).map(([name, user]) => this.#put(name, user)));
  }

  #put(name: string, user: User | undefined): Undo {
    const found = this.find(name);
    const account = found ?? new MemoryAccount(this, user as User);
    const before = account.user;
    if (!user) this.#byKey.delete(account.key);
    else if (found) account.replaceUser(user);
    else this.#byKey.set(account.key, account);
    if (!found || user?.score !== before.score || isPublic(user) !== isPublic(before))
      this.leaderboard.moved(account);
    return () => {
      account.replaceUser(before);
      if (found) this.#byKey.set(account.key, account);
      else this.#byKey.delete(account.key);
      this.leaderboard.moved(account);
    };
  }
}

function undoAll(undos: readonly Undo[]): Undo {
  return () => {
    for (const undo of undos.toReversed()) undo();
  };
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
