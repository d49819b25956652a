import type { Redis } from 'ioredis';
import type { Log } from '../../base/failure.js';
import type { Step } from '../../base/work.js';
import { summaryOf, USERS_PAGE } from '../../domain/accounts/census.js';
import { TOP } from '../../domain/accounts/leaderboard.js';
import type { BuiltInDecks } from '../../domain/decks/decks.js';
import { allOperations } from '../../domain/operations.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Store } from '../store.js';
import { requirePrimary, storeDown } from './connection.js';
import { KEYS } from './keys.js';
import { StoredAccounts } from './stored-accounts.js';
import { Transactions } from './transactions.js';

export interface ClusterStore extends Store {
  /** Later changes are refused unless this node holds its lease. */
  writeAs(node: string): Promise<void>;
  /** Rejects unless the worker's connection leads to the primary. */
  requirePrimary(): Promise<unknown>;
  /** Resolves once all earlier operations are settled. */
  caughtUp(): Promise<void>;
}

/** The same operations as those of a data folder, on a cluster's store. */
export function clusterOperations(redis: Redis, builtInDecks: BuiltInDecks, log: Log) {
  const transactions = new Transactions(redis, log);
  const accounts = new StoredAccounts(transactions);
  const operations = allOperations(accounts, (change) => accounts.apply(change), transactions, builtInDecks);
  const caughtUp = () => transactions.run(() => {});
  const usersAt = (keys: string[]) => transactions.run(() => accounts.findAll(keys).map(({ user }) => user));
  const askRedis = <Replies extends unknown[] | []>(commands: Replies) =>
    Promise.all(commands).catch(() => Promise.reject(storeDown()));
  const notAtANode = () => Promise.reject(new QuizzleError('invalid-request', 'not-at-a-node'));

  const tasks: Omit<ClusterStore, keyof typeof operations> = {
    async leaderboard(user) {
      const { name, score, pupil } = await transactions.run(() => accounts.known(user).user);
      const [top, ahead, players] = await askRedis([
        redis.zrange(KEYS.ranking, 0, TOP - 1),
        redis.zcount(KEYS.ranking, '-inf', `(${-score}`),
        redis.zcard(KEYS.ranking),
      ]);
      const ranking = (await usersAt(top)).map((each) => ({ name: each.name, score: each.score }));
      // A score may have changed in between.
      return {
        ranking: ranking.sort((a, b) => b.score - a.score),
        you: pupil ? undefined : { name, score, place: ahead + 1 },
        players,
      };
    },

    async users(offset) {
      await caughtUp();
      const [keys, total] = await askRedis([
        redis.zrange(KEYS.registered, offset, offset + USERS_PAGE - 1),
        redis.zcard(KEYS.registered),
      ]);
      return { users: (await usersAt(keys)).map(summaryOf), total };
    },

    async health() {
      const [users, lease] = await askRedis([
        redis.hlen(KEYS.users),
        redis.zscore(KEYS.leases, transactions.node),
      ]);
      if (lease === null) throw storeDown();
      return { users };
    },

    async writeAs(node) {
      transactions.node = node;
    },

    requirePrimary: () => askRedis([requirePrimary(redis)]),
    caughtUp,
    checkFiles: notAtANode,
  };
  return { operations, tasks, atomically: (step: Step) => transactions.run(step) };
}
