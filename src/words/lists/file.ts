import { createReadStream } from 'node:fs';
import { codeOf, messageOf } from '../../base/failure.js';
import { printable } from '../../base/text.js';
import type { Text } from '../../i18n/format.js';
import { inEnglish, message } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_DECK_BYTES } from '../../protocol/messages.js';
import type { List } from './entries.js';
import { decoded, type ListOptions, listOfBytes } from './read.js';

/** Reads a list for the terminal or the log, so its remarks are in English. */
export async function readList(path: string, options: ListOptions = {}): Promise<List<string>> {
  return listInEnglish(await readWith(path, (bytes) => listOfBytes(bytes, options)));
}

export function listInEnglish({ skipped, notes, ...list }: List): List<string> {
  return {
    ...list,
    skipped: skipped.map(({ line, reason }) => ({ line, reason: inEnglish(reason) })),
    notes: notes.map(inEnglish),
  };
}

/** `check` throws if the text will not do. */
export function readText(path: string, check: (text: string) => void): Promise<string> {
  return readWith(path, async (bytes) => {
    const { text } = await decoded(bytes);
    check(text);
    return text;
  });
}

function causeOf(error: unknown): Text | string {
  if (error instanceof QuizzleError) return { id: error.reason, params: error.params };
  if (codeOf(error) === 'ENOENT') return message('file-missing');
  return codeOf(error) === 'EISDIR' ? message('file-is-folder') : messageOf(error);
}

export function readWith<T>(path: string, read: (bytes: Uint8Array) => Promise<T>): Promise<T> {
  return withPathInErrors(path, async () => {
    // One byte past the limit is enough to refuse it.
    const chunks = await createReadStream(path, { end: MAX_DECK_BYTES, highWaterMark: 1 << 20 }).toArray();
    return read(Buffer.concat(chunks));
  });
}

/** Puts the path before any error's message. */
export async function withPathInErrors<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const code = error instanceof QuizzleError ? error.code : 'invalid-request';
    throw new QuizzleError(code, 'file-unreadable', { path: printable(path), cause: causeOf(error) });
  }
}
