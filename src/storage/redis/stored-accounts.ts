import { fold } from '../../base/text.js';
import { Accounts } from '../../domain/accounts/accounts.js';
import type { Account, Change, User } from '../../domain/accounts/user.js';
import { USER } from './commit-script.js';
import type { Transactions } from './transactions.js';

/** The accounts in a cluster's store, each read when it is wanted. */
export class StoredAccounts extends Accounts {
  readonly #records: Transactions;
  readonly #accounts = new WeakMap<User, Account>();

  constructor(records: Transactions) {
    super();
    this.#records = records;
  }

  find(name: string): Account | undefined {
    return this.findAll([name])[0];
  }

  /** In one round trip. */
  override findAll(names: readonly string[]): Account[] {
    const users = this.#records.getAll(names.map((name) => USER + fold(name))) as (User | undefined)[];
    return users.flatMap((user) => (user ? this.#accountOf(user) : []));
  }

  apply(change: Change): void {
    for (const [name, user] of this.usersAfter(change)) this.#records.set(USER + fold(name), user);
  }

  #accountOf(user: User): Account {
    let account = this.#accounts.get(user);
    if (!account) {
      const friends = () => this.findAll(user.friends);
      account = {
        key: fold(user.name),
        user,
        rankingRow: undefined,
        get friends() {
          return friends();
        },
      };
      this.#accounts.set(user, account);
    }
    return account;
  }
}
