import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { codeOf, messageOf } from '../base/failure.js';
import { printable } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { MAX_DECK_BYTES } from '../protocol/messages.js';
import type { List } from './entries.js';
import { type ListOptions, listOfBytes } from './read.js';

/** An error starts with the path. */
export async function readList(path: string, options: ListOptions = {}): Promise<List> {
  try {
    // One byte past the limit is enough to refuse it.
    return await listOfBytes(
      await buffer(createReadStream(path, { end: MAX_DECK_BYTES, highWaterMark: 1 << 20 })),
      options,
    );
  } catch (error) {
    const cause = { ENOENT: 'There is no such file.', EISDIR: 'It is a folder.' }[String(codeOf(error))];
    const code = error instanceof QuizzleError ? error.code : 'invalid-request';
    throw new QuizzleError(code, `${printable(path)}: ${cause ?? messageOf(error)}`);
  }
}
