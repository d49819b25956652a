import { availableParallelism } from 'node:os';
import { type Log, messageOf } from '../base/failure.js';
import { QuizzleError, shuttingDown } from '../protocol/errors.js';
import { commitRestore } from '../storage/folder/backup.js';
import type { DatabaseSummary } from '../storage/folder/database.js';
import { claimFolder } from '../storage/folder/disk.js';
import type { Asynchronous, Store, StoreOperations } from '../storage/store.js';
import type { GameOperations } from './game-worker.js';
import type { PasswordCost, PasswordOperations } from './password-worker.js';
import type { StoreSettings } from './store-worker.js';
import { WorkerLink } from './worker-link.js';

/** Leaves a core each to the event loop and the store, where there are enough. */
const PASSWORD_WORKERS = Math.min(4, Math.max(1, availableParallelism() - 2));
/** Per worker: some twenty seconds of hashing, and three times a school that logs in at once. */
const MAX_WAITING_PASSWORDS = 1000;

export type Passwords = Asynchronous<PasswordOperations>;

export interface Pool {
  store: Store;
  passwords: Passwords;
  /** Started when it is first needed. */
  games(): Promise<Asynchronous<GameOperations>>;
  summary: DatabaseSummary;
  /** How many workers have crashed and been replaced. */
  restarts(): number;
  /** Closes the store, and opens the backup that is staged under this name in its place. */
  restore(staged: string): Promise<DatabaseSummary>;
  /** Resolves if a worker's replacement cannot start. */
  crashed: Promise<Error>;
  /** Rejects if `users.json` could not be brought up to date. */
  close(): Promise<void>;
}

/** One worker owns the store, as a mutex does not span threads; one thinks for bots and replays, and the others hash passwords. */
export async function startPool(
  settings: StoreSettings,
  rateLimits: boolean,
  log: Log,
  passwordCost?: PasswordCost,
): Promise<Pool> {
  // Held here, so that it outlasts any one worker.
  const release = settings.store ? () => {} : claimFolder(settings.folder);
  const entry = settings.store ? './redis-worker.js' : './store-worker.js';
  const keeper = new WorkerLink<StoreOperations, DatabaseSummary>(entry, settings, log);
  const hashers = Array.from(
    { length: PASSWORD_WORKERS },
    () => new WorkerLink<PasswordOperations, null>('./password-worker.js', passwordCost, log),
  );
  const workers = [keeper, ...hashers];
  let thinker: WorkerLink<GameOperations, null> | undefined;
  let isClosed = false;

  const close = async () => {
    isClosed = true;
    const [failure] = await Promise.all([
      keeper.stop(),
      ...[thinker, ...hashers].map((each) => each?.terminate()),
    ]);
    release();
    if (failure) throw failure;
  };

  const [{ call: store, greeting: summary }, ...hashing] = await Promise.all([
    keeper.ready,
    ...hashers.map(async (worker) => ({ worker, call: (await worker.ready).call })),
  ]).catch(async (error) => {
    await close().catch(() => {});
    throw error;
  });

  let restoring = false;
  const idlestHasher = (): Passwords => {
    const { worker, call } = hashing.reduce((best, each) =>
      each.worker.load < best.worker.load ? each : best,
    );
    if (rateLimits && worker.load >= MAX_WAITING_PASSWORDS) {
      throw new QuizzleError(
        'rate-limited',
        'Too many people are logging in at once. Try again in a minute.',
      );
    }
    return call;
  };

  return {
    store,
    passwords: {
      hash: async (password) => idlestHasher().hash(password),
      verify: async (hash, password) => idlestHasher().verify(hash, password),
    },
    async games() {
      if (isClosed) throw shuttingDown();
      thinker ??= new WorkerLink('./game-worker.js', null, log);
      return (await thinker.ready).call;
    },
    summary,
    restarts: () => workers.reduce((sum, { restarts }) => sum + restarts, thinker?.restarts ?? 0),
    async restore(staged) {
      if (restoring) throw new QuizzleError('busy', 'Another backup is being restored.');
      try {
        commitRestore(settings.folder, staged);
      } catch (error) {
        throw new QuizzleError('storage-failed', `Nothing was restored: ${messageOf(error)}`);
      }
      restoring = true;
      return keeper.restart().finally(() => {
        restoring = false;
      });
    },
    crashed: new Promise((resolve) => {
      for (const worker of workers) worker.exited.then((crash) => crash && resolve(crash));
    }),
    close,
  };
}
