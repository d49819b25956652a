import { countWhile } from '../../base/search.js';
import type { Reply } from '../../protocol/messages.js';
import { type Account, isPublic } from './user.js';

export const TOP = 20;
/** Past this many moves, one sort is quicker than a shift of the list for each. */
const MAX_MOVES = 2000;

interface Entry {
  key: string;
  name: string;
  score: number;
}

/** Everyone but pupils and the banned, in order. It is built when first asked for, and mended only when asked again. */
export class Leaderboard {
  readonly #accounts: ReadonlyMap<string, Account>;
  readonly #moved = new Set<Account>();
  readonly #entries = new Map<Account, Entry>();
  #sorted: Entry[] | undefined;

  constructor(accounts: ReadonlyMap<string, Account>) {
    this.#accounts = accounts;
  }

  moved(account: Account): void {
    if (this.#sorted && this.#moved.add(account).size > MAX_MOVES) this.reset();
  }

  reset(): void {
    this.#sorted = undefined;
    this.#moved.clear();
    this.#entries.clear();
  }

  /** The top, and this account's place, which it shares with those of the same score. */
  around({ user: { name, score, pupil } }: Account): Reply<'ranking'> {
    const sorted = this.#current();
    return {
      ranking: sorted.slice(0, TOP).map((entry) => ({ name: entry.name, score: entry.score })),
      you: pupil ? undefined : { name, score, place: placeFor(sorted, { key: '', name, score }) + 1 },
      players: sorted.length,
    };
  }

  #current(): Entry[] {
    const isRanked = (account: Account) =>
      isPublic(account.user) && this.#accounts.get(account.key) === account;
    this.#sorted ??= [...this.#accounts.values()]
      .filter(isRanked)
      .map((account) => this.#enter(account))
      .sort(inOrder);
    const sorted = this.#sorted;
    for (const account of this.#moved) {
      const before = this.#entries.get(account);
      if (before) sorted.splice(placeFor(sorted, before), 1);
      this.#entries.delete(account);
      if (!isRanked(account)) continue;
      const entry = this.#enter(account);
      sorted.splice(placeFor(sorted, entry), 0, entry);
    }
    this.#moved.clear();
    return sorted;
  }

  #enter(account: Account): Entry {
    const entry = { key: account.key, name: account.user.name, score: account.user.score };
    this.#entries.set(account, entry);
    return entry;
  }
}

function inOrder(a: Entry, b: Entry): number {
  return b.score - a.score || (a.key < b.key ? -1 : 1);
}

function placeFor(sorted: Entry[], entry: Entry): number {
  return countWhile(sorted.length, (at) => inOrder(sorted[at] as Entry, entry) < 0);
}
