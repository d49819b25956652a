// For a small message, `JSON.stringify` and the encoding of its text take four times as long as writing the bytes
// here, and a duel is some fifty of those.

const SLAB_BYTES = 64 * 1024;
/** Anything up to this size finds room. What does not is left to `JSON.stringify`, which is quick at length. */
const LEAST_ROOM = 8 * 1024;
/** For the punctuation around a text, and for any number. */
const MARGIN = 32;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

const encoder = new TextEncoder();
// As with frames, results are cut from a slab that is never reused.
let slab = new Uint8Array(0);
let at = 0;

/** The UTF-8 of `JSON.stringify(value)`, less one of its own fields. The result shares its buffer with others. */
export function encodeJson(value: unknown, leftOut?: string): Uint8Array {
  if (slab.length - at < LEAST_ROOM) {
    slab = new Uint8Array(SLAB_BYTES);
    at = 0;
  }
  const start = at;
  if (write(value, leftOut)) return slab.subarray(start, at);
  at = start;
  const whole = leftOut === undefined ? value : { ...(value as object), [leftOut]: undefined };
  return encoder.encode(JSON.stringify(whole));
}

/** Each of these returns false if it has no room, or meets anything but plain data. */
function write(value: unknown, leftOut?: string): boolean {
  if (typeof value === 'string') return writeText(value);
  if (at + MARGIN > slab.length) return false;
  if (typeof value === 'number') return writeAscii(Number.isFinite(value) ? `${value}` : 'null');
  if (typeof value === 'boolean') return writeAscii(value ? 'true' : 'false');
  if (value === null || value === undefined) return writeAscii('null');
  if (Array.isArray(value)) return writeList(value);
  return typeof value === 'object' && !('toJSON' in value) && writeObject(value, leftOut);
}

function writeList(items: unknown[]): boolean {
  slab[at++] = OPEN_LIST;
  for (const item of items) {
    if (!write(item)) return false;
    slab[at++] = COMMA;
  }
  return close(CLOSE_LIST);
}

function writeObject(object: object, leftOut: string | undefined): boolean {
  slab[at++] = OPEN_OBJECT;
  for (const key in object) {
    const value = object[key as keyof object];
    if (value === undefined || key === leftOut) continue;
    if (!writeText(key)) return false;
    slab[at++] = COLON;
    if (!write(value)) return false;
    slab[at++] = COMMA;
  }
  return close(CLOSE_OBJECT);
}

function close(bracket: number): boolean {
  if (slab[at - 1] === COMMA) at--;
  slab[at++] = bracket;
  return at < slab.length;
}

function writeAscii(text: string): true {
  for (let index = 0; index < text.length; index++) slab[at++] = text.charCodeAt(index);
  return true;
}

function writeText(text: string): boolean {
  // An escape takes up to six bytes.
  if (at + 6 * text.length + MARGIN > slab.length) return false;
  const bytes = slab;
  let end = at;
  bytes[end++] = QUOTE;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code === QUOTE || code === BACKSLASH || code >= 0x800) return writeUnusualText(text);
    if (code < 0x80) bytes[end++] = code;
    else {
      bytes[end++] = 0xc0 | (code >> 6);
      bytes[end++] = 0x80 | (code & 0x3f);
    }
  }
  bytes[end++] = QUOTE;
  at = end;
  return true;
}

function writeUnusualText(text: string): true {
  at += encoder.encodeInto(JSON.stringify(text), slab.subarray(at)).written;
  return true;
}
