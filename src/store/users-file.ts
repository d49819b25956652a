import { statSync } from 'node:fs';
import { copyFile, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Adapter } from 'lowdb';
import type { Log } from '../base/failure.js';
import { OWNER_ONLY, syncFolder } from './disk.js';
import { formatUsers, parseUsers, type UsersDocument } from './users-format.js';

/** The lowdb adapter for `users.json`. Unlike lowdb's own, it syncs, keeps the file private, and streams. */
export class UsersFile implements Adapter<UsersDocument> {
  readonly #log: Log;
  /** Identifies the file as we last read or wrote it. */
  #fingerprint: string | undefined;

  constructor(
    readonly path: string,
    log: Log,
  ) {
    this.#log = log;
  }

  get exists(): boolean {
    return this.#fingerprint !== undefined;
  }

  async read(): Promise<UsersDocument | null> {
    this.#fingerprint = fingerprintOf(this.path);
    return this.exists ? parseUsers(await readFile(this.path)) : null;
  }

  async write(document: UsersDocument): Promise<void> {
    const draft = `${this.path}.tmp`;
    await writeFile(draft, formatUsers(document), { mode: OWNER_ONLY, flush: true });
    const written = fingerprintOf(draft);
    await this.#rescueEdit();
    await rename(draft, this.path);
    this.#fingerprint = written;
    syncFolder(dirname(this.path));
  }

  async #rescueEdit(): Promise<void> {
    const found = fingerprintOf(this.path);
    if (found === undefined || found === this.#fingerprint) return;
    const aside = `${this.path}.edited-${Date.now()}`;
    await copyFile(this.path, aside);
    this.#fingerprint = found;
    this.#log(
      `${this.path} was edited while the server ran. The edit is not in effect; it is kept as ${aside}.`,
    );
  }
}

function fingerprintOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}
