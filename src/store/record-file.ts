import { hash } from 'node:crypto';
import { closeSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import type { Undo } from '../accounts/accounts.js';
import { sealed, unsealed } from './checksum.js';
import { OWNER_ONLY, syncFolder } from './disk.js';

export const RECORDS_FILE = 'records.mdb';

/** Sets a record, or removes it if there is no value. Applying one twice does no harm. */
export interface RecordChange {
  kind: 'record';
  key: string;
  value?: unknown;
}

/** Records in an LMDB file. A change waits in memory, and in the journal, until the next `flush`. */
export class RecordFile {
  readonly #file: RootDatabase<string, string>;
  readonly #unflushed = new Map<string, RecordChange>();

  /** Throws if the file is shorter than it was: LMDB would map it anyway, and crash the process. */
  constructor(
    readonly path: string,
    leastBytes = 0,
  ) {
    const { bytes } = this;
    if (bytes < leastBytes)
      throw new Error(
        bytes === 0 ? 'it is missing or empty.' : `it has ${bytes} bytes, and had ${leastBytes}.`,
      );
    // LMDB would make its files readable by all.
    for (const each of [path, `${path}-lock`]) closeSync(openSync(each, 'a', OWNER_ONLY));
    syncFolder(dirname(path));
    // Without overlapping, a transaction is on disk when it returns.
    this.#file = open({ path, encoding: 'string', overlappingSync: false });
  }

  get bytes(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Of those that were flushed. */
  get count(): number {
    return (this.#file.getStats() as { entryCount: number }).entryCount;
  }

  get(key: string): unknown {
    const change = this.#unflushed.get(key);
    if (change) return change.value;
    const text = this.#file.get(storedKey(key));
    const value = text === undefined ? undefined : unsealed(text);
    if (text !== undefined && value === undefined)
      throw new Error(`${this.path}: the record ${JSON.stringify(key)} is damaged.`);
    return value;
  }

  apply(change: RecordChange): Undo {
    const { key } = change;
    const before = this.#unflushed.get(key);
    this.#unflushed.set(key, change);
    return () => (before ? this.#unflushed.set(key, before) : this.#unflushed.delete(key));
  }

  flush(): void {
    if (this.#unflushed.size === 0) return;
    this.#file.transactionSync(() => {
      for (const { key, value } of this.#unflushed.values()) {
        if (value === undefined) this.#file.removeSync(storedKey(key));
        else this.#file.putSync(storedKey(key), sealed(value));
      }
    });
    this.#unflushed.clear();
  }

  /** Reads every record, and throws at the first sign of damage. */
  verify(): void {
    let found = 0;
    for (const { key, value } of this.#file.getRange()) {
      if (unsealed(value) === undefined) throw new Error(`the record ${JSON.stringify(key)} is damaged.`);
      found++;
    }
    if (found !== this.count) throw new Error(`${found} of its ${this.count} records can be read.`);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** LMDB takes keys of up to 1,978 bytes, and folding can make a name many times longer. */
function storedKey(key: string): string {
  return key.length <= 600 ? key : hash('sha256', key, 'base64url');
}
