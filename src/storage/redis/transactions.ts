import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { type Log, messageOf } from '../../base/failure.js';
import { WorkingSetCache } from '../../base/working-set-cache.js';
import { isPublic, type User } from '../../domain/accounts/user.js';
import type { Records } from '../../domain/records.js';
import { QuizzleError } from '../../protocol/errors.js';
import { storedKey } from '../stored-key.js';
import { COMMIT_SCRIPT, FENCED, USER } from './commit-script.js';
import { type Script, scriptOn, storeDown } from './connection.js';

/** The most is well above all that one operation can read, which the quotas bound. */
const CACHED_CHARACTERS = { usualSize: 10_000_000, mostSize: 200_000_000 };
const JOBS_PER_ROUND = 200;
/** The version claimed for a record that is not cached. It is always stale, so the store sends the value. */
const UNKNOWN = '?';
/** Each match's result is looked for just before it is stored. Presuming that there is none spares a round trip. */
const PRESUMED_ABSENT = 'result:';
/** Thrown through an operation that reads what has not been fetched. */
const MISSING = new Error('A record has yet to be fetched.');

/** Every write makes a version that no other has. A record that does not exist has an empty one. */
interface Entry {
  version: string;
  value: unknown;
  characters: number;
}

const ABSENT: Entry = { version: '', value: undefined, characters: 0 };

/** One run of an operation. */
interface Execution {
  reads: Map<string, string>;
  writes: Map<string, Entry & { json: string }>;
  outcome?: { result: unknown } | { error: unknown };
}

interface Job {
  operation(): unknown;
  node: string;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  execution?: Execution;
}

type CommitReply = [firstStaleJob: number, ...[read: number, version: string, json: string][]];

/** A user's score in the sorted set `wq:ranking`, which has the best first. Empty for a user who is left out. */
export function rankOf(user: User): string {
  return isPublic(user) ? String(-user.score) : '';
}

/**
 * Runs synchronous operations on a store that other nodes change too. Each runs on cached values, and counts only if
 * the store finds that they are still current; otherwise it runs again. They take effect in order, many to a round trip.
 */
export class Transactions implements Records {
  /** The id of the node whose lease later writes depend on. */
  node = '';
  readonly #commit: Script<CommitReply>;
  readonly #redis: Redis;
  readonly #log: Log;
  readonly #cache = new WorkingSetCache<Entry>({
    ...CACHED_CHARACTERS,
    sizeOf: ({ characters }, key) => characters + key.length + 100,
  });
  readonly #versionPrefix = randomBytes(6).toString('base64url');
  /** What the earlier jobs of this round would write. */
  readonly #pendingWrites = new Map<string, Entry>();
  #versions = 0;
  #jobs: Job[] = [];
  #running: Execution | undefined;
  #lastFault = '';

  constructor(redis: Redis, log: Log) {
    this.#redis = redis;
    this.#commit = scriptOn(redis, 'commit', COMMIT_SCRIPT);
    this.#log = log;
  }

  run<Result>(operation: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#jobs.push({ operation, node: this.node, resolve, reject }) === 1)
        queueMicrotask(() => this.#work());
    });
  }

  get(key: string): unknown {
    return this.#needed(key, key.startsWith(PRESUMED_ABSENT) ? ABSENT : undefined).value;
  }

  getAll(keys: string[]): unknown[] {
    const entries = keys.map((key) => this.#read(key));
    if (entries.includes(undefined)) throw MISSING;
    return entries.map((entry) => entry?.value);
  }

  stampOf(key: string): string {
    return this.#needed(key).version;
  }

  set(key: string, value: unknown): void {
    const json = JSON.stringify(value) ?? '';
    const version = json && this.#versionPrefix + (this.#versions++).toString(36);
    this.#execution.writes.set(keyFor(key), { version, value, json, characters: json.length });
  }

  /** Long work that reads between its steps would get a cached value unchecked, and fail only when there is none. */
  get #execution(): Execution {
    if (!this.#running) throw new Error('A record was used outside a transaction.');
    return this.#running;
  }

  #needed(key: string, presumed?: Entry): Entry {
    const entry = this.#read(key, presumed);
    if (!entry) throw MISSING;
    return entry;
  }

  /** What is `presumed` of a record that is not cached is checked by the store, like any cached value. */
  #read(name: string, presumed?: Entry): Entry | undefined {
    const key = keyFor(name);
    const { reads, writes } = this.#execution;
    const own = writes.get(key);
    if (own) return own;
    const entry = this.#current(key) ?? presumed;
    reads.set(key, entry?.version ?? UNKNOWN);
    return entry;
  }

  #current(key: string): Entry | undefined {
    return this.#pendingWrites.get(key) ?? this.#cache.get(key);
  }

  async #work(): Promise<void> {
    for (let isBusy = true; isBusy; ) {
      const node = this.#jobs[0]?.node;
      const round = this.#jobs.slice(0, JOBS_PER_ROUND);
      const end = round.findIndex((job) => job.node !== node);
      const done = await this.#round(end < 0 ? round : round.slice(0, end));
      this.#jobs = this.#jobs.slice(done);
      isBusy = this.#jobs.length > 0;
    }
  }

  /** Returns how many of the jobs are settled. */
  async #round(jobs: Job[]): Promise<number> {
    const { reads, writes } = this.#prepare(jobs);
    let reply: CommitReply = [jobs.length];
    const wasConnected = this.#redis.status === 'ready';
    try {
      if (reads.length + writes.length > 0)
        reply = await this.#commit([jobs[0]?.node ?? '', reads.length, ...reads.flat(), ...writes]);
      this.#lastFault = '';
    } catch (error) {
      for (const { reject, execution } of jobs)
        reject(this.#explain(error, wasConnected && execution?.writes.size !== 0));
      return jobs.length;
    }
    const [firstStale, ...fresh] = reply;
    for (const [read, version, json] of fresh) {
      const value = json === '' ? undefined : JSON.parse(json);
      this.#cache.set(reads[read]?.[0] as string, { version, value, characters: json.length });
    }
    const settled = jobs.slice(0, firstStale);
    for (const { execution, resolve, reject } of settled) {
      const { writes, outcome } = execution as Required<Execution>;
      for (const [key, { version, value, characters }] of writes)
        this.#cache.set(key, { version, value, characters });
      if ('result' in outcome) resolve(outcome.result);
      else reject(outcome.error);
    }
    return settled.length;
  }

  #prepare(jobs: Job[]) {
    const reads: [key: string, version: string, job: number][] = [];
    // Two jobs can claim different versions of a record, if one presumed it and the other waits for it.
    const claimed = new Map<string, string>();
    const writes: (string | number)[] = [];
    for (const [index, job] of jobs.entries()) {
      if (!job.execution || !this.#isStillValid(job.execution)) job.execution = this.#execute(job);
      for (const [key, version] of job.execution.reads) {
        if (this.#pendingWrites.has(key) || claimed.get(key) === version) continue;
        claimed.set(key, version);
        reads.push([key, version, index]);
      }
      for (const [key, entry] of job.execution.writes) {
        const { version, json, value } = entry;
        this.#pendingWrites.set(key, entry);
        writes.push(index, key, version, json, value && key.startsWith(USER) ? rankOf(value as User) : '');
      }
    }
    this.#pendingWrites.clear();
    return { reads, writes };
  }

  #isStillValid({ reads, outcome }: Execution): boolean {
    return (
      outcome !== undefined && [...reads].every(([key, version]) => this.#current(key)?.version === version)
    );
  }

  /** An operation that throws loses its writes and keeps its reads, since a refusal too must rest on current values. */
  #execute({ operation }: Job): Execution {
    const execution: Execution = { reads: new Map(), writes: new Map() };
    this.#running = execution;
    try {
      execution.outcome = { result: operation() };
    } catch (error) {
      execution.writes.clear();
      if (error !== MISSING) execution.outcome = { error };
    }
    this.#running = undefined;
    return execution;
  }

  #explain(error: unknown, mayHaveWritten: boolean): QuizzleError {
    const fault = messageOf(error);
    if ((error as Error).name !== 'ReplyError') {
      return mayHaveWritten ? new QuizzleError('storage-failed', 'store-lost-midway') : storeDown();
    }
    if (fault.startsWith(FENCED)) return storeDown();
    if (fault !== this.#lastFault)
      this.#log(`The store refuses: ${fault}`, { level: 'error', event: 'read-only' });
    this.#lastFault = fault;
    return new QuizzleError('storage-failed', 'store-refused');
  }
}

function keyFor(name: string): string {
  return name.startsWith(USER) ? name : storedKey(name);
}
