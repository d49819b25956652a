import type { MessagePort, Worker } from 'node:worker_threads';
import type { Log } from '../base/failure.js';
import { encodeFrames, type OutgoingFrame } from '../protocol/frame.js';

// Jobs cross between threads as frames, a batch to a buffer. A job's type is the index of its
// operation and its payload is the list of arguments; the reply has the job's id and one of these types.
export const RESULT = 1;
export const FAILURE = 2;
/** A result that goes to a client as it is. */
export const ENCODED_RESULT = 3;

export type ToWorker = Uint8Array | 'stop';
export type FromWorker<Greeting> =
  Uint8Array | { operations: string[]; greeting: Greeting } | { log: Parameters<Log> };

export function postFrames(port: MessagePort | Worker, frames: readonly OutgoingFrame[]): void {
  const bytes = encodeFrames(frames).slice();
  port.postMessage(bytes, [bytes.buffer]);
}
