import { workerData } from 'node:worker_threads';
import { systemClock } from '../base/clock.js';
import { type DeckSettings, loadBuiltInDecks } from '../storage/built-in-decks.js';
import { openDatabase } from '../storage/folder/database.js';
import { CAN_WAIT } from '../storage/store.js';
import { log, serveJobs } from './job-server.js';

export interface StoreSettings extends DeckSettings {
  folder: string;
  /** The URL of a cluster's store, which then takes the folder's place. */
  store?: string;
  leaseMs?: number;
  translates: boolean;
}

const settings = workerData as StoreSettings;
const database = await openDatabase(settings.folder, systemClock, log, await loadBuiltInDecks(settings, log));

serveJobs({
  operations: database.operations,
  tasks: database.tasks,
  canWait: CAN_WAIT,
  greeting: database.summary,
  transact: (batch) => database.transact(batch),
  atomically: (step) => database.atomically(step),
  stop: () => database.close(),
});
