import {
  closeSync,
  copyFileSync,
  fdatasyncSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readFileSync,
  writeSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '../../base/failure.js';
import type { Change as AccountChange } from '../../domain/accounts/user.js';
import { sealed, unsealed } from './checksum.js';
import { OWNER_ONLY, READ_WRITE, syncFolder } from './disk.js';
import type { RecordChange } from './record-file.js';

// A journal is a run of files, each named after its first record. A record is one line and one fsync:
//   <CRC-32 of the JSON, in hex> {"position": N, "changes": [...]}
const FILE_NAME = /^journal-(\d+)\.log$/;

export type Change = AccountChange | RecordChange;

interface JournalRecord {
  position: number;
  changes: Change[];
}

interface OpenFile {
  descriptor: number;
  durableBytes: number;
  /** A failed append may have left part of its record behind, or all of it. */
  needsTrimming: boolean;
}

/** The records after `position`, the last that the snapshot includes. `fault` may throw, or let the reading go on. */
export function readJournal(
  folder: string,
  position: number,
  log: Log,
  fault: (sentence: string) => void,
): (JournalRecord & { place: string })[] {
  const records = [];
  let last = position;
  for (const { path } of journalFiles(folder)) {
    for (const [index, line] of wholeLines(path, log).entries()) {
      const place = `${path}, line ${index + 1}`;
      const record = unsealed(line) as JournalRecord | undefined;
      if (!record) fault(`${place}: the record is damaged.`);
      if (!record || record.position <= last) continue;
      if (record.position > last + 1)
        fault(
          `${place}: record ${record.position} follows ${last}, so users.json or a journal file is old or missing.`,
        );
      records.push({ ...record, place });
      last = record.position;
    }
  }
  return records;
}

export function journalFiles(folder: string): { path: string; first: number }[] {
  return readdirSync(folder)
    .map((name) => ({ path: join(folder, name), first: Number(FILE_NAME.exec(name)?.[1]) }))
    .filter(({ first }) => first > 0)
    .sort((a, b) => a.first - b.first);
}

export class Journal {
  readonly #folder: string;
  #position: number;
  #file: OpenFile | undefined;

  /** `position` is the number of the last record that was written. */
  constructor(folder: string, position: number) {
    this.#folder = folder;
    this.#position = position;
  }

  /** The number of the latest durable record. */
  get position(): number {
    return this.#position;
  }

  /** The size of the file that is being appended to. */
  get bytes(): number {
    return this.#file?.durableBytes ?? 0;
  }

  /** The record is on disk when this returns. If this throws, the record counts as never written. */
  append(changes: Change[]): void {
    const line = sealed({ position: this.#position + 1, changes } satisfies JournalRecord, '\n');
    this.#file ??= this.#create();
    const file = this.#file;
    trim(file);
    try {
      for (let at = 0; at < line.length; )
        at += writeSync(file.descriptor, line, at, line.length - at, file.durableBytes + at);
      fdatasyncSync(file.descriptor);
    } catch (error) {
      file.needsTrimming = true;
      trim(file);
      throw error;
    }
    file.durableBytes += line.length;
    this.#position++;
  }

  /** Sends later records to a new file, so that the present files can be removed whole. */
  closeFile(): void {
    if (!this.#file) return;
    trim(this.#file);
    closeSync(this.#file.descriptor);
    this.#file = undefined;
  }

  /** Removes what a snapshot holds, given the position at which `closeFile` was called for it. */
  async cut(position: number): Promise<void> {
    for (const { path, first } of journalFiles(this.#folder)) if (first <= position) await rm(path);
  }

  #create(): OpenFile {
    const descriptor = openSync(
      join(this.#folder, `journal-${this.#position + 1}.log`),
      READ_WRITE,
      OWNER_ONLY,
    );
    try {
      syncFolder(this.#folder);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
    // A file of this name can only hold the torn first record of an earlier run.
    return { descriptor, durableBytes: 0, needsTrimming: true };
  }
}

function trim(file: OpenFile): void {
  if (!file.needsTrimming) return;
  ftruncateSync(file.descriptor, file.durableBytes);
  fdatasyncSync(file.descriptor);
  file.needsTrimming = false;
}

/** Leaves out a last record that a crash cut short or left a hole in: it was never acknowledged. */
function wholeLines(path: string, log: Log): string[] {
  const lines = readFileSync(path, 'utf8').split('\n');
  const tail = lines.pop() || (lines.at(-1)?.includes('\0') ? lines.pop() : undefined);
  if (tail?.includes('\0')) {
    // A failing disk leaves holes too, and one can swallow the line ends of several records.
    copyFileSync(path, `${path}.torn`);
    log(
      `${path} ends in a record with a hole, as a power cut leaves. It was dropped; ${path}.torn is a copy.`,
      { event: 'torn-journal' },
    );
  }
  return lines;
}
