import { hash } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import type { Undo } from '../accounts/accounts.js';
import { OWNER_ONLY, syncFolder } from './disk.js';

/** Sets a record, or removes it if there is no value. Applying one twice does no harm. */
export interface RecordChange {
  kind: 'record';
  key: string;
  value?: unknown;
}

/** Records in an LMDB file. A change waits in memory, and in the journal, until the next `flush`. */
export class RecordFile {
  readonly #file: RootDatabase<unknown, string>;
  readonly #unflushed = new Map<string, RecordChange>();

  constructor(path: string) {
    // LMDB would make its files readable by all.
    for (const each of [path, `${path}-lock`]) closeSync(openSync(each, 'a', OWNER_ONLY));
    syncFolder(dirname(path));
    // Without overlapping, a transaction is on disk when it returns.
    this.#file = open({ path, encoding: 'json', overlappingSync: false });
  }

  get(key: string): unknown {
    const change = this.#unflushed.get(key);
    return change ? change.value : this.#file.get(storedKey(key));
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
        else this.#file.putSync(storedKey(key), value);
      }
    });
    this.#unflushed.clear();
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** LMDB takes keys of up to 1,978 bytes, and folding can make a name many times longer. */
function storedKey(key: string): string {
  return key.length <= 600 ? key : hash('sha256', key, 'base64url');
}
