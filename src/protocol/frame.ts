import type { Params } from '../i18n/format.js';
import { QuizzleError, type Reason } from './errors.js';

// u32 length of what follows | u8 version | u16 type | u32 id | payload
export const VERSION = 1;
const LENGTH_BYTES = 4;
export const HEADER_BYTES = 11;
export const MAX_REQUEST_BYTES = 64 * 1024;
export const MAX_GUEST_REQUEST_BYTES = 8 * 1024;
export const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export interface Frame {
  version: number;
  type: number;
  id: number;
  payload: Uint8Array;
}

export interface OutgoingFrame {
  type: number;
  id: number;
  payload: string | Uint8Array;
}

/** The stream cannot be read past this point. `id` is that of the frame at fault, if it had arrived. */
export class FramingError extends QuizzleError {
  constructor(
    code: 'too-large' | 'invalid-request',
    reason: Reason,
    params: Params,
    readonly id: number,
  ) {
    super(code, reason, params);
  }
}

const EMPTY = new Uint8Array(0);
const encoder = new TextEncoder();

/** For a client, which may run in a browser. The server's `encodeFrames` needs Node's `Buffer`. */
export function encodeFrame(type: number, id: number, json: string): Uint8Array<ArrayBuffer> {
  const payload = encoder.encode(json);
  const bytes = new Uint8Array(HEADER_BYTES + payload.length);
  writeHeader(bytes, 0, type, id, payload.length);
  bytes.set(payload, HEADER_BYTES);
  return bytes;
}

export function writeHeader(
  bytes: Uint8Array,
  at: number,
  type: number,
  id: number,
  payloadBytes: number,
): void {
  writeUint(bytes, at, 4, HEADER_BYTES - LENGTH_BYTES + payloadBytes);
  writeUint(bytes, at + 4, 1, VERSION);
  writeUint(bytes, at + 5, 2, type);
  writeUint(bytes, at + 7, 4, id);
}

/** Cuts a stream into frames, however it was split or joined on the way. */
export class FrameReader {
  /** The longest frame that is accepted. A change applies from the next frame on. */
  maxLength: number;
  #bytes: Uint8Array = EMPTY;
  #start = 0;
  #end = 0;

  constructor(maxLength: number) {
    this.maxLength = maxLength;
  }

  get buffered(): number {
    return this.#end - this.#start;
  }

  push(chunk: Uint8Array): void {
    const { buffered } = this;
    if (buffered === 0) {
      this.#setBuffer(chunk, chunk.length);
      return;
    }
    if (this.#end + chunk.length > this.#bytes.length) {
      // Doubling keeps the copying linear when a frame arrives in many pieces. The buffer is a new one, because
      // the payloads that were already returned point into the old one.
      const grown = new Uint8Array(2 * (buffered + chunk.length));
      grown.set(this.#bytes.subarray(this.#start, this.#end));
      this.#setBuffer(grown, buffered);
    }
    this.#bytes.set(chunk, this.#end);
    this.#end += chunk.length;
  }

  /** The next whole frame, if there is one. A bad length throws without waiting for the body. */
  next(): Frame | undefined {
    if (this.buffered < LENGTH_BYTES) return undefined;
    const bytes = this.#bytes;
    const start = this.#start;
    const length = readUint(bytes, start, 4);
    const id = this.buffered < HEADER_BYTES ? 0 : readUint(bytes, start + 7, 4);
    if (length > this.maxLength) {
      throw new FramingError('too-large', 'frame-too-long', { length, limit: this.maxLength }, id);
    }
    if (length < HEADER_BYTES - LENGTH_BYTES) {
      throw new FramingError('invalid-request', 'frame-too-short', { length }, 0);
    }
    const end = start + LENGTH_BYTES + length;
    if (end > this.#end) return undefined;
    if (end === this.#end) this.#setBuffer(EMPTY, 0);
    else this.#start = end;
    return {
      version: readUint(bytes, start + 4, 1),
      type: readUint(bytes, start + 5, 2),
      id,
      payload: bytes.subarray(start + HEADER_BYTES, end),
    };
  }

  #setBuffer(bytes: Uint8Array, filled: number): void {
    this.#bytes = bytes;
    this.#start = 0;
    this.#end = filled;
  }
}

/** The whole frames in bytes that arrived in one piece. */
export function decodeFrames(bytes: Uint8Array): Frame[] {
  const reader = new FrameReader(bytes.length);
  reader.push(bytes);
  const frames: Frame[] = [];
  for (let frame = reader.next(); frame; frame = reader.next()) frames.push(frame);
  return frames;
}

function readUint(bytes: Uint8Array, at: number, width: number): number {
  let value = 0;
  for (let i = 0; i < width; i++) value = value * 256 + (bytes[at + i] as number);
  return value;
}

function writeUint(bytes: Uint8Array, at: number, width: number, value: number): void {
  for (let i = 0; i < width; i++) bytes[at + i] = value >>> (8 * (width - 1 - i));
}
