import { fold } from '../../base/text.js';
import type { Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { Account, User } from './user.js';

/** Up to here, sorting by insertion is several times as quick as `sort` and its callback. */
const FEW_FRIENDS = 100;

/** A list of friends is replaced whenever it changes. */
const sortedFriends = new WeakMap<User['friends'], string>();

/** In order, between spaces. */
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

/** After a comma. `join` leaves it in one piece, which is quicker to copy. */
function rowOf(account: Account): string {
  account.rankingRow ??= [',', JSON.stringify({ name: account.user.name, score: account.user.score })].join(
    '',
  );
  return account.rankingRow;
}
