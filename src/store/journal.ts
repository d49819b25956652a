import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Change as AccountChange } from '../accounts/user.js';
import { messageOf } from '../base/failure.js';
import { OWNER_ONLY, syncFolder } from './disk.js';
import type { RecordChange } from './record-file.js';

// A journal is a run of files, each named after its first record. A record is one line and one fsync:
//   <CRC-32 of the JSON, in hex> {"position": N, "changes": [...]}
const FILE_NAME = /^journal-(\d+)\.log$/;
const CHECKSUM_DIGITS = 8;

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

export class Journal {
  readonly #folder: string;
  #position: number;
  #file: OpenFile | undefined;

  /** Replays every change after `position`, which is the last record that the snapshot includes. */
  constructor(folder: string, position: number, replay: (change: Change) => void) {
    this.#folder = folder;
    this.#position = position;
    for (const { path } of this.#files()) {
      for (const [index, line] of wholeLines(path).entries()) {
        try {
          this.#replayRecord(line, replay);
        } catch (error) {
          throw new Error(
            `${path}, line ${index + 1}: ${messageOf(error)} Nothing was changed. Restore the folder from a backup, ` +
              'or move the journal files away to start from users.json without their changes.',
          );
        }
      }
    }
  }

  /** The number of the latest durable record. */
  get position(): number {
    return this.#position;
  }

  /** On disk when it returns. When it throws, the record counts as never written. */
  append(changes: Change[]): void {
    const json = JSON.stringify({ position: this.#position + 1, changes } satisfies JournalRecord);
    const line = Buffer.from(`${checksumOf(json)} ${json}\n`);
    this.#file ??= this.#create();
    const file = this.#file;
    trim(file);
    try {
      appendFileSync(file.descriptor, line);
      fdatasyncSync(file.descriptor);
    } catch (error) {
      file.needsTrimming = true;
      trim(file);
      throw error;
    }
    file.durableBytes += line.length;
    this.#position++;
  }

  /** Sends later records to a new file, so that the present ones can be cut whole. */
  closeFile(): void {
    if (!this.#file) return;
    trim(this.#file);
    closeSync(this.#file.descriptor);
    this.#file = undefined;
  }

  /** Removes what a snapshot holds, given the position at which `closeFile` was called for it. */
  async cut(position: number): Promise<void> {
    for (const { path, first } of this.#files()) if (first <= position) await rm(path);
  }

  #replayRecord(line: string, replay: (change: Change) => void): void {
    const json = line.slice(CHECKSUM_DIGITS + 1);
    if (!line.startsWith(checksumOf(json))) throw new Error('the record is damaged.');
    const { position, changes } = JSON.parse(json) as JournalRecord;
    if (position <= this.#position) return;
    if (position > this.#position + 1) {
      throw new Error(
        `record ${position} follows ${this.#position}, so users.json or a journal file is old or missing.`,
      );
    }
    for (const change of changes) replay(change);
    this.#position = position;
  }

  #create(): OpenFile {
    const descriptor = openSync(join(this.#folder, `journal-${this.#position + 1}.log`), 'a', OWNER_ONLY);
    try {
      syncFolder(this.#folder);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
    // A file of this name can only hold the torn first record of an earlier run.
    return { descriptor, durableBytes: 0, needsTrimming: true };
  }

  #files(): { path: string; first: number }[] {
    return readdirSync(this.#folder)
      .map((name) => ({ path: join(this.#folder, name), first: Number(FILE_NAME.exec(name)?.[1]) }))
      .filter(({ first }) => first > 0)
      .sort((a, b) => a.first - b.first);
  }
}

function checksumOf(json: string): string {
  return crc32(json).toString(16).padStart(CHECKSUM_DIGITS, '0');
}

function trim(file: OpenFile): void {
  if (!file.needsTrimming) return;
  ftruncateSync(file.descriptor, file.durableBytes);
  fdatasyncSync(file.descriptor);
  file.needsTrimming = false;
}

/** Leaves out a last record that a crash cut short or left a hole in: it was never acknowledged. */
function wholeLines(path: string): string[] {
  const lines = readFileSync(path, 'utf8').split('\n');
  if (lines.pop() === '' && lines.at(-1)?.includes('\0')) lines.pop();
  return lines;
}
