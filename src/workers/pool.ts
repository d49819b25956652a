import { availableParallelism } from 'node:os';
import type { Log } from '../base/failure.js';
import { QuizzleError, shuttingDown } from '../protocol/errors.js';
import type { DatabaseSummary } from '../storage/folder/database.js';
import { claimFolder } from '../storage/folder/locks.js';
import type { Asynchronous, Store, StoreOperations } from '../storage/store.js';
import type { GameOperations } from './game-worker.js';
import { JobClient } from './job-client.js';
import type { PasswordOperations } from './passwords.js';
import type { StoreSettings } from './store-worker.js';

/** Leaves a core each to the event loop and the store, where there are enough. */
const PASSWORD_WORKERS = Math.min(4, Math.max(1, availableParallelism() - 2));
/** For each worker. That is about a minute of hashing, and twice what a large school needs to log in at once. */
const MAX_WAITING_PASSWORDS = 3000;

export type Passwords = Asynchronous<PasswordOperations>;

export interface Pool {
  store: Store;
  passwords: Passwords;
  /** The game worker's operations. The worker starts at the first call. */
  games(): Promise<Asynchronous<GameOperations>>;
  summary: DatabaseSummary;
  /** How many workers have crashed and been replaced. */
  restarts(): number;
  /** Closes the store, and opens it again, which puts a committed backup in its place. */
  reopenStore(): Promise<DatabaseSummary>;
  /** Resolves if a worker's replacement cannot start. */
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
  const storeWorker = new JobClient<StoreOperations, DatabaseSummary>(entry, settings, log);
  const passwordWorkers = Array.from(
    { length: passwords ? 0 : PASSWORD_WORKERS },
    () => new JobClient<PasswordOperations, null>('./password-worker.js', null, log),
  );
  const workers = [storeWorker, ...passwordWorkers];
  let gameWorker: JobClient<GameOperations, null> | undefined;
  let isClosed = false;

  const close = async () => {
    isClosed = true;
    const [failure] = await Promise.all([
      storeWorker.stop(),
      ...[gameWorker, ...passwordWorkers].map((each) => each?.terminate()),
    ]);
    release();
    if (failure) throw failure;
  };

  const [{ call: store, greeting: summary }, ...hashing] = await Promise.all([
    storeWorker.ready,
    ...passwordWorkers.map(async (worker) => ({ worker, call: (await worker.ready).call })),
  ]).catch(async (error) => {
    await close().catch(() => {});
    throw error;
  });

  const idlestPasswordWorker = (): Passwords => {
    const { worker, call } = hashing.reduce((best, each) =>
      each.worker.load < best.worker.load ? each : best,
    );
    if (rateLimits && worker.load >= MAX_WAITING_PASSWORDS) {
      throw new QuizzleError('rate-limited', 'too-many-logins-at-once');
    }
    return call;
  };

  return {
    store,
    passwords: passwords ?? {
      hash: async (password) => idlestPasswordWorker().hash(password),
      verify: async (hash, password) => idlestPasswordWorker().verify(hash, password),
    },
    async games() {
      if (isClosed) throw shuttingDown();
      gameWorker ??= new JobClient('./game-worker.js', null, log);
      return (await gameWorker.ready).call;
    },
    summary,
    restarts: () => workers.reduce((sum, { restarts }) => sum + restarts, gameWorker?.restarts ?? 0),
    reopenStore: () => storeWorker.restart(),
    crashed: new Promise((resolve) => {
      for (const worker of workers) worker.exited.then((crash) => crash && resolve(crash));
    }),
    close,
  };
}
