import { workerData } from 'node:worker_threads';
import { systemClock } from '../base/clock.js';
import { openDatabase } from '../store/database.js';
import { log, serveJobs } from './job-server.js';

const database = await openDatabase(workerData as string, systemClock, log);

serveJobs({
  operations: database.operations,
  greeting: database.summary,
  transact: (batch) => database.transact(batch),
  stop: () => database.close(),
});
