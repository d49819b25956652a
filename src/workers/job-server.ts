import { type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { type Log, stackOf } from '../base/failure.js';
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
  type ToWorker,
  unpackArguments,
} from './jobs.js';

const port = parentPort as MessagePort;

export const log: Log = (...entry) => port.postMessage({ log: entry } satisfies FromWorker<never>);

export interface JobServer<Greeting> {
  operations: Record<string, (...args: never[]) => unknown>;
  /** Slow operations, which start after their batch and reply when they are done. */
  tasks?: Record<string, (...args: never[]) => Promise<unknown>>;
  /** What the main thread is told when the worker is ready. */
  greeting: Greeting;
  /** Wraps all waiting jobs, whose replies then leave together. Without it, each reply leaves when ready. */
  transact?<Replies>(batch: () => Replies): Replies;
  stop?(): Promise<void>;
}

/** The worker's end of a `JobClient`. */
export function serveJobs<Greeting>({
  operations,
  tasks = {},
  greeting,
  transact,
  stop,
}: JobServer<Greeting>): void {
  const operationList = Object.values(operations) as ((...args: unknown[]) => unknown)[];

  const succeeded = (id: number, result: unknown): OutgoingFrame =>
    result instanceof Encoded
      ? { type: ENCODED_RESULT, id, payload: result.json }
      : { type: RESULT, id, payload: pack(result) };
  const failed = (id: number, error: unknown): OutgoingFrame => {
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
  const runTask = ({ type, id, payload }: Frame) =>
    taskList[type - operationList.length]?.(...unpackArguments(payload)).then(
      (result) => finish(succeeded(id, result)),
      (error) => finish(failed(id, error)),
    );

  port.on('message', async (first: ToWorker) => {
    // Batches that piled up during the last fsync share the next one.
    const jobs: Frame[] = [];
    const slowJobs: Frame[] = [];
    let message: ToWorker | undefined = first;
    for (; message instanceof Uint8Array; message = receiveMessageOnPort(port)?.message) {
      for (const job of decodeFrames(message)) (job.type < operationList.length ? jobs : slowJobs).push(job);
    }
    if (transact) {
      postFrames(
        port,
        transact(() => jobs.map(run)),
      );
    } else {
      for (const job of jobs) postFrames(port, [run(job)]);
    }
    for (const job of slowJobs) runTask(job);
    if (message === 'stop') {
      await stop?.();
      setImmediate(() => port.close());
    }
  });
  port.postMessage({
    operations: Object.keys({ ...operations, ...tasks }),
    greeting,
    takesTurns: transact !== undefined,
  } satisfies FromWorker<Greeting>);
}
