import { QuizzleError } from './errors.js';

/** JSON that is already encoded, so that a worker's reply reaches the socket without being parsed. */
export class Encoded<T> {
  declare readonly decoded?: T;

  constructor(readonly json: string | Uint8Array) {}
}

export function encodePayload(payload: object): string | Uint8Array {
  return payload instanceof Encoded ? payload.json : JSON.stringify(payload);
}

const decoder = new TextDecoder('utf-8', { fatal: true });

export function decodeText(payload: string | Uint8Array): string {
  return typeof payload === 'string' ? payload : decoder.decode(payload);
}

export function decodeJson(bytes: Uint8Array): unknown {
  return JSON.parse(decodeText(bytes));
}

export function decodePayload(bytes: Uint8Array): object {
  if (bytes.length === 0) return {};
  let payload: unknown;
  try {
    payload = decodeJson(bytes);
  } catch {
    // The parser's own message quotes the input, which may hold a password.
    throw new QuizzleError('invalid-request', 'payload-not-json');
  }
  if (typeof payload !== 'object' || payload === null || Array.isArray(payload)) {
    throw new QuizzleError('invalid-request', 'payload-not-object');
  }
  return payload;
}
