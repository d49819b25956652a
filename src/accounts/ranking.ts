import type { Reply } from '../protocol/messages.js';
import { Encoded } from '../protocol/payload.js';
import type { Account } from './user.js';

export function byName(a: Account, b: Account): number {
  return a.key < b.key ? -1 : 1;
}

function byRank(a: Account, b: Account): number {
  return b.user.score - a.user.score || byName(a, b);
}

function rowOf(account: Account): string {
  account.rankingRow ??= JSON.stringify({ name: account.user.name, score: account.user.score });
  return account.rankingRow;
}

/** A user and their friends, highest first. */
export function rankingOf(account: Account): Encoded<Reply<'ranking'>> {
  const rows = [account, ...account.friends].sort(byRank).map(rowOf);
  return new Encoded(`{"ranking":[${rows.join(',')}]}`);
}
