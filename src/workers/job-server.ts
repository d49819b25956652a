import { type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { type Log, stackOf } from '../base/failure.js';
import { publicError } from '../protocol/errors.js';
import { Encoded } from '../protocol/payload.js';
import {
  batchOf,
  ENCODED_RESULT,
  type Entry,
  entriesOf,
  FAILURE,
  type FromWorker,
  pack,
  RESULT,
  type ToWorker,
  unpackArguments,
} from './jobs.js';

const port = parentPort as MessagePort;

const post = (replies: Entry[]) => port.postMessage(batchOf(replies));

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

  const succeeded = (id: number, result: unknown): Entry =>
    result instanceof Encoded ? [id, ENCODED_RESULT, result.json] : [id, RESULT, pack(result)];
  const failed = (id: number, error: unknown): Entry => {
    const refusal = publicError(error, (bug) => log(stackOf(bug), { level: 'error', event: 'bug' }));
    return [id, FAILURE, pack(refusal)];
  };
  const run = ([id, index, payload]: Entry): Entry => {
    try {
      return succeeded(id, operationList[index]?.(...unpackArguments(payload)));
    } catch (error) {
      return failed(id, error);
    }
  };
  const taskList = Object.values(tasks) as ((...args: unknown[]) => Promise<unknown>)[];
  let finished: Entry[] = [];
  const finish = (reply: Entry) => {
    if (finished.push(reply) > 1) return;
    setImmediate(() => {
      post(finished);
      finished = [];
    });
  };
  const runTask = ([id, index, payload]: Entry) =>
    taskList[index - operationList.length]?.(...unpackArguments(payload)).then(
      (result) => finish(succeeded(id, result)),
      (error) => finish(failed(id, error)),
    );

  port.on('message', async (first: ToWorker) => {
    // Batches that piled up during the last fsync share the next one.
    const jobs: Entry[] = [];
    const slowJobs: Entry[] = [];
    let message: ToWorker | undefined = first;
    for (; typeof message === 'object'; message = receiveMessageOnPort(port)?.message) {
      for (const job of entriesOf(message)) (job[1] < operationList.length ? jobs : slowJobs).push(job);
    }
    if (transact) {
      post(transact(() => jobs.map(run)));
    } else {
      for (const job of jobs) post([run(job)]);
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
