import { HEADER_BYTES, type OutgoingFrame, writeHeader } from './frame.js';

/** UTF-8 takes up to three bytes for each UTF-16 code unit. */
const MAX_BYTES_PER_UNIT = 3;
/** Up to this length, copying an ASCII text in a loop is quicker than a call into Node. */
const SHORT_TEXT = 24;

/**
 * Writes frames one after another into a buffer, after `headroom` bytes that the caller fills. By default a small buffer
 * comes from Node's shared pool.
 */
export function encodeFrames(
  frames: readonly OutgoingFrame[],
  allocate = Buffer.allocUnsafe,
  headroom = 0,
): Buffer<ArrayBuffer> {
  let maxSize = headroom;
  for (const { payload } of frames)
    maxSize += HEADER_BYTES + payload.length * (typeof payload === 'string' ? MAX_BYTES_PER_UNIT : 1);
  const buffer = allocate(maxSize);
  let at = headroom;
  for (const { type, id, payload } of frames) {
    const size = writePayload(payload, buffer, at + HEADER_BYTES);
    writeHeader(buffer, at, type, id, size);
    at += HEADER_BYTES + size;
  }
  return buffer.subarray(0, at);
}

function writePayload(payload: string | Uint8Array, buffer: Buffer, at: number): number {
  if (typeof payload !== 'string') {
    buffer.set(payload, at);
    return payload.length;
  }
  if (payload.length > SHORT_TEXT) return buffer.write(payload, at);
  for (let index = 0; index < payload.length; index++) {
    const code = payload.charCodeAt(index);
    if (code >= 0x80) return buffer.write(payload, at);
    buffer[at + index] = code;
  }
  return payload.length;
}
