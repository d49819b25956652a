import { createReadStream } from 'node:fs';
import { codeOf, messageOf } from '../../base/failure.js';
import { printable } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_DECK_BYTES } from '../../protocol/messages.js';
import type { List } from './entries.js';
import { decoded, type ListOptions, listOfBytes } from './read.js';

export function readList(path: string, options: ListOptions = {}): Promise<List> {
  return readWith(path, (bytes) => listOfBytes(bytes, options));
}

/** `check` throws if the text will not do. */
export function readText(path: string, check: (text: string) => void): Promise<string> {
  return readWith(path, async (bytes) => {
    const { text } = await decoded(bytes);
    check(text);
    return text;
  });
}

/** An error starts with the path. */
async function readWith<T>(path: string, read: (bytes: Uint8Array) => Promise<T>): Promise<T> {
  try {
    // One byte past the limit is enough to refuse it.
    const chunks = await createReadStream(path, { end: MAX_DECK_BYTES, highWaterMark: 1 << 20 }).toArray();
    return await read(Buffer.concat(chunks));
  } catch (error) {
    const cause = { ENOENT: 'There is no such file.', EISDIR: 'It is a folder.' }[String(codeOf(error))];
    const code = error instanceof QuizzleError ? error.code : 'invalid-request';
    throw new QuizzleError(code, `${printable(path)}: ${cause ?? messageOf(error)}`);
  }
}
