import { readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Adapter } from 'lowdb';
import type { Log } from '../../base/failure.js';
import { copyPrivately, OWNER_ONLY, syncFolder, timestamp } from './disk.js';
import { renamePatiently } from './rename.js';
import type { Seal } from './seal.js';
import { parseUsers, type UsersDocument } from './users-format.js';
import { UsersText } from './users-text.js';

/** The lowdb adapter for `users.json`. Unlike lowdb's own, it syncs, keeps the file private, and streams. */
export class UsersFile implements Adapter<UsersDocument> {
  readonly #seal: Seal;
  readonly #log: Log;
  readonly #text = new UsersText();
  // Both identify the file as it was last read or written. The checksum survives copies; size and time are cheap to check.
  #checksum: number | undefined;
  #stamp: string | undefined;
  #stampAtLastCheck: string | undefined;

  constructor(
    readonly path: string,
    seal: Seal,
    log: Log,
  ) {
    this.#seal = seal;
    this.#log = log;
  }

  get exists(): boolean {
    return this.#checksum !== undefined;
  }

  /** Whether what was read differs from what the server last wrote. */
  get wasEdited(): boolean {
    return this.#seal.marks.users?.includes(this.#checksum as number) === false;
  }

  /** Whether the server itself wrote what was read, which then needs no checking. */
  get isOwn(): boolean {
    return this.exists && this.#seal.marks.written === this.#checksum;
  }

  async read(): Promise<UsersDocument | null> {
    this.#stamp = stampOf(this.path);
    if (this.#stamp === undefined) return null;
    const bytes = readFileSync(this.path);
    this.#checksum = crc32(bytes);
    return parseUsers(bytes, this.isOwn);
  }

  /** Notes in the seal that the journal's later records apply to the file as it was last read or written. */
  async adopt(): Promise<void> {
    if (this.#checksum === undefined || this.#seal.marks.users?.includes(this.#checksum)) return;
    this.#seal.marks.users = [this.#checksum];
    await this.#seal.save();
  }

  /** Whether someone else has changed the file, and has left it alone since the last call. */
  hasSettledEdit(): boolean {
    const before = this.#stampAtLastCheck;
    this.#stampAtLastCheck = stampOf(this.path);
    return this.#stampAtLastCheck !== this.#stamp && this.#stampAtLastCheck === before;
  }

  get hasEdit(): boolean {
    return stampOf(this.path) !== this.#stamp;
  }

  async write(document: UsersDocument): Promise<void> {
    const draft = `${this.path}.tmp`;
    let checksum = 0;
    const text = this.#text.of(document);
    const pieces = function* () {
      for (const bytes of text) {
        checksum = crc32(bytes, checksum);
        yield bytes;
      }
    };
    await writeFile(draft, pieces(), { mode: OWNER_ONLY, flush: true });
    const written = stampOf(draft);
    this.#seal.marks.written = checksum;
    // A seal says that the file exists, so the very first one comes after it.
    if (this.#checksum !== undefined) {
      this.#seal.marks.users = [this.#checksum, checksum];
      await this.#seal.save();
    }
    await this.#saveEditAside();
    await renamePatiently(draft, this.path);
    this.#stamp = written;
    this.#checksum = checksum;
    syncFolder(dirname(this.path));
    await this.adopt();
  }

  async #saveEditAside(): Promise<void> {
    const found = stampOf(this.path);
    if (found === undefined || found === this.#stamp) return;
    const aside = `${this.path}.edited-${timestamp()}`;
    await copyPrivately(this.path, aside);
    this.#stamp = found;
    this.#log(
      `${this.path} was edited while the server ran. The edit is not in effect; it is kept as ${aside}. ` +
        'Stop the server before you edit, or use `wordquizzle admin`.',
      { event: 'edit-saved-aside', file: aside },
    );
  }
}

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}
