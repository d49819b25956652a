import { crc32 } from 'node:zlib';
import { encodeJson } from '../../protocol/json.js';

const DIGITS = 8;

/** `CRC-32 JSON`, as the journal and the records store a value. */
export function sealed(value: unknown, ending = ''): Buffer {
  const json = encodeJson(value);
  const bytes = Buffer.allocUnsafe(DIGITS + 1 + json.length + ending.length);
  bytes.write(`${checksumOf(json)} `, 'latin1');
  bytes.set(json, DIGITS + 1);
  if (ending) bytes.write(ending, DIGITS + 1 + json.length, 'latin1');
  return bytes;
}

/** Nothing, if the text is damaged. */
export function unsealed(text: string): unknown {
  const json = text.slice(DIGITS + 1);
  return json !== '' && text.startsWith(checksumOf(json)) ? JSON.parse(json) : undefined;
}

function checksumOf(json: string | Uint8Array): string {
  return crc32(json).toString(16).padStart(DIGITS, '0');
}
