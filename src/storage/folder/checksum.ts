import { crc32 } from 'node:zlib';

const DIGITS = 8;

/** `CRC-32 JSON`, as the journal and the records store a value. */
export function sealed(value: unknown, ending = ''): Buffer {
  const json = JSON.stringify(value);
  return Buffer.from(`${checksumOf(json)} ${json}${ending}`);
}

/** Returns the value, or `undefined` if the text is damaged. */
export function unsealed(text: string): unknown {
  const json = text.slice(DIGITS + 1);
  return json !== '' && text.startsWith(checksumOf(json)) ? JSON.parse(json) : undefined;
}

function checksumOf(json: string): string {
  return crc32(json).toString(16).padStart(DIGITS, '0');
}
