import { fold } from '../base/text.js';
import type { Rewrite } from './english-spelling.js';
import type { Language } from './languages.js';

const ALREADY_TIDY = /^ ?[!-~À-ÿ]+(?: [!-~À-ÿ]+)* ?$/;
const PLAIN = /^[a-z]+(?: [a-z]+)*$/;
/** Most texts: no digit, no apostrophe, and nothing that normalising would change. */
const LETTERS_AND_STOPS = /^[a-zA-ZÀ-ÿ .,;:!?"()[\]~/-]*$/;
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]|（[^（）]*）|【[^【】]*】/g;
const HINT_START = /[([（【]/;
/** Between digits, punctuation is part of a number; so is a minus sign. */
const PUNCTUATION = /\d[.,](?=\d)|^-\d|[.,;:!?¡¿"“”„«»。、؟،।()[\]【】~\p{Pd}]/gu;
/** Only in these scripts does a word stay readable without its marks. Cyrillic loses stress marks alone. */
const OPTIONAL_MARKS =
  /([\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+|([аеиоуыэюяієї])[\u0300\u0301]|'/gu;
/** Latin letters, and at the same places the Cyrillic ones that look the same. */
const TWINS = ['aceopxyij', 'асеорхуіј'] as const;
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
export function wordKey(text: string, language: Language = {}): string {
  return folded(respelled(lowered(text), language));
}

/** A text's `wordKey` in a language, and the one without that language's spelling rules. */
export function wordKeys(text: string, language: Language): [own: string, plain: string] {
  const lower = lowered(text);
  const [own, plain] = [respelled(lower, language), folded(lower)];
  return [own === lower ? plain : folded(own), plain];
}

function respelled(lower: string, { spellings }: Language): string {
  if (!spellings || !anyOf(spellings).test(lower)) return lower;
  return spellings.reduce(
    (key, [pattern, replacement]) => key.replace(pattern, replacement as string),
    lower,
  );
}

function folded(lower: string): string {
  if (PLAIN.test(lower)) return lower;
  const key = fold(lower).replaceAll('œ', 'oe').replaceAll('æ', 'ae');
  return /[а-я]/.test(key) && /[a-z]/.test(key) ? key.replace(/\p{L}+/gu, inOneScript) : key;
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
  if (PLAIN.test(text)) return text;
  if (LETTERS_AND_STOPS.test(text))
    return text
      .toLowerCase()
      .replace(/[ .,;:!?"()[\]~-]+/g, ' ')
      .trim();
  // Some ligatures stand for up to 18 letters, and a run of them must not multiply the work.
  const longest = 2 * text.length + 40;
  return text
    .replace(/[‘’ʼʻ`´′]/g, "'")
    .replace(EXCESS_MARKS, '$1')
    .normalize('NFKC')
    .slice(0, longest)
    .toLowerCase()
    .replace(/[\u00AD\u200B\u200E\u200F\u2060]/g, '')
    .replace(PUNCTUATION, (found) => (/\d/.test(found) ? found : ' '))
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^'(.+)'$/, '$1');
}

/** A word that was typed on two keyboards has a few letters of the wrong script. */
function inOneScript(word: string): string {
  if (PLAIN.test(word)) return word;
  const isLatin = word.replace(/[^a-z]/g, '').length > word.length / 2;
  const [from, to] = isLatin ? [TWINS[1], TWINS[0]] : TWINS;
  return word.replace(/./g, (letter) => to[from.indexOf(letter)] ?? letter);
}

/** A key as a keyboard without accents, or a hasty typist, leaves it. */
export function withoutAccents(key: string): string {
  if (PLAIN.test(key)) return key;
  return key
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '$1$2')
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
