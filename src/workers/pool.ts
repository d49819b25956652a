import { availableParallelism } from 'node:os';
import type { Log } from '../base/failure.js';
import { QuizzleError } from '../protocol/errors.js';
import type { DatabaseSummary } from '../storage/folder/database.js';
import { claimFolder } from '../storage/folder/locks.js';
import type { Asynchronous, Store, StoreOperations } from '../storage/store.js';
import type { GameOperations } from './game-worker.js';
import { JobClient } from './job-client.js';
import { OnDemandWorker } from './on-demand.js';
import type { PasswordOperations } from './passwords.js';
import type { StoreSettings } from './store-worker.js';

/** Leaves a core each to the event loop and the store, where there are enough. */
const PASSWORD_WORKERS = Math.min(4, Math.max(1, availableParallelism() - 2));
/** For each worker. That is about a minute of hashing, and twice what a large school needs to log in at once. */
const MAX_WAITING_PASSWORDS = 3000;
/** V8 would give each thread's short-lived objects up to 48 MB. */
const STORE_LIMITS = { maxYoungGenerationSizeMb: 24 };
const ON_DEMAND = { idleMs: 10_000, resourceLimits: { maxYoungGenerationSizeMb: 6 } };

export type Passwords = Asynchronous<PasswordOperations>;

export interface Pool {
  store: Store;
  passwords: Passwords;
  /** The game worker's operations. The worker runs only while it has work, so ask anew for each job. */
  games(): Promise<Asynchronous<GameOperations>>;
  summary: DatabaseSummary;
  /** How many workers have crashed and been replaced. */
  restarts(): number;
  /** Closes the store, and opens it again, which puts a committed backup in its place. */
  reopenStore(): Promise<DatabaseSummary>;
  /** Resolves if the store worker's replacement cannot start. */
  crashed: Promise<Error>;
  /** Rejects if `users.json` could not be brought up to date. */
  close(): Promise<void>;
}

/** One worker owns the store, as a mutex does not span threads; one runs bots and replays; the others hash passwords. */
export async function startPool(
  settings: StoreSettings,
  rateLimits: boolean,
  log: Log,
  passwords?: Passwords,
): Promise<Pool> {
  // The main thread holds the folder's lock, so that it is kept while a crashed worker is replaced.
  const release = settings.store ? () => {} : claimFolder(settings.folder);
  const entry = settings.store ? './redis-worker.js' : './store-worker.js';
  const storeWorker = new JobClient<StoreOperations, DatabaseSummary>(entry, settings, log, STORE_LIMITS);
  const passwordWorkers = Array.from(
    { length: PASSWORD_WORKERS },
    () => new OnDemandWorker<PasswordOperations>({ ...ON_DEMAND, entry: './password-worker.js', log }),
  );
  const gameWorker = new OnDemandWorker<GameOperations>({
    ...ON_DEMAND,
    entry: './game-worker.js',
    log,
    holdsState: (call) => call.hasBots(),
  });
  const onDemand = [gameWorker, ...passwordWorkers];

  const close = async () => {
    const [failure] = await Promise.all([storeWorker.stop(), ...onDemand.map((each) => each.close())]);
    release();
    if (failure) throw failure;
  };

  const { call: store, greeting: summary } = await storeWorker.ready.catch(async (error) => {
    await close().catch(() => {});
    throw error;
  });

  /** The first of those with the least to do, so that another thread starts only when all that run are busy. */
  const idlestPasswordWorker = async (): Promise<Passwords> => {
    const worker = passwordWorkers.reduce((best, each) => (each.load < best.load ? each : best));
    if (rateLimits && worker.load >= MAX_WAITING_PASSWORDS) {
      throw new QuizzleError('rate-limited', 'too-many-logins-at-once');
    }
    return worker.operations();
  };

  return {
    store,
    passwords: passwords ?? {
      hash: async (password) => (await idlestPasswordWorker()).hash(password),
      verify: async (hash, password) => (await idlestPasswordWorker()).verify(hash, password),
    },
    games: () => gameWorker.operations(),
    summary,
    restarts: () => onDemand.reduce((sum, { restarts }) => sum + restarts, storeWorker.restarts),
    reopenStore: () => storeWorker.restart(),
    crashed: new Promise((resolve) => storeWorker.exited.then((crash) => crash && resolve(crash))),
    close,
  };
}
