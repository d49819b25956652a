import type { Log } from '../base/failure.js';

/** Jobs or their replies, as they cross between threads. Three lists are cheaper to copy than a list of objects. */
export interface Batch {
  ids: number[];
  /** For a job, the index of its operation. For a reply, `RESULT`, `FAILURE` or `ENCODED_RESULT`. */
  kinds: number[];
  /** A job's arguments or a reply's value, as `pack` writes them. */
  payloads: string[];
}

/** One job, or one reply. */
export type Entry = [id: number, kind: number, payload: string];

export const RESULT = 1;
export const FAILURE = 2;
/** A result in JSON that goes on to a client without being parsed. */
export const ENCODED_RESULT = 3;

export type ToWorker = Batch | 'stop';
/** A worker that `takesTurns` answers each batch as a whole, and is sent the next batch only then. */
export type FromWorker<Greeting> =
  Batch | { operations: string[]; greeting: Greeting; takesTurns: boolean } | { log: Parameters<Log> };

export function batchOf(entries: Entry[]): Batch {
  return {
    ids: entries.map((entry) => entry[0]),
    kinds: entries.map((entry) => entry[1]),
    payloads: entries.map((entry) => entry[2]),
  };
}

export function entriesOf({ ids, kinds, payloads }: Batch): Entry[] {
  return ids.map((id, index) => [id, kinds[index] as number, payloads[index] as string]);
}

/** Starts a payload that is a bare string instead of JSON. Most jobs take only a name, which then needs no parsing. */
const TEXT_MARK = "'";

/** Values are encoded at once, so that a later change to them, or one that cannot be encoded, affects no batch. */
export function pack(value: unknown): string {
  return typeof value === 'string' ? TEXT_MARK + value : JSON.stringify(value ?? null);
}

export function unpack(payload: string): unknown {
  return payload.startsWith(TEXT_MARK) ? payload.slice(1) : JSON.parse(payload);
}

export function packArguments(args: unknown[]): string {
  return pack(args.length === 1 && typeof args[0] === 'string' ? args[0] : args);
}

export function unpackArguments(payload: string): unknown[] {
  const value = unpack(payload);
  return Array.isArray(value) ? value : [value];
}
