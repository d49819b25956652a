import { QuizzleError } from './errors.js';

// u32 length of what follows | u8 version | u16 type | u32 id | payload
export const VERSION = 1;
const LENGTH_BYTES = 4;
const HEADER_BYTES = 11;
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
    message: string,
    readonly id: number,
  ) {
    super(code, message);
  }
}

const EMPTY = new Uint8Array(0);
const SLAB_BYTES = 64 * 1024;
/** Up to here, copying a text by hand is quicker than a call to the encoder. */
const SHORT_TEXT = 24;
const encoder = new TextEncoder();
// Allocating a buffer costs more than filling it, so results are cut from a slab, and never reused.
let slab = EMPTY;
let slabUsed = 0;

/** The result shares its buffer with other results: copy it before transferring it to a thread. */
export function encodeFrames(frames: readonly OutgoingFrame[]): Uint8Array<ArrayBuffer> {
  const room = roomFor(frames);
  if (room > slab.length - slabUsed) {
    slab = new Uint8Array(Math.max(SLAB_BYTES, room));
    slabUsed = 0;
  }
  const start = slabUsed;
  slabUsed = writeFrames(frames, slab, start);
  return slab.subarray(start, slabUsed);
}

/** The most bytes that these can take. */
export function roomFor(frames: readonly OutgoingFrame[]): number {
  let room = 0;
  for (const { payload } of frames)
    room += HEADER_BYTES + (typeof payload === 'string' ? 3 * payload.length : payload.length);
  return room;
}

/** Returns where they end. */
export function writeFrames(frames: readonly OutgoingFrame[], target: Uint8Array, start: number): number {
  let at = start;
  for (const { type, id, payload } of frames) {
    const size = writePayload(payload, target, at + HEADER_BYTES);
    writeUint32(target, at, HEADER_BYTES - LENGTH_BYTES + size);
    target[at + 4] = VERSION;
    target[at + 5] = type >>> 8;
    target[at + 6] = type;
    writeUint32(target, at + 7, id);
    at += HEADER_BYTES + size;
  }
  return at;
}

function writePayload(payload: string | Uint8Array, target: Uint8Array, at: number): number {
  if (typeof payload !== 'string') {
    target.set(payload, at);
    return payload.length;
  }
  if (payload.length <= SHORT_TEXT) {
    let size = 0;
    for (; size < payload.length && payload.charCodeAt(size) < 0x80; size++)
      target[at + size] = payload.charCodeAt(size);
    if (size === payload.length) return size;
  }
  return encoder.encodeInto(payload, target.subarray(at)).written;
}

/** Cuts a stream into frames, however it was split or joined on the way. */
export class FrameReader {
  /** It applies from the next frame on. */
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
      this.#hold(chunk, chunk.length);
      return;
    }
    if (this.#end + chunk.length > this.#bytes.length) {
      // Doubling keeps a frame that trickles in linear, and leaves earlier payloads intact.
      const grown = new Uint8Array(2 * (buffered + chunk.length));
      grown.set(this.#bytes.subarray(this.#start, this.#end));
      this.#hold(grown, buffered);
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
      throw new FramingError(
        'too-large',
        `A frame of ${length} bytes is over the limit of ${this.maxLength}.`,
        id,
      );
    }
    if (length < HEADER_BYTES - LENGTH_BYTES) {
      throw new FramingError('invalid-request', `A frame of ${length} bytes is shorter than its header.`, 0);
    }
    const end = start + LENGTH_BYTES + length;
    if (end > this.#end) return undefined;
    if (end === this.#end) this.#hold(EMPTY, 0);
    else this.#start = end;
    return {
      version: readUint(bytes, start + 4, 1),
      type: readUint(bytes, start + 5, 2),
      id,
      payload: bytes.subarray(start + HEADER_BYTES, end),
    };
  }

  #hold(bytes: Uint8Array, filled: number): void {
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

function writeUint32(bytes: Uint8Array, at: number, value: number): void {
  bytes[at] = value >>> 24;
  bytes[at + 1] = value >>> 16;
  bytes[at + 2] = value >>> 8;
  bytes[at + 3] = value;
}
