import { workerData } from 'node:worker_threads';
import { loadCatalog } from '../../store/catalog.js';
import type { DatabaseSummary } from '../../store/database.js';
import { log, serveJobs } from '../../workers/job-server.js';
import type { StoreSettings } from '../../workers/store-worker.js';
import { connectToStore, storeName } from '../connection.js';
import { KEYS } from '../keys.js';
import { clusterOperations } from './operations.js';

const settings = workerData as Required<StoreSettings>;
const catalog = await loadCatalog(settings, log);
const redis = await connectToStore(settings);
const store = clusterOperations(redis, catalog, log);
const users = await redis.hlen(KEYS.users);

serveJobs<DatabaseSummary>({
  operations: {},
  tasks: { ...store },
  greeting: { path: storeName(settings.store), users, isNew: users === 0 },
  async stop() {
    await store.caughtUp();
    redis.disconnect();
  },
});
