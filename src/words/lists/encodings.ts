import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { excerpt } from '../../base/text.js';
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
  shift_jis: 'ja',
  gb18030: 'zh',
  'euc-kr': 'ko',
};
/** Windows' names, where the web's differ. */
const WEB_NAMES: Record<string, string> = { cp932: 'shift_jis', cp949: 'euc-kr' };

/** Text that is not UTF-8. A byte order mark names its encoding, or else the options, or else the languages. */
export function decodeAny(bytes: Uint8Array, options: EncodingOptions): Decoded {
  const encoding = getBOMEncoding(bytes) ?? options.encoding ?? codePageOf(options);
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
