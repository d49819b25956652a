import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ONLY, syncFolder } from './disk.js';
import { SEAL_FILE } from './file-names.js';
import { renamePatiently } from './rename.js';

interface Marks {
  /** The checksums that `users.json` may have: while it is being replaced, there are two. */
  users?: number[];
  /** The checksum of the last `users.json` that the server wrote itself, which needs no validation. */
  written?: number;
  /** The size of `records.mdb`. It only grows, so a shorter file has been truncated. */
  recordsBytes?: number;
}

/** What the files were like when the server last wrote them. With no seal, they are taken as they come. */
export class Seal {
  readonly #folder: string;
  marks: Marks = {};

  constructor(folder: string) {
    this.#folder = folder;
    try {
      this.marks = { ...JSON.parse(readFileSync(join(folder, SEAL_FILE), 'utf8')) };
    } catch {
      // A folder that is new, or was put together by hand.
    }
  }

  async save(): Promise<void> {
    const path = join(this.#folder, SEAL_FILE);
    await writeFile(`${path}.tmp`, JSON.stringify(this.marks), { mode: OWNER_ONLY, flush: true });
    await renamePatiently(`${path}.tmp`, path);
    syncFolder(this.#folder);
  }
}
