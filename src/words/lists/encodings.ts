import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { excerpt } from '../../base/text.js';
import { MAX_DECK_BYTES } from '../../protocol/messages.js';
import { baseLanguage, type Languages } from '../languages.js';
import { unreadable } from './table.js';

export interface EncodingOptions extends Partial<Languages> {
  encoding?: string;
}

export interface Decoded {
  text: string;
  encoding: string;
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

/** Unless the options name the encoding, it is told from the bytes and the languages. */
export function decodeAny(bytes: Uint8Array, options: EncodingOptions): Decoded {
  const includeEncodings = ['utf-8', 'utf-16', codePageOf(options)];
  const encoding =
    options.encoding ??
    chardet.detect(bytes, { includeEncodings, maxBytes: MAX_DECK_BYTES }).encoding ??
    'utf-8';
  const label = normalizeEncoding(WEB_NAMES[encoding.toLowerCase()] ?? encoding);
  if (!label) throw unreadable('list-unknown-encoding', { encoding: excerpt(encoding) });
  return { text: legacyHookDecode(bytes, label), encoding };
}

function codePageOf({ from = '', to = '' }: EncodingOptions): string {
  const spoken = [from, to].map(baseLanguage);
  const [found = 'windows-1252'] =
    Object.entries(CODE_PAGES).find(([, codes]) => codes.split(' ').some((code) => spoken.includes(code))) ??
    [];
  return found;
}
