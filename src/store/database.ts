import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { Low } from 'lowdb';
import { Accounts, type Undo, undoAll } from '../accounts/accounts.js';
import type { Cancel, Clock } from '../base/clock.js';
import { type Log, messageOf } from '../base/failure.js';
import { allOperations, type Operations } from '../operations/operations.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Catalog } from '../study/library.js';
import { Study } from '../study/study.js';
import { claimFolder } from './disk.js';
import { type Change, Journal } from './journal.js';
import { RecordFile } from './record-file.js';
import { UsersFile } from './users-file.js';
import { FORMAT_VERSION, type UsersDocument } from './users-format.js';

// A snapshot costs time in proportion to the users, so the pause before it grows with them too.
const SNAPSHOT_PAUSE_MS = { least: 250, perUser: 0.04, afterFailure: 2000 };

export interface DatabaseSummary {
  path: string;
  users: number;
  isNew: boolean;
}

interface Parts {
  low: Low<UsersDocument>;
  accounts: Accounts;
  records: RecordFile;
  catalog: Catalog;
  journal: Journal;
  summary: DatabaseSummary;
  release(): void;
  clock: Clock;
  log: Log;
}

export async function openDatabase(
  folder: string,
  clock: Clock,
  log: Log,
  catalog: Catalog,
): Promise<Database> {
  const release = claimFolder(folder);
  let records: RecordFile | undefined;
  try {
    const file = new UsersFile(join(folder, 'users.json'), log);
    const low = new Low<UsersDocument>(file, { version: FORMAT_VERSION, journal: 0, users: [] });
    const accounts = await low
      .read()
      .then(() => new Accounts(low.data.users))
      .catch((error) => {
        throw new Error(
          `${file.path}: ${messageOf(error)} Nothing was changed. Mend the file, or restore a backup.`,
        );
      });
    records = new RecordFile(join(folder, 'records.mdb'));
    const state = { accounts, records };
    const journal = new Journal(folder, low.data.journal, (change) => applyTo(state, change));
    const summary = { path: file.path, users: accounts.size, isNew: !file.exists && accounts.size === 0 };
    const database = new Database({ ...state, low, catalog, journal, summary, release, clock, log });
    if (!file.exists || journal.position > low.data.journal) await database.snapshot();
    return database;
  } catch (error) {
    await records?.close();
    release();
    throw error;
  }
}

function applyTo({ accounts, records }: Pick<Parts, 'accounts' | 'records'>, change: Change): Undo {
  return change.kind === 'record' ? records.apply(change) : accounts.apply(change);
}

/** The store made durable: every change goes to the journal, and now and then all go to their files. */
export class Database {
  readonly summary: DatabaseSummary;
  /** To be called inside `transact`. */
  readonly operations: Operations;
  readonly #parts: Parts;
  readonly #study: Study;
  readonly #writing = new Mutex();
  #uncommitted: { change: Change; undo: Undo }[] = [];
  #refusingChanges = false;
  #isClosing = false;
  /** The last journal record that `users.json` holds. */
  #savedPosition: number;
  #cancelSnapshot: Cancel | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.summary = parts.summary;
    this.#savedPosition = parts.low.data.journal;
    const commit = (change: Change) => {
      if (this.#refusingChanges) {
        throw new QuizzleError(
          'storage-failed',
          'The server could not write to its disk, so nothing was changed.',
        );
      }
      this.#uncommitted.push({ change, undo: applyTo(parts, change) });
    };
    this.#study = new Study(
      { get: (key) => parts.records.get(key), set: (key, value) => commit({ kind: 'record', key, value }) },
      parts.catalog,
    );
    this.operations = allOperations(parts.accounts, commit, this.#study);
  }

  /**
   * Runs a batch of operations and makes their changes durable with one fsync. If the disk fails, they
   * are undone and the batch runs again with changes refused, so no reply rests on anything unwritten.
   */
  transact<Replies>(batch: () => Replies): Replies {
    const replies = batch();
    const uncommitted = this.#uncommitted;
    if (uncommitted.length === 0) return replies;
    this.#uncommitted = [];
    try {
      this.#parts.journal.append(uncommitted.map(({ change }) => change));
    } catch (error) {
      this.#parts.log(`Cannot write the journal, so a change was refused: ${messageOf(error)}`);
      undoAll(uncommitted.map(({ undo }) => undo))();
      this.#study.dropCaches();
      this.#refusingChanges = true;
      try {
        return batch();
      } finally {
        this.#refusingChanges = false;
      }
    }
    this.#snapshotAfter(
      Math.max(SNAPSHOT_PAUSE_MS.least, this.#parts.accounts.size * SNAPSHOT_PAUSE_MS.perUser),
    );
    return replies;
  }

  /** Writes the records, then `users.json`, while operations go on. */
  snapshot(): Promise<void> {
    const { low, accounts, records, journal } = this.#parts;
    return this.#writing.runExclusive(async () => {
      // First, since the position in `users.json` speaks for both files.
      records.flush();
      journal.closeFile();
      const { position } = journal;
      low.data = { ...low.data, journal: position, users: accounts.users() };
      await low.write();
      this.#savedPosition = position;
      await journal.cut(position);
    });
  }

  async close(): Promise<void> {
    try {
      this.#isClosing = true;
      this.#cancelSnapshot?.();
      await this.#writing.waitForUnlock();
      if (this.#parts.journal.position > this.#savedPosition) await this.snapshot();
    } finally {
      await this.#parts.records.close();
      this.#parts.release();
    }
  }

  #snapshotAfter(ms: number): void {
    if (this.#isClosing) return;
    this.#cancelSnapshot ??= this.#parts.clock.after(ms, () => {
      this.#cancelSnapshot = undefined;
      this.snapshot().catch((error) => {
        this.#parts.log(
          `Cannot write ${this.summary.path} or its records; the journal keeps the changes: ${messageOf(error)}`,
        );
        this.#snapshotAfter(SNAPSHOT_PAUSE_MS.afterFailure);
      });
    });
  }
}
