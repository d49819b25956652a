import { execFile } from 'node:child_process';
import { chmodSync, closeSync, openSync, type Stats, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import type { RootDatabase } from 'lmdb';
import { WorkingSetCache } from '../../base/working-set-cache.js';
import type { Undo } from '../../domain/accounts/memory-accounts.js';
import { storedKey } from '../stored-key.js';
import { sealed, unsealed } from './checksum.js';
import { OWNER_ONLY, syncFolder } from './disk.js';

const require = createRequire(import.meta.url);
// LMDB's one CommonJS file loads in half the time of its modules.
const { asBinary, open } = require('lmdb') as typeof import('lmdb');

/** A stamp that is forgotten only costs its holder a cache miss. */
const REMEMBERED_STAMPS = { usualSize: 20_000, mostSize: 100_000 };
/** The file is opened anew when the process has grown by this much. */
const MAPPED_BYTES = 16_000_000;
/** Windows has no signals: a process that crashes exits with a code from here up. */
const WINDOWS_CRASH = 0xc000_0000;

/** Sets a record, or removes it if there is no value. Applying one twice does no harm. */
export interface RecordChange {
  kind: 'record';
  key: string;
  value?: unknown;
}

/** Records in an LMDB file. A change waits in memory, and in the journal, until the next `flush`. */
export class RecordFile {
  #opened: RootDatabase<string, string> | undefined;
  #residentAtOpening = 0;
  #lastStats: Stats;
  readonly #unflushed = new Map<string, RecordChange>();
  readonly #stamps = new WorkingSetCache<string>({ ...REMEMBERED_STAMPS, sizeOf: () => 1 });
  #lastStamp = 0;

  private constructor(readonly path: string) {
    this.#open();
    this.#lastStats = statSync(path);
  }

  /**
   * Starts to read a file of up to `verifiedBytes` through in another process, for `open` to wait for.
   * `leastBytes` is how long the file was.
   */
  static startScan(path: string, leastBytes: number, verifiedBytes: number): Promise<void> | undefined {
    const bytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (leastBytes === 0 || bytes < leastBytes || bytes > verifiedBytes) return undefined;
    const scan = scanInAnotherProcess(path);
    // The start may fail before anything waits for it.
    scan.catch(() => {});
    return scan;
  }

  /** It checks every record after a `scan`, or if told to. */
  static async open(
    path: string,
    leastBytes = 0,
    scan?: Promise<void>,
    verifies = false,
  ): Promise<RecordFile> {
    const bytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (bytes < leastBytes)
      throw new Error(
        bytes === 0 ? 'it is missing or empty.' : `it has ${bytes} bytes, and had ${leastBytes}.`,
      );
    await scan;
    makePrivate(path);
    syncFolder(dirname(path));
    const records = new RecordFile(path);
    try {
      if (scan || verifies) records.verify();
      return records;
    } catch (error) {
      await records.close();
      throw error;
    }
  }

  get bytes(): number {
    return this.#lastStats.size;
  }

  /** How many records have been flushed. */
  get count(): number {
    return (this.#file.getStats() as { entryCount: number }).entryCount;
  }

  get(key: string): unknown {
    const change = this.#unflushed.get(key);
    if (change) return change.value;
    const text = this.#file.get(storedKey(key));
    return text === undefined ? undefined : this.#decode(key, text);
  }

  /** Differs whenever the record does: a change or its undoing drops the stamp, and none is given out twice. */
  stampOf(key: string): string {
    let stamp = this.#stamps.get(key);
    if (!stamp) {
      stamp = `#${++this.#lastStamp}`;
      this.#stamps.set(key, stamp);
    }
    return stamp;
  }

  apply(change: RecordChange): Undo {
    const { key } = change;
    const before = this.#unflushed.get(key);
    this.#unflushed.set(key, change);
    this.#stamps.delete(key);
    return () => {
      if (before) this.#unflushed.set(key, before);
      else this.#unflushed.delete(key);
      this.#stamps.delete(key);
    };
  }

  /** No iteration over the file may be under way. */
  flush(): void {
    this.#checkInPlace();
    if (this.#unflushed.size === 0) return;
    this.#file.transactionSync(() => {
      for (const { key, value } of this.#unflushed.values()) {
        if (value === undefined) this.#file.removeSync(storedKey(key));
        else this.#file.putSync(storedKey(key), asBinary(sealed(value)) as string);
      }
    });
    this.#unflushed.clear();
    this.#checkInPlace();
    if (process.memoryUsage.rss() > this.#residentAtOpening + MAPPED_BYTES) this.#unmap();
  }

  /** The keys of the records that have been flushed. */
  keys(): Iterable<string> {
    return this.#file.getKeys();
  }

  /** The records that have been flushed. */
  *entries(): Generator<[key: string, value: unknown]> {
    for (const { key, value } of this.#file.getRange()) yield [key, this.#decode(key, value)];
  }

  /** Reads every record, and throws at the first sign of damage. */
  verify(): void {
    this.#checkInPlace();
    let found = 0;
    for (const { key, value } of this.#file.getRange()) {
      if (unsealed(value) === undefined) throw new Error(`the record ${JSON.stringify(key)} is damaged.`);
      found++;
    }
    if (found !== this.count) throw new Error(`${found} of its ${this.count} records can be read.`);
  }

  async close(): Promise<void> {
    await this.#opened?.close();
  }

  get #file(): RootDatabase<string, string> {
    if (this.#opened) return this.#opened;
    this.#checkInPlace();
    return this.#open();
  }

  #open(): RootDatabase<string, string> {
    // Without overlapping, a transaction is on disk when it returns.
    this.#opened = open({ path: this.path, encoding: 'string', overlappingSync: false });
    this.#residentAtOpening = process.memoryUsage.rss();
    return this.#opened;
  }

  /**
   * Each page that LMDB has touched counts as the process's memory until the file is closed, once for each time that the
   * map grew. With no asynchronous write under way, closing takes effect at once.
   */
  #unmap(): void {
    this.#opened?.close();
    this.#opened = undefined;
    // If this fails, as for want of descriptors, the next use tries again.
    this.#open();
  }

  #decode(key: string, text: string): unknown {
    const value = unsealed(text);
    if (value === undefined) throw new Error(`${this.path}: the record ${JSON.stringify(key)} is damaged.`);
    return value;
  }

  /** LMDB would go on writing to a file that has been removed, and crash on one that has been cut. */
  #checkInPlace(): void {
    const now = statSync(this.path, { throwIfNoEntry: false });
    if (now?.ino !== this.#lastStats.ino || now.size < this.#lastStats.size)
      throw new Error(
        `${this.path} was removed, replaced or cut while the server ran. Put it back, or restore a backup.`,
      );
    this.#lastStats = now;
  }
}

/** LMDB would make its files readable by all. */
function makePrivate(path: string): void {
  for (const each of [path, `${path}-lock`]) {
    closeSync(openSync(each, 'a', OWNER_ONLY));
    chmodSync(each, OWNER_ONLY);
  }
}

/** LMDB trusts its file, and damage to a page can crash the process that reads it. Lesser faults are left to `verify`. */
function scanInAnotherProcess(path: string): Promise<void> {
  const scan = `const [, lmdb, path] = process.argv;
    for (const _ of require(lmdb).open({ path, encoding: 'binary', readOnly: true }).getRange());`;
  const args = ['--eval', scan, require.resolve('lmdb'), resolve(path)];
  return new Promise((done, fail) => {
    makePrivate(path);
    execFile(process.execPath, args, { windowsHide: true }, (error) =>
      /^SIG(?:SEGV|BUS|ABRT|ILL|TRAP)$/.test(error?.signal ?? '') || Number(error?.code) >= WINDOWS_CRASH
        ? fail(new Error('its pages are damaged.'))
        : done(),
    );
  });
}
