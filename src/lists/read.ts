import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { MAX_DECK_BYTES } from '../protocol/messages.js';
import { baseLanguage } from '../words/languages.js';
import type { ColumnOptions } from './columns.js';
import { type List, listOf } from './entries.js';
import { type Table, unreadable } from './table.js';
import { tableOfText } from './text.js';

export interface ListOptions extends ColumnOptions {
  encoding?: string;
  sheet?: string;
}

/** What Excel saves plain CSV in, where these languages are spoken. Elsewhere it is Windows-1252. */
const CODE_PAGES = {
  'windows-1250': 'cs hr hu pl ro sk sl',
  'windows-1251': 'be bg mk ru sr uk',
  'windows-1253': 'el',
  'windows-1254': 'tr',
  'windows-1255': 'he',
  'windows-1256': 'ar fa',
  'windows-1257': 'et lt lv',
  cp932: 'ja',
  gb18030: 'zh',
  cp949: 'ko',
};
/** The detector's names, where the web's differ. */
const WEB_NAMES: Record<string, string> = { cp932: 'shift_jis', cp949: 'euc-kr' };
const ZIP_SIGNATURE = 'PK\x03\x04';
const SAVE_AS = 'Save it as .xlsx, CSV or plain text.';
const OTHER_FORMAT = /^(?:%PDF-|\{\\rtf|\s*<(?:\?xml|!doctype|html)|\s*[[{]\s*["{])/i;

/** Reads a word list in any of the forms that docs/lists.md names. It needs nothing from Node, so the page uses it too. */
export async function listOfBytes(bytes: Uint8Array, options: ListOptions = {}): Promise<List> {
  if (bytes.length > MAX_DECK_BYTES) throw new QuizzleError('too-large', 'It is over the limit of 10 MB.');
  return listOf(await tableOf(bytes, options), options);
}

async function tableOf(bytes: Uint8Array, options: ListOptions): Promise<Table> {
  if (String.fromCharCode(...bytes.subarray(0, 4)) === ZIP_SIGNATURE)
    return (await import('./workbook.js')).tableOfWorkbook(bytes, options.sheet);
  const { text, encoding } = decoded(bytes, options);
  if (OTHER_FORMAT.test(text)) throw unreadable(`It is not a word list. ${SAVE_AS}`);
  if (text.includes('\0'))
    throw unreadable(
      `It holds NUL bytes, as text does not. ${SAVE_AS} If it is UTF-16, give --encoding utf-16le.`,
    );
  const table = tableOfText(text);
  if (!options.encoding && !/^utf/i.test(encoding) && /[^\s -~]/.test(text))
    table.notes.push(`It was read as ${encoding}; if letters look wrong, give --encoding.`);
  return table;
}

/** Text, in whichever encoding it was saved. */
export function decoded(bytes: Uint8Array, options: ListOptions = {}): { text: string; encoding: string } {
  const includeEncodings = ['utf-8', 'utf-16', codePageOf(options)];
  const encoding =
    options.encoding ??
    chardet.detect(bytes, { includeEncodings, maxBytes: MAX_DECK_BYTES }).encoding ??
    'utf-8';
  const label = normalizeEncoding(WEB_NAMES[encoding.toLowerCase()] ?? encoding);
  if (!label) throw unreadable(`There is no encoding ${quoted(encoding)}.`);
  return { text: legacyHookDecode(bytes, label), encoding };
}

function codePageOf({ from = '', to = '' }: ListOptions): string {
  const spoken = [from, to].map(baseLanguage);
  const [found = 'windows-1252'] =
    Object.entries(CODE_PAGES).find(([, codes]) => codes.split(' ').some((code) => spoken.includes(code))) ??
    [];
  return found;
}
