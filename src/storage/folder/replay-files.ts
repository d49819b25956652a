import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { Mutex } from 'async-mutex';
import { type Log, messageOf } from '../../base/failure.js';
import { OWNER_ONLY, PRIVATE_FOLDER } from './disk.js';

export const DEFAULT_REPLAY_MEGABYTES = 200;
const MOST_FILE_BYTES = 2_000_000;
/** Old logs are deleted a file at a time, so a small limit needs small files. */
const LEAST_FILES = 8;
/** The pause between two writes, so that on a busy server many logs share one. */
const WRITE_PAUSE_MS = 100;
const NEWLINE = 0x0a;

interface LogFile {
  number: number;
  bytes: number;
  /** The checksums of its matches' ids, once it is full and has been searched. */
  index?: Uint32Array;
}

/** The logs of finished matches, a line each, in numbered files. The oldest file is deleted at the size limit. */
export class ReplayFiles {
  readonly #folder: string;
  readonly #mostBytes: number;
  readonly #log: Log;
  readonly #writing = new Mutex();
  /** The oldest first. */
  #files: LogFile[] | undefined;
  #waiting: string[] = [];
  #isDraining = false;
  #hasFailed = false;

  constructor(folder: string, mostBytes: number, log: Log) {
    this.#folder = folder;
    this.#mostBytes = mostBytes;
    this.#log = log;
  }

  add(match: string, json: string): void {
    // The line break comes first, so that a line which a crash cut short spoils no other.
    this.#waiting.push(`\n${match} ${json}`);
    if (!this.#isDraining) this.#drain();
  }

  async find(match: string): Promise<string | undefined> {
    await this.flush();
    const key = Buffer.from(`\n${match} `);
    const checksum = crc32(match);
    const files = this.#files?.toReversed() ?? [];
    for (const file of files) {
      if (file.index?.includes(checksum) === false) continue;
      // The file may have been deleted meanwhile, to make room.
      const bytes = await readFile(this.#pathOf(file)).catch(() => Buffer.alloc(0));
      if (file !== files[0] && bytes.length > 0) file.index ??= indexOf(bytes);
      const start = bytes.indexOf(key);
      if (start < 0) continue;
      const end = bytes.indexOf(NEWLINE, start + 1);
      return bytes.toString('utf8', start + key.length, end < 0 ? undefined : end);
    }
    return undefined;
  }

  /** Never rejects: a replay is not worth a failed match. */
  flush(): Promise<void> {
    return this.#writing.runExclusive(async () => {
      const lines = this.#waiting;
      this.#waiting = [];
      try {
        this.#files ??= await this.#list();
        // The limit may have been lowered since they were written.
        await this.#trim(this.#files);
        await this.#write(this.#files, lines);
        this.#hasFailed = false;
      } catch (error) {
        if (!this.#hasFailed)
          this.#log(`Cannot keep replays in ${this.#folder}: ${messageOf(error)}`, {
            event: 'replay-failed',
          });
        this.#hasFailed = true;
        this.#files = undefined;
      }
    });
  }

  async close(): Promise<void> {
    await (this.#waiting.length > 0 ? this.flush() : this.#writing.waitForUnlock());
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#waiting.length > 0) {
      await this.flush();
      await sleep(WRITE_PAUSE_MS, undefined, { ref: false });
    }
    this.#isDraining = false;
  }

  async #list(): Promise<LogFile[]> {
    await mkdir(this.#folder, { recursive: true, mode: PRIVATE_FOLDER });
    const names = await logsIn(this.#folder);
    return Promise.all(
      names.map(async (name) => ({
        number: Number.parseInt(name, 10),
        bytes: (await stat(join(this.#folder, name))).size,
      })),
    );
  }

  async #write(files: LogFile[], lines: string[]): Promise<void> {
    const fileBytes = Math.min(MOST_FILE_BYTES, this.#mostBytes / LEAST_FILES);
    for (let next = 0; next < lines.length; ) {
      let text = '';
      while (next < lines.length && text.length <= fileBytes / 2) text += lines[next++];
      const bytes = Buffer.from(text);
      if (bytes.length > this.#mostBytes) continue;
      let file = files.at(-1);
      if (!file || file.bytes + bytes.length > fileBytes) {
        file = { number: (file?.number ?? 0) + 1, bytes: 0 };
        files.push(file);
      }
      file.bytes += bytes.length;
      await this.#trim(files);
      await appendFile(this.#pathOf(file), bytes, { mode: OWNER_ONLY });
    }
  }

  async #trim(files: LogFile[]): Promise<void> {
    while (files.reduce((sum, each) => sum + each.bytes, 0) > this.#mostBytes)
      await rm(this.#pathOf(files.shift() as LogFile), { force: true });
  }

  #pathOf({ number }: LogFile): string {
    return join(this.#folder, `${String(number).padStart(8, '0')}.log`);
  }
}

/** Reads all of a folder's logs, the oldest first. */
export async function readReplays(folder: string): Promise<[match: string, json: string][]> {
  const replays = new Map<string, string>();
  for (const name of existsSync(folder) ? await logsIn(folder) : []) {
    const text = await readFile(join(folder, name), 'utf8');
    for (const [, match, json] of text.matchAll(/\n(\w+) ([^\n]+)/g))
      replays.set(match as string, json as string);
  }
  return [...replays];
}

async function logsIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => /^\d{8}\.log$/.test(name)).sort();
}

function indexOf(logs: Buffer): Uint32Array {
  const checksums: number[] = [];
  for (let at = logs.indexOf(NEWLINE); at >= 0; at = logs.indexOf(NEWLINE, at + 1))
    checksums.push(crc32(logs.subarray(at + 1, logs.indexOf(' ', at))));
  return Uint32Array.from(checksums);
}
