import { setImmediate as nextTurn } from 'node:timers/promises';
import { type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { type Log, stackOf } from '../base/failure.js';
import { inSlices, isWork, NotReady, type Step, step } from '../base/work.js';
import { publicError } from '../protocol/errors.js';
import { decodeFrames, type Frame, type OutgoingFrame } from '../protocol/frame.js';
import { Encoded } from '../protocol/payload.js';
import {
  ENCODED_RESULT,
  FAILURE,
  type FromWorker,
  pack,
  postFrames,
  RESULT,
  SLOW_JOB,
  type SlowJob,
  TIME_TAKEN,
  TOO_SLOW,
  type ToWorker,
  unpack,
  unpackArguments,
} from './jobs.js';

const port = parentPort as MessagePort;

export const log: Log = (...entry) => port.postMessage({ log: entry } satisfies FromWorker<never>);

export interface JobServer<Greeting> {
  /** One that may take long returns `Work` before it has changed anything, or throws `NotReady`. */
  operations: Record<string, (...args: never[]) => unknown>;
  /** Asynchronous operations, which start after their batch and reply when they are done. */
  tasks?: Record<string, (...args: never[]) => Promise<unknown>>;
  /** The operations that are asked for often, and whose callers do not feel a wait of `GROUP_MS`. */
  canWait?: string[];
  /** What the main thread is told when the worker is ready. */
  greeting: Greeting;
  /** Wraps all waiting jobs, whose replies then leave together. Without it, each reply leaves when ready. */
  transact?<Replies>(batch: () => Replies): Replies;
  /** Runs one step of a slow job as a transaction. Without `transact`, it runs each light job too. */
  atomically?(step: Step): unknown;
  stop?(): Promise<void>;
}

/** The worker's end of a `JobClient`. */
export function serveJobs<Greeting>({
  operations,
  tasks = {},
  canWait = [],
  greeting,
  transact,
  atomically,
  stop,
}: JobServer<Greeting>): void {
  const operationList = Object.values(operations) as ((...args: unknown[]) => unknown)[];

  const succeeded = (id: number, result: unknown): OutgoingFrame => {
    if (result instanceof Encoded) return { type: ENCODED_RESULT, id, payload: result.json };
    return isWork(result) ? { type: TOO_SLOW, id, payload: '' } : { type: RESULT, id, payload: pack(result) };
  };
  const failed = (id: number, error: unknown): OutgoingFrame => {
    if (error instanceof NotReady) return { type: TOO_SLOW, id, payload: '' };
    const refusal = publicError(error, (bug) => log(stackOf(bug), { level: 'error', event: 'bug' }));
    return { type: FAILURE, id, payload: pack(refusal) };
  };
  const run = ({ type, id, payload }: Frame): OutgoingFrame => {
    try {
      return succeeded(id, operationList[type]?.(...unpackArguments(payload)));
    } catch (error) {
      return failed(id, error);
    }
  };
  const taskList = Object.values(tasks) as ((...args: unknown[]) => Promise<unknown>)[];
  let finished: OutgoingFrame[] = [];
  const finish = (reply: OutgoingFrame) => {
    if (finished.push(reply) > 1) return;
    setImmediate(() => {
      postFrames(port, finished);
      finished = [];
    });
  };
  const replyTo = (id: number, outcome: Promise<unknown>) =>
    outcome.then(
      (result) => succeeded(id, result),
      (error) => failed(id, error),
    );
  const start = async (type: number, args: unknown[]) =>
    type < operationList.length
      ? atomically?.(() => operationList[type]?.(...args))
      : taskList[type - operationList.length]?.(...args);

  /** The last slow job of each sender who has one. A sender's slow jobs run one after another, a slice in each turn. */
  const lastSlowJobs = new Map<number | symbol, Promise<void>>();
  const runSlowly = ({ id, payload }: Frame) => {
    const [senderId, type, args] = unpack(payload) as SlowJob;
    const sender = senderId || Symbol();
    let takenMs = 0;
    const scheduler = { nextSlice: nextTurn, charge: (ms: number) => (takenMs += ms) };
    const perform = () =>
      type < operationList.length
        ? inSlices(
            step(() => operationList[type]?.(...args)),
            scheduler,
            atomically,
          )
        : start(type, args);
    const job = replyTo(id, Promise.resolve(lastSlowJobs.get(sender)).then(perform)).then((reply) => {
      if (lastSlowJobs.get(sender) === job) lastSlowJobs.delete(sender);
      finish({ type: TIME_TAKEN, id, payload: pack(takenMs) });
      finish(reply);
    });
    lastSlowJobs.set(sender, job);
  };

  /** How many of the operations run at once, in their batch. */
  const synchronous = atomically && !transact ? 0 : operationList.length;
  port.on('message', async (first: ToWorker) => {
    // Batches that piled up during the last fsync share the next one.
    const jobs: Frame[] = [];
    const laterJobs: Frame[] = [];
    let message: ToWorker | undefined = first;
    for (; message instanceof Uint8Array; message = receiveMessageOnPort(port)?.message) {
      for (const job of decodeFrames(message)) (job.type < synchronous ? jobs : laterJobs).push(job);
    }
    if (transact) {
      postFrames(
        port,
        transact(() => jobs.map(run)),
      );
    } else {
      for (const job of jobs) postFrames(port, [run(job)]);
    }
    for (const job of laterJobs) {
      if (job.type === SLOW_JOB) runSlowly(job);
      else replyTo(job.id, start(job.type, unpackArguments(job.payload))).then(finish);
    }
    if (message === 'stop') {
      await Promise.all(lastSlowJobs.values());
      await stop?.();
      setImmediate(() => port.close());
    }
  });
  port.postMessage({
    operations: Object.keys({ ...operations, ...tasks }),
    canWait,
    greeting,
    takesTurns: transact !== undefined,
  } satisfies FromWorker<Greeting>);
}
