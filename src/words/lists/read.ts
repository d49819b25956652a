import { message } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_DECK_BYTES } from '../../protocol/messages.js';
import type { ColumnOptions } from './columns.js';
import type { Decoded } from './encodings.js';
import { type List, listOf } from './entries.js';
import { checkSignature } from './formats.js';
import { type Table, unreadable } from './table.js';
import { tableOfText } from './text.js';

export interface ListOptions extends ColumnOptions {
  encoding?: string;
  sheet?: string;
}

const ZIP_SIGNATURE = 'PK\x03\x04';
const OTHER_FORMAT = /^\s*(?:<(?:\?xml|!doctype|html)|[[{]\s*["{])/i;

/** Reads a word list in any of the forms that docs/lists.md names. It needs nothing from Node, so the page uses it too. */
export async function listOfBytes(bytes: Uint8Array, options: ListOptions = {}): Promise<List> {
  return listOf(await tableOfBytes(bytes, options), options);
}

export async function tableOfBytes(bytes: Uint8Array, options: ListOptions): Promise<Table> {
  checkSignature(bytes);
  if (bytes.length > MAX_DECK_BYTES) throw new QuizzleError('too-large', 'list-too-large');
  if (String.fromCharCode(...bytes.subarray(0, 4)) === ZIP_SIGNATURE)
    return (await import('./workbook.js')).tableOfWorkbook(bytes, options.sheet);
  const { text, encoding } = await decoded(bytes, options);
  if (OTHER_FORMAT.test(text)) throw unreadable('list-other-format');
  if (text.includes('\0')) throw unreadable('list-nul-bytes', { option: '--encoding' });
  const table = tableOfText(text);
  if (options.encoding) return { ...table, encoding };
  if (/^utf/i.test(encoding) || !/[^\s -~]/.test(text)) return table;
  return { ...table, encoding, notes: [message('note.encoding', { encoding, option: '--encoding' })] };
}

/** Text, in whichever encoding it was saved. The libraries for all but UTF-8 take longer to load than a list to read. */
export async function decoded(bytes: Uint8Array, options: ListOptions = {}): Promise<Decoded> {
  // UTF-16 can be valid UTF-8 too, but then has a NUL beside each line break.
  if (options.encoding === undefined && !bytes.includes(0)) {
    const text = new TextDecoder().decode(bytes);
    if (isMostlyDecoded(text)) return { text, encoding: 'utf-8' };
  }
  return (await import('./encodings.js')).decodeAny(bytes, options);
}

/** UTF-8 with a few damaged letters is still UTF-8, and their rows are reported. */
function isMostlyDecoded(text: string): boolean {
  if (!text.includes('\uFFFD')) return true;
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -2 : 1;
  }
  return balance >= 0;
}
