import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Mutex } from 'async-mutex';
import type { Cancel, Clock } from '../../base/clock.js';
import { type Log, messageOf } from '../../base/failure.js';
import type { Step } from '../../base/work.js';
import { censusOperations } from '../../domain/accounts/census.js';
import { MemoryAccounts, type Undo } from '../../domain/accounts/memory-accounts.js';
import type { BuiltInDecks } from '../../domain/decks/decks.js';
import { allOperations } from '../../domain/operations.js';
import type { Records } from '../../domain/records.js';
import { QuizzleError } from '../../protocol/errors.js';
import { FORMAT } from '../format.js';
import { finishRestore } from './backup.js';
import type { Change } from './journal.js';
import { whileWriting } from './locks.js';
import { applyTo, type DataFiles, openDataFiles, writeSnapshot } from './open.js';
import { parseUsers } from './users-format.js';

// A snapshot costs time in proportion to the users, so the pause before it grows with them too.
const SNAPSHOT_PAUSE_MS = { least: 250, perUser: 0.04, afterFailure: 2000, recordsOnly: 60_000 };
/** Changes to records alone leave `users.json` as it is, so they wait longer, unless the journal grows past this. */
const JOURNAL_BYTES_BEFORE_SNAPSHOT = 1_000_000;
/** Large records, such as a deck's pages, go to LMDB a few at a time, since that write holds up every job. */
const LARGE_RECORDS = { bytesEach: 4000, bytesPerWrite: 150_000 };
const EDIT_WATCH_MS = 500;

export interface DatabaseSummary {
  path: string;
  users: number;
  isNew: boolean;
  /** Where the files that a backup has just replaced are kept. */
  replaced?: string;
}

/** Opens a data folder, whose lock the caller holds, and upgrades it if it has an older format. */
export async function openDatabase(
  folder: string,
  clock: Clock,
  log: Log,
  builtInDecks: BuiltInDecks,
): Promise<Database> {
  const replaced = finishRestore(folder, log);
  let files = await openDataFiles(folder, log);
  if (files.low.data.version < FORMAT) {
    await files.records.close();
    const { upgradeFolder } = await import('../migrations/upgrade-folder.js');
    await upgradeFolder(folder, files.low.data.version, builtInDecks, log);
    files = await openDataFiles(folder, log);
  }
  const database = new Database(files, builtInDecks, clock, log);
  database.summary.replaced = replaced;
  await database.start().catch(async (error) => {
    await files.records.close();
    throw error;
  });
  return database;
}

/** The folder's store. Every change goes to the journal at once, and to the other files in the next snapshot. */
export class Database {
  readonly summary: DatabaseSummary;
  /** Operations are called inside `transact`. */
  readonly operations;
  /** Tasks are slow, and are called outside `transact`. */
  readonly tasks = { checkFiles: () => this.#checkFiles() };
  readonly #files: DataFiles;
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #writing = new Mutex();
  #uncommitted: { change: Change; undo: Undo }[] = [];
  #refusingChanges = false;
  #isReadOnly = false;
  #isClosing = false;
  #unwrittenLargeBytes = 0;
  /** The last journal record that `users.json` holds. */
  #savedPosition: number;
  #nextSnapshot: { at: number; cancel: Cancel } | undefined;
  #cancelWatch: Cancel | undefined;

  constructor(files: DataFiles, builtInDecks: BuiltInDecks, clock: Clock, log: Log) {
    const { usersFile, accounts, records, low } = files;
    this.#files = files;
    this.#clock = clock;
    this.#log = log;
    this.summary = { path: usersFile.path, users: accounts.size, isNew: !usersFile.exists };
    this.#savedPosition = low.data.journal;
    const commit = (change: Change) => {
      if (this.#refusingChanges) throw new QuizzleError('storage-failed', 'disk-unwritable');
      this.#uncommitted.push({ change, undo: applyTo(files, change) });
    };
    const set = (key: string, value: unknown) => commit({ kind: 'record', key, value });
    const get = (key: string) => records.get(key);
    const view: Records = {
      get,
      getAll: (keys) => keys.map(get),
      stampOf: (key) => records.stampOf(key),
      set,
    };
    this.operations = this.#allOrNothing({
      ...allOperations(accounts, commit, view, builtInDecks),
      ...censusOperations(accounts),
      /** Fails while the disk does. Trying a write also lets an idle server find that it works again. */
      health: (): { users: number } => {
        if (this.#isReadOnly) set('probe', undefined);
        return { users: accounts.size };
      },
    });
  }

  /** A new folder must be writable. One that exists can be served from its journal, even on a full disk. */
  async start(): Promise<void> {
    if (this.summary.isNew) await this.snapshot();
    else if (this.#isBehind) await this.#trySnapshot();
    this.#watchForEdits();
  }

  /**
   * Runs a batch of operations and makes their changes durable with one fsync. If the disk fails, they
   * are undone and the batch runs again with changes refused, so no reply rests on anything unwritten.
   */
  transact<Replies>(batch: () => Replies): Replies {
    const replies = batch();
    if (this.#uncommitted.length === 0) return replies;
    const changes = this.#uncommitted.map(({ change }) => change);
    const bytesBefore = this.#files.journal.bytes;
    try {
      this.#files.journal.append(changes);
      this.#uncommitted = [];
    } catch (error) {
      if (!this.#isReadOnly)
        this.#log(
          `Cannot write the journal, so changes are refused until it works again: ${messageOf(error)}`,
          {
            level: 'error',
            event: 'read-only',
          },
        );
      this.#isReadOnly = true;
      this.#undoFrom(0);
      this.#refusingChanges = true;
      try {
        return batch();
      } finally {
        this.#refusingChanges = false;
      }
    }
    if (this.#isReadOnly)
      this.#log('The journal can be written again.', { level: 'info', event: 'writable' });
    this.#isReadOnly = false;
    const { least, perUser, recordsOnly } = SNAPSHOT_PAUSE_MS;
    const { journal, accounts } = this.#files;
    const bytes = journal.bytes - bytesBefore;
    if (bytes > changes.length * LARGE_RECORDS.bytesEach) this.#noteLargeRecords(bytes);
    const mayWait =
      journal.bytes < JOURNAL_BYTES_BEFORE_SNAPSHOT && changes.every(({ kind }) => kind === 'record');
    this.#snapshotAfter(Math.max(mayWait ? recordsOnly : least, accounts.size * perUser));
    return replies;
  }

  /** Runs one step as a batch of its own. */
  atomically(step: Step): unknown {
    return this.transact(this.#allOrNothing({ step }).step);
  }

  /** Waits for any backup that is copying the files. Operations go on meanwhile. */
  snapshot(): Promise<void> {
    return this.#writing.runExclusive(async () => {
      this.#savedPosition = await whileWriting(dirname(this.summary.path), () => writeSnapshot(this.#files));
    });
  }

  async close(): Promise<void> {
    try {
      this.#isClosing = true;
      this.#nextSnapshot?.cancel();
      this.#cancelWatch?.();
      await this.#writing.waitForUnlock();
      if (this.#isBehind || this.#files.usersFile.hasEdit) await this.snapshot();
    } catch (error) {
      throw new Error(
        `Cannot write ${this.summary.path} or its records; the journal keeps the changes: ${messageOf(error)}`,
      );
    } finally {
      await this.#files.records.close();
    }
  }

  /** Makes each operation undo its own changes if it throws. The rest of its batch is not affected. */
  #allOrNothing<Operations extends object>(operations: Operations): Operations {
    const wrapped = Object.entries(operations).map(([name, operation]) => [
      name,
      (...args: unknown[]) => {
        const firstChange = this.#uncommitted.length;
        try {
          return operation(...args);
        } catch (error) {
          this.#undoFrom(firstChange);
          throw error;
        }
      },
    ]);
    return Object.fromEntries(wrapped);
  }

  #noteLargeRecords(bytes: number): void {
    this.#unwrittenLargeBytes += bytes;
    if (this.#unwrittenLargeBytes < LARGE_RECORDS.bytesPerWrite || this.#writing.isLocked()) return;
    this.#unwrittenLargeBytes = 0;
    const write = () => whileWriting(dirname(this.summary.path), () => this.#files.records.flush());
    // The journal keeps the records, and the next snapshot logs the failure if it lasts.
    this.#writing.runExclusive(write).catch(() => {});
  }

  #undoFrom(firstChange: number): void {
    for (const { undo } of this.#uncommitted.splice(firstChange).reverse()) undo();
  }

  get #isBehind(): boolean {
    return this.#files.journal.position > this.#savedPosition;
  }

  #checkFiles(): Promise<{ users: number; records: number }> {
    const { usersFile, records } = this.#files;
    return this.#writing.runExclusive(async () => {
      let path = usersFile.path;
      try {
        MemoryAccounts.checked((await parseUsers(await readFile(path))).users);
        path = records.path;
        records.verify();
        return { users: this.#files.accounts.size, records: records.count };
      } catch (error) {
        throw new QuizzleError('storage-failed', 'file-damaged', { path, cause: messageOf(error) });
      }
    });
  }

  #watchForEdits(): void {
    this.#cancelWatch = this.#clock.after(EDIT_WATCH_MS, () => {
      if (!this.#writing.isLocked() && this.#files.usersFile.hasSettledEdit()) this.#snapshotAfter(0);
      this.#watchForEdits();
    });
  }

  #snapshotAfter(ms: number): void {
    const at = this.#clock.now() + ms;
    if (this.#isClosing || (this.#nextSnapshot && this.#nextSnapshot.at <= at)) return;
    this.#nextSnapshot?.cancel();
    const cancel = this.#clock.after(ms, () => {
      this.#nextSnapshot = undefined;
      this.#trySnapshot();
    });
    this.#nextSnapshot = { at, cancel };
  }

  #trySnapshot(): Promise<void> {
    return this.snapshot().catch((error) => {
      this.#log(
        `Cannot write ${this.summary.path} or its records; the journal keeps the changes: ${messageOf(error)}`,
        {
          level: 'error',
          event: 'snapshot-failed',
        },
      );
      this.#snapshotAfter(SNAPSHOT_PAUSE_MS.afterFailure);
    });
  }
}
