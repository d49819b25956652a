import type { MessagePort, Worker } from 'node:worker_threads';
import type { Log } from '../base/failure.js';
import { type OutgoingFrame, roomFor, writeFrames } from '../protocol/frame.js';
import { decodeJson, decodeText } from '../protocol/payload.js';

// Jobs cross between threads as frames, a batch to a buffer. A job's type is the index of its
// operation and its payload is its arguments; the reply has the job's id and one of these types.
export const RESULT = 1;
export const FAILURE = 2;
/** A result that goes to a client as it is. */
export const ENCODED_RESULT = 3;

export type ToWorker = Uint8Array | 'stop';
/** A worker that `takesTurns` answers every batch at once, and is sent the next only then. */
export type FromWorker<Greeting> =
  Uint8Array | { operations: string[]; greeting: Greeting; takesTurns: boolean } | { log: Parameters<Log> };

/** Starts a payload that is one text as it stands. Most jobs take only a name, and JSON would double their cost. */
const TEXT_MARK = "'";
/** Reused, since a batch is copied out of it. A larger batch gets a buffer of its own. */
const draft = new Uint8Array(1 << 20);

export function pack(value: unknown): OutgoingFrame['payload'] {
  return typeof value === 'string' && value.isWellFormed()
    ? TEXT_MARK + value
    : JSON.stringify(value ?? null);
}

export function unpack(payload: Uint8Array): unknown {
  return payload[0] === TEXT_MARK.charCodeAt(0) ? decodeText(payload).slice(1) : decodeJson(payload);
}

export function packArguments(args: unknown[]): OutgoingFrame['payload'] {
  return pack(args.length === 1 && typeof args[0] === 'string' ? args[0] : args);
}

export function unpackArguments(payload: Uint8Array): unknown[] {
  const value = unpack(payload);
  return Array.isArray(value) ? value : [value];
}

export function postFrames(port: MessagePort | Worker, frames: readonly OutgoingFrame[]): void {
  const room = roomFor(frames);
  const target = room > draft.length ? new Uint8Array(room) : draft;
  const bytes = target.slice(0, writeFrames(frames, target, 0));
  port.postMessage(bytes, [bytes.buffer]);
}
