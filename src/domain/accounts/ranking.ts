import { fold } from '../../base/text.js';
import type { Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { Account, User } from './user.js';

/** A change replaces a user's list of friends, so an entry here is never out of date. */
const sortedFriends = new WeakMap<User['friends'], string>();

/** The names of a user's friends, sorted and joined by spaces. */
export function friendsAsText({ friends }: User): string {
  let sorted = sortedFriends.get(friends);
  if (sorted === undefined) {
    sorted = friends
      .map((name) => ({ name, key: fold(name) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ name }) => name)
      .join(' ');
    sortedFriends.set(friends, sorted);
  }
  return sorted;
}

/** A user and their friends, highest first. */
export function rankingOf(account: Account): Encoded<Reply<'ranking'>> {
  const rows = [account, ...account.friends].sort(byRank).map(rowOf);
  return new Encoded(`{"ranking":[${rows.join(',')}]}`);
}

function byRank(a: Account, b: Account): number {
  return b.user.score - a.user.score || (a.key < b.key ? -1 : 1);
}

/** A user's row is encoded once, and kept until the user changes. */
function rowOf(account: Account): string {
  account.rankingRow ??= JSON.stringify({ name: account.user.name, score: account.user.score });
  return account.rankingRow;
}
