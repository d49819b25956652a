import type { MessagePort, Worker } from 'node:worker_threads';
import type { Log } from '../base/failure.js';
import type { OutgoingFrame } from '../protocol/frame.js';
import { encodeFrames } from '../protocol/frame-buffer.js';
import { decodeText } from '../protocol/payload.js';

// Jobs cross between threads as the protocol's length-prefixed frames, a batch to a buffer. A job's type is the index
// of its operation, and its payload is its arguments. The reply has the job's id and one of these types.
export const RESULT = 1;
export const FAILURE = 2;
/** A result in JSON that goes on to a client without being parsed. */
export const ENCODED_RESULT = 3;
/** The job was sent as a light one, but needs more than a slice. Nothing has changed, and it must be sent as a `SLOW_JOB`. */
export const TOO_SLOW = 4;
/** Comes before a slow job's reply, with the milliseconds that it took. */
export const TIME_TAKEN = 5;

/** The type of a job that is done in slices. Its payload is its sender's id, or 0, then its real type and its arguments. */
export const SLOW_JOB = 0xffff;
export type SlowJob = [sender: number, type: number, args: unknown[]];

/** On a busy server, jobs that can wait are gathered for this long, to share one crossing and one fsync. */
export const GROUP_MS = 10;

export type ToWorker = Uint8Array | 'stop';
/** A worker that `takesTurns` answers each batch as a whole, and is sent the next batch only then. */
export type FromWorker<Greeting> =
  | Uint8Array
  | { operations: string[]; canWait: string[]; greeting: Greeting; takesTurns: boolean }
  | { log: Parameters<Log> };

/** Starts a payload that is a bare string instead of JSON. Most jobs take only a name, which then needs no parsing. */
const TEXT_MARK = "'";

export function pack(value: unknown): string {
  return typeof value === 'string' && value.isWellFormed()
    ? TEXT_MARK + value
    : JSON.stringify(value ?? null);
}

export function unpack(payload: Uint8Array): unknown {
  const text = decodeText(payload);
  return text.startsWith(TEXT_MARK) ? text.slice(1) : JSON.parse(text);
}

export function packArguments(args: unknown[]): string {
  return pack(args.length === 1 && typeof args[0] === 'string' ? args[0] : args);
}

export function unpackArguments(payload: Uint8Array): unknown[] {
  const value = unpack(payload);
  return Array.isArray(value) ? value : [value];
}

export function postFrames(port: MessagePort | Worker, frames: readonly OutgoingFrame[]): void {
  // A buffer from the shared pool cannot be transferred.
  const bytes = encodeFrames(frames, Buffer.allocUnsafeSlow);
  port.postMessage(bytes, [bytes.buffer]);
}
