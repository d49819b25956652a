import { fold } from '../base/text.js';
import type { Rewrite } from './english-spelling.js';
import type { Language } from './languages.js';

const ALREADY_TIDY = /^ ?[!-~]+(?: [!-~]+)* ?$/;
const PLAIN = /^[a-z]+(?: [a-z]+)*$/;
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]|（[^（）]*）|【[^【】]*】/g;
const HINT_START = /[([（【]/;
const MAX_OPTIONAL_PARTS = 3;
/** Between digits, punctuation is part of a number; so is a minus sign. */
const PUNCTUATION = /(?<!\d)[.,]|[.,](?!\d)|[;:!?¡¿"“”„«»。、؟،।()[\]【】]|(?!^-\d)\p{Pd}/gu;
/** Only in these scripts does a word stay readable without its marks. Cyrillic loses stress marks alone. */
const OPTIONAL_MARKS =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+|(?<=[аеиоуыэюяієї])[\u0300\u0301]|'/gu;
/** No script stacks 30 marks on a letter, and normalising sorts them in quadratic time. */
const EXCESS_MARKS = /(\p{M}{30})\p{M}+/gu;
const STROKED: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', þ: 'th' };

/** Drops what nobody can see or type: doubled spaces, and the invisible marks that pasting brings along. */
export function tidy(text: string): string {
  if (ALREADY_TIDY.test(text)) return text.trim();
  return text
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF\u202A-\u202C]/g, '')
    .replace(EXCESS_MARKS, '$1')
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The form in which all equally right ways to write a text are the same. */
export function wordKey(text: string, { spellings }: Language = {}): string {
  const isPlain = PLAIN.test(text);
  let key = isPlain ? text : lowered(text);
  if (spellings && anyOf(spellings).test(key))
    for (const [pattern, replacement] of spellings) key = key.replace(pattern, replacement as string);
  return isPlain ? key : fold(key).replaceAll('œ', 'oe').replaceAll('æ', 'ae');
}

const unions = new Map<readonly Rewrite[], RegExp>();

/** Joins the rules' patterns. Few texts match any, and one test of all costs a third of testing each. */
function anyOf(rewrites: readonly Rewrite[]): RegExp {
  let union = unions.get(rewrites);
  if (!union) {
    const flags = rewrites.some(([pattern]) => pattern.unicode) ? 'u' : '';
    union = new RegExp(rewrites.map(([pattern]) => pattern.source).join('|'), flags);
    unions.set(rewrites, union);
  }
  return union;
}

function lowered(text: string): string {
  // Some ligatures stand for up to 18 letters, and a run of them must not multiply the work.
  const longest = 2 * text.length + 40;
  return text
    .replace(/[‘’ʼ`´′]/g, "'")
    .replace(EXCESS_MARKS, '$1')
    .normalize('NFKC')
    .slice(0, longest)
    .toLowerCase()
    .replace(/[\u00AD\u200B\u200E\u200F\u2060]/g, '')
    .replace(PUNCTUATION, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^'(.+)'$/, '$1');
}

/** A key as a keyboard without accents, or a hasty typist, leaves it. */
export function withoutAccents(key: string): string {
  if (PLAIN.test(key)) return key;
  return key
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '')
    .normalize('NFC')
    .replace(/[łøđðħþ]/g, (letter) => STROKED[letter] as string);
}

export function withoutOpener(key: string, { opener }: Language): string {
  return opener ? key.replace(opener, '') : key;
}

/** `bank` for `bank (river)`. A text that is all in brackets stays. */
export function withoutHint(text: string): string {
  return hasHint(text) ? text.replace(BRACKETED, '').trim() || text : text;
}

export function hasHint(text: string): boolean {
  return HINT_START.test(text);
}

/** A text with and without each part in brackets: `colo(u)r` gives `color` and `colour`. */
export function readingsOf(text: string): string[] {
  if (!hasHint(text)) return [text];
  const parts = text.match(BRACKETED) ?? [];
  let readings = [text];
  for (const part of parts.slice(0, MAX_OPTIONAL_PARTS)) {
    readings = readings.flatMap((each) => ['', part.slice(1, -1)].map((by) => each.replace(part, () => by)));
  }
  return parts.length > MAX_OPTIONAL_PARTS ? [...readings, text, withoutHint(text)] : [...readings, text];
}

/** About how many texts `readingsOf` gives, without making them. */
export function countReadings(text: string): number {
  if (!hasHint(text)) return 1;
  return 2 ** (text.split(HINT_START, MAX_OPTIONAL_PARTS + 1).length - 1) + 1;
}

/** What is left of a word without its hint and its article. */
export function coreOf(text: string, language: Language): string {
  return withoutOpener(wordKey(withoutHint(text), language), language);
}

/** Drops repeated words, and keeps the first spelling of each. */
export function distinctWords(words: readonly string[]): string[] {
  return [...spellingsOf(words).values()];
}

/** The first spelling of each word, by a key that its repeats share. */
export function spellingsOf(words: readonly string[]): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const word of words) {
    // "cell (phone)" accepts more than "cell phone" does.
    const key = wordKey(word) + (hasHint(word) ? `(${wordKey(withoutHint(word))}` : '');
    if (key !== '' && !spellings.has(key)) spellings.set(key, word);
  }
  return spellings;
}
