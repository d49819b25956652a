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

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function decodeJson(bytes: Uint8Array): unknown {
  return JSON.parse(decodeText(bytes));
}

export function isEmptyPayload(bytes: Uint8Array): boolean {
  return bytes.length === 0 || (bytes.length === 2 && bytes[0] === 0x7b && bytes[1] === 0x7d);
}

export function decodePayload(bytes: Uint8Array): object {
  if (isEmptyPayload(bytes)) return {};
  let payload: unknown;
  try {
    payload = decodeJson(bytes);
  } catch {
    // The parser's own message quotes the input, which may hold a password.
    throw new QuizzleError('invalid-request', 'The payload is not valid JSON in UTF-8.');
  }
  if (typeof payload !== 'object' || payload === null || Array.isArray(payload)) {
    throw new QuizzleError('invalid-request', 'The payload must be a JSON object.');
  }
  return payload;
}
