import type { ResourceLimits } from 'node:worker_threads';
import type { Log } from '../base/failure.js';
import { shuttingDown } from '../protocol/errors.js';
import type { Asynchronous } from '../storage/store.js';
import { JobClient } from './job-client.js';

export interface OnDemandOptions<Operations> {
  entry: string | URL;
  log: Log;
  /** The thread ends when it has had no job for between once and twice this long. */
  idleMs: number;
  resourceLimits?: ResourceLimits;
  /** Whether the thread keeps something between jobs just now, and so must stay. */
  holdsState?(call: Asynchronous<Operations>): Promise<boolean>;
}

/** A worker whose thread, which takes some 10 MB, exists only while it has work. */
export class OnDemandWorker<Operations> {
  readonly #options: OnDemandOptions<Operations>;
  #client: JobClient<Operations, null> | undefined;
  #idleCheck: NodeJS.Timeout | undefined;
  #waitingForStart = 0;
  #formerRestarts = 0;
  #wasUsed = false;
  #isClosed = false;

  constructor(options: OnDemandOptions<Operations>) {
    this.#options = options;
  }

  get isRunning(): boolean {
    return this.#client !== undefined;
  }

  get load(): number {
    return this.#waitingForStart + (this.#client?.load ?? 0);
  }

  get restarts(): number {
    return this.#formerRestarts + (this.#client?.restarts ?? 0);
  }

  /** Starts the thread if need be. Its operations are for use at once, since an idle thread ends. */
  async operations(): Promise<Asynchronous<Operations>> {
    if (this.#isClosed) throw shuttingDown();
    this.#client ??= this.#start();
    this.#wasUsed = true;
    this.#waitingForStart++;
    try {
      return (await this.#client.ready).call;
    } finally {
      this.#waitingForStart--;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#end(this.#client);
  }

  #start(): JobClient<Operations, null> {
    const { entry, log, idleMs, resourceLimits } = this.#options;
    const client = new JobClient<Operations, null>(entry, null, log, resourceLimits);
    this.#idleCheck = setInterval(() => this.#endIfIdle(client).catch(() => {}), idleMs);
    // If the thread cannot start, its jobs fail with the cause, and the next job tries again.
    client.exited.then(() => this.#end(client));
    return client;
  }

  async #endIfIdle(client: JobClient<Operations, null>): Promise<void> {
    const wasIdle = !this.#wasUsed && this.load === 0;
    this.#wasUsed = false;
    if (!wasIdle || (await this.#options.holdsState?.((await client.ready).call))) return;
    if (!this.#wasUsed) await this.#end(client);
  }

  async #end(client: JobClient<Operations, null> | undefined): Promise<void> {
    if (!client || client !== this.#client) return;
    clearInterval(this.#idleCheck);
    this.#formerRestarts += client.restarts;
    this.#client = undefined;
    await client.terminate();
  }
}
