import { workerData } from 'node:worker_threads';
import { loadBuiltInDecks } from '../storage/built-in-decks.js';
import type { DatabaseSummary } from '../storage/folder/database.js';
import { connectToStore, storeName } from '../storage/redis/connection.js';
import { KEYS } from '../storage/redis/keys.js';
import { clusterOperations } from '../storage/redis/operations.js';
import { CAN_WAIT } from '../storage/store.js';
import { log, serveJobs } from './job-server.js';
import type { StoreSettings } from './store-worker.js';

const settings = workerData as Required<StoreSettings>;
const builtInDecks = await loadBuiltInDecks(settings, log);
const redis = await connectToStore(settings);
const store = clusterOperations(redis, builtInDecks, log);
const users = await redis.hlen(KEYS.users);

serveJobs<DatabaseSummary>({
  ...store,
  canWait: CAN_WAIT,
  greeting: { path: storeName(settings.store), users, isNew: users === 0 },
  async stop() {
    await store.tasks.caughtUp();
    redis.disconnect();
  },
});
