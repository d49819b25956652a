import { type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { type Log, stackOf } from '../base/failure.js';
import { publicError } from '../protocol/errors.js';
import { decodeFrames, type Frame, type OutgoingFrame } from '../protocol/frame.js';
import { decodeJson, Encoded } from '../protocol/payload.js';
import { ENCODED_RESULT, FAILURE, type FromWorker, postFrames, RESULT, type ToWorker } from './jobs.js';

const port = parentPort as MessagePort;

export const log: Log = (message) => port.postMessage({ log: message } satisfies FromWorker<never>);

export interface JobServer<Greeting> {
  operations: Record<string, (...args: never[]) => unknown>;
  /** Tells the main thread that the worker is ready. */
  greeting: Greeting;
  /** Wraps all waiting jobs, whose replies then leave together. Without it, each reply leaves when ready. */
  transact?<Replies>(batch: () => Replies): Replies;
  stop?(): Promise<void>;
}

/** The worker's end of a `WorkerLink`. */
export function serveJobs<Greeting>({ operations, greeting, transact, stop }: JobServer<Greeting>): void {
  const byType = Object.values(operations) as ((...args: unknown[]) => unknown)[];

  const run = ({ type, id, payload }: Frame): OutgoingFrame => {
    try {
      const result = byType[type]?.(...(decodeJson(payload) as unknown[]));
      if (result instanceof Encoded) return { type: ENCODED_RESULT, id, payload: result.json };
      return { type: RESULT, id, payload: JSON.stringify(result ?? null) };
    } catch (error) {
      return { type: FAILURE, id, payload: JSON.stringify(publicError(error, (bug) => log(stackOf(bug)))) };
    }
  };

  port.on('message', async (first: ToWorker) => {
    // Batches that piled up during the last fsync share the next one.
    const jobs: Frame[] = [];
    let message: ToWorker | undefined = first;
    for (; message instanceof Uint8Array; message = receiveMessageOnPort(port)?.message) {
      for (const job of decodeFrames(message)) jobs.push(job);
    }
    if (transact) {
      const replies = transact(() => jobs.map(run));
      postFrames(port, replies);
    } else {
      for (const job of jobs) postFrames(port, [run(job)]);
    }
    if (message === 'stop') {
      await stop?.();
      port.close();
    }
  });
  port.postMessage({ operations: Object.keys(operations), greeting } satisfies FromWorker<Greeting>);
}
