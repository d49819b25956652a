import { type ResourceLimits, Worker } from 'node:worker_threads';
import { type Log, stackOf } from '../base/failure.js';
import { SLICE_MS } from '../base/work.js';
import { Sender } from '../net/sender.js';
import { errorFrom, QuizzleError, shuttingDown } from '../protocol/errors.js';
import { decodeFrames, type OutgoingFrame } from '../protocol/frame.js';
import { Encoded } from '../protocol/payload.js';
import type { Asynchronous } from '../storage/store.js';
import {
  ENCODED_RESULT,
  type FromWorker,
  GROUP_MS,
  pack,
  packArguments,
  postFrames,
  RESULT,
  SLOW_JOB,
  type SlowJob,
  TIME_TAKEN,
  TOO_SLOW,
  type ToWorker,
  unpack,
} from './jobs.js';
import { type PendingJob, PendingJobs } from './pending-jobs.js';

/** A crossing costs as much as two requests, so on a busy server a batch gathers the jobs of up to this many turns. */
const MOST_TURNS = 4;

export interface ReadyWorker<Operations, Greeting> {
  call: Asynchronous<Operations>;
  greeting: Greeting;
}

/** The worker died with this job unanswered, so the job may or may not have taken effect. */
export class WorkerCrashed extends QuizzleError {
  constructor() {
    super('internal-error', 'worker-crashed');
  }
}

/** A relative `entry` is found beside the built server. */
function startWorker(entry: string | URL, workerData: unknown, resourceLimits?: ResourceLimits): Worker {
  // A worker inherits only the profiler flags: others, such as --input-type, can keep its entry point from loading.
  const execArgv = process.execArgv.filter((flag) => /^--(?:cpu|heap)-prof(?:$|-\w+=)/.test(flag));
  return new Worker(new URL(entry, import.meta.url), { workerData, execArgv, resourceLimits });
}

/** Sends jobs in batches to one worker thread, which runs `serveJobs`, and replaces the thread if it crashes. */
export class JobClient<Operations, Greeting> {
  /** Resolves when the current thread has started. Its `call` also reaches any thread that replaces this one. */
  ready: Promise<ReadyWorker<Operations, Greeting>>;
  /** Resolves when the last thread has ended, with the exception if it could not start or stop. */
  readonly exited: Promise<Error | undefined>;
  restarts = 0;
  readonly #spawn: () => Worker;
  readonly #log: Log;
  readonly #pending = new PendingJobs();
  #worker!: Worker;
  #threadEnded!: Promise<unknown>;
  #resolveExited!: (failure: Error | undefined) => void;
  #takesTurns = false;
  /** While a worker that takes turns has a batch, the next one grows. */
  #isWorkersTurn = false;
  #batch: OutgoingFrame[] = [];
  /** By the type of a job. */
  #canWait: boolean[] = [];
  /** When the last job came that could wait. */
  #couldWaitAt = Number.NEGATIVE_INFINITY;
  /** Is set while the batch holds only jobs that can wait, and waits for more. */
  #groupTimer: NodeJS.Timeout | undefined;
  #state: 'running' | 'restarting' | 'stopping' | 'ended' = 'running';

  constructor(entry: string | URL, workerData: unknown, log: Log, resourceLimits?: ResourceLimits) {
    this.#spawn = () => startWorker(entry, workerData, resourceLimits);
    this.#log = log;
    this.exited = new Promise((resolve) => {
      this.#resolveExited = resolve;
    });
    this.ready = this.#start();
  }

  get load(): number {
    return this.#pending.size;
  }

  /** Stops the worker once it has finished its jobs. */
  stop(): Promise<Error | undefined> {
    this.#askToStop('stopping');
    return this.exited;
  }

  /** Replaces the thread once it has finished its jobs. Later jobs wait for the new one. */
  async restart(): Promise<Greeting> {
    this.#askToStop('restarting');
    await this.#threadEnded;
    return (await this.ready).greeting;
  }

  async terminate(): Promise<void> {
    if (this.#state !== 'ended') this.#state = 'stopping';
    await this.#worker.terminate();
  }

  #askToStop(state: 'restarting' | 'stopping'): void {
    if (this.#state === 'ended' || this.#state === 'stopping') return;
    this.#isWorkersTurn = false;
    this.#flush();
    this.#state = state;
    this.#worker.postMessage('stop' satisfies ToWorker);
  }

  #start(): Promise<ReadyWorker<Operations, Greeting>> {
    const worker = this.#spawn();
    this.#worker = worker;
    this.#threadEnded = new Promise((resolve) => worker.on('exit', resolve));
    let crash: Error | undefined;
    let wasReady = false;
    return new Promise((resolve, reject) => {
      worker.on('error', (error) => {
        crash = error;
      });
      worker.on('exit', () => {
        reject(crash ?? shuttingDown());
        // A thread that failed to start is not replaced, since the next would fail the same way.
        if (wasReady && this.#state !== 'stopping') this.#replace(crash);
        else this.#end(this.#state === 'stopping' ? crash : (crash ?? new WorkerCrashed()));
      });
      worker.on('message', (message: FromWorker<Greeting>) => {
        if (message instanceof Uint8Array) this.#receive(message);
        else if ('log' in message) this.#log(...message.log);
        else {
          wasReady = true;
          this.#takesTurns = message.takesTurns;
          this.#canWait = message.operations.map((name) => message.canWait.includes(name));
          resolve({ call: this.#methodsFor(message.operations), greeting: message.greeting });
        }
      });
    });
  }

  #replace(crash: Error | undefined): void {
    if (this.#state === 'running') {
      this.restarts++;
      const cause = crash ? stackOf(crash) : 'it exited';
      this.#log(`A worker thread crashed, and is being replaced: ${cause}`, {
        level: 'error',
        event: 'worker-crashed',
      });
    }
    const unsent = new Set(this.#batch.map(({ id }) => id));
    this.#pending.rejectAll(() => new WorkerCrashed(), unsent);
    this.#state = 'running';
    this.#isWorkersTurn = false;
    this.ready = this.#start();
    // A failure to start is reported through `exited`.
    this.ready.catch(() => {});
    this.#flush();
  }

  #end(failure: Error | undefined): void {
    this.#state = 'ended';
    this.#pending.rejectAll(shuttingDown);
    this.#resolveExited(failure);
  }

  #methodsFor(operations: string[]): Asynchronous<Operations> {
    const methods = operations.map((name, type) => [name, (...args: unknown[]) => this.#call(type, args)]);
    return Object.fromEntries(methods);
  }

  #call(type: number, args: unknown[]): Promise<unknown> {
    if (this.#state === 'ended') return Promise.reject(shuttingDown());
    const sender = Sender.current;
    const isSlow = sender?.isCostly === true;
    return new Promise((resolve, reject) => this.#send({ type, args, sender, isSlow, resolve, reject }));
  }

  #send(job: PendingJob): void {
    const { type, args, sender, isSlow } = job;
    const payload = isSlow ? pack([sender?.id ?? 0, type, args] satisfies SlowJob) : packArguments(args);
    const id = this.#pending.add(job);
    const isFirst = this.#batch.push({ type: isSlow ? SLOW_JOB : type, id, payload }) === 1;
    if (this.#canWait[type] && this.#noteJobThatCanWait()) {
      if (isFirst) this.#groupTimer = setTimeout(() => this.#flush(), GROUP_MS);
    } else if (isFirst || this.#groupTimer) {
      this.#stopGrouping();
      this.#flushSoon();
    }
  }

  /** Returns whether such jobs come often enough for a wait to gather any. */
  #noteJobThatCanWait(): boolean {
    const before = this.#couldWaitAt;
    this.#couldWaitAt = performance.now();
    return this.#couldWaitAt - before < 2 * GROUP_MS;
  }

  #stopGrouping(): void {
    clearTimeout(this.#groupTimer);
    this.#groupTimer = undefined;
  }

  /** Sends the batch at the end of this turn of the loop, or of a later one while each is short and brings more jobs. */
  #flushSoon(sizeBefore = 1, turns = 1, dueAt = performance.now() + SLICE_MS): void {
    setImmediate(() => {
      const { length } = this.#batch;
      if (length > sizeBefore && turns < MOST_TURNS && performance.now() < dueAt)
        this.#flushSoon(length, turns + 1, dueAt);
      else this.#flush();
    });
  }

  #flush(): void {
    this.#stopGrouping();
    if (this.#state !== 'running' || this.#isWorkersTurn || this.#batch.length === 0) return;
    postFrames(this.#worker, this.#batch);
    this.#batch = [];
    this.#isWorkersTurn = this.#takesTurns;
  }

  #receive(replies: Uint8Array): void {
    this.#isWorkersTurn = false;
    if (this.#batch.length > 0 && !this.#groupTimer) this.#flushSoon();
    for (const { type, id, payload } of decodeFrames(replies)) {
      if (type === TIME_TAKEN) {
        this.#pending.get(id)?.sender?.charge(unpack(payload) as number);
        continue;
      }
      const job = this.#pending.take(id, payload.length);
      if (type === ENCODED_RESULT) job?.resolve(new Encoded(payload));
      else if (type === RESULT) job?.resolve(unpack(payload));
      else if (job && type === TOO_SLOW) this.#send({ ...job, isSlow: true });
      else job?.reject(errorFrom(unpack(payload)));
    }
  }
}
