import { Worker } from 'node:worker_threads';
import type { Log } from '../base/failure.js';
import { errorFrom, shuttingDown } from '../protocol/errors.js';
import { decodeFrames, type OutgoingFrame } from '../protocol/frame.js';
import { decodeJson, Encoded } from '../protocol/payload.js';
import type { Asynchronous } from '../store/store.js';
import { ENCODED_RESULT, type FromWorker, postFrames, RESULT, type ToWorker } from './jobs.js';

export interface ReadyWorker<Operations, Greeting> {
  call: Asynchronous<Operations>;
  greeting: Greeting;
}

/** A relative `entry` is found beside the built server. */
export function startWorker(entry: string | URL, workerData: unknown): Worker {
  // The host program's own flags, such as --input-type, need not suit our entry points.
  return new Worker(new URL(entry, import.meta.url), { workerData, execArgv: [] });
}

/** The event loop's end of one worker. The jobs of one loop turn cross together. */
export class WorkerLink<Operations, Greeting> {
  readonly ready: Promise<ReadyWorker<Operations, Greeting>>;
  /** Resolves when the thread has ended, with the exception if one ended it. */
  readonly exited: Promise<Error | undefined>;
  readonly #worker: Worker;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #batch: OutgoingFrame[] = [];
  #lastId = 0;
  #isAlive = true;

  constructor(entry: string | URL, workerData: unknown, log: Log) {
    const worker = startWorker(entry, workerData);
    this.#worker = worker;
    this.exited = new Promise((resolve) => {
      let crash: Error | undefined;
      worker.on('error', (error) => {
        crash = error;
      });
      worker.on('exit', () => {
        this.#isAlive = false;
        for (const { reject } of this.#pending.values()) reject(shuttingDown());
        resolve(crash);
      });
    });
    this.ready = new Promise((resolve, reject) => {
      this.exited.then(reject);
      worker.on('message', (message: FromWorker<Greeting>) => {
        if (message instanceof Uint8Array) this.#settle(message);
        else if ('log' in message) log(message.log);
        else resolve({ call: this.#callers(message.operations), greeting: message.greeting });
      });
    });
  }

  get load(): number {
    return this.#pending.size;
  }

  /** Lets the worker finish its jobs first. */
  stop(): Promise<Error | undefined> {
    this.#flush();
    this.#worker.postMessage('stop' satisfies ToWorker);
    return this.exited;
  }

  async terminate(): Promise<void> {
    await this.#worker.terminate();
  }

  #callers(operations: string[]): Asynchronous<Operations> {
    const callers = operations.map((name, type) => [name, (...args: unknown[]) => this.#call(type, args)]);
    return Object.fromEntries(callers);
  }

  #call(type: number, args: unknown[]): Promise<unknown> {
    if (!this.#isAlive) return Promise.reject(shuttingDown());
    this.#lastId = (this.#lastId % 0x3fff_ffff) + 1;
    const id = this.#lastId;
    if (this.#batch.push({ type, id, payload: JSON.stringify(args) }) === 1)
      setImmediate(() => this.#flush());
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #flush(): void {
    if (this.#batch.length > 0) postFrames(this.#worker, this.#batch);
    this.#batch = [];
  }

  #settle(replies: Uint8Array): void {
    for (const { type, id, payload } of decodeFrames(replies)) {
      const job = this.#pending.get(id);
      this.#pending.delete(id);
      if (type === ENCODED_RESULT) job?.resolve(new Encoded(payload));
      else if (type === RESULT) job?.resolve(decodeJson(payload));
      else job?.reject(errorFrom(decodeJson(payload)));
    }
  }
}
