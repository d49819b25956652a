import { fold } from '../../base/text.js';
import type { Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { Account, User } from './user.js';

/** Up to this many, an insertion sort is quicker than `sort` with a callback. */
const FEW_FRIENDS = 100;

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
  let rows = '';
  for (const each of ranked(account)) rows = rows === '' ? rowOf(each).slice(1) : rows + rowOf(each);
  return new Encoded(`{"ranking":[${rows}]}`);
}

function ranked(account: Account): Account[] {
  const { friends } = account;
  if (friends.length > FEW_FRIENDS) return [account, ...friends].sort(byRank);
  const sorted = [account];
  for (const friend of friends) {
    let at = sorted.length;
    for (; at > 0 && byRank(friend, sorted[at - 1] as Account) < 0; at--)
      sorted[at] = sorted[at - 1] as Account;
    sorted[at] = friend;
  }
  return sorted;
}

function byRank(a: Account, b: Account): number {
  return b.user.score - a.user.score || (a.key < b.key ? -1 : 1);
}

/** A comma and the user's row, kept until the user changes. Unlike `+`, `join` makes a flat string, which copies faster. */
function rowOf(account: Account): string {
  account.rankingRow ??= [',', JSON.stringify({ name: account.user.name, score: account.user.score })].join(
    '',
  );
  return account.rankingRow;
}
