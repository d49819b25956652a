import { countWhile } from '../base/search.js';
import type { Language } from './languages.js';
import { withoutAccents, wordKey } from './spelling.js';

/** The languages that have a word list. */
export const LEXICON_LANGUAGES = ['en', 'it', 'es', 'fr', 'de'] as const;
export type LexiconLanguage = (typeof LEXICON_LANGUAGES)[number];

const UNACCENTED = '~';

/** The real words of a language, as sorted 53-bit hashes: a tenth of a `Set`'s memory, and quick to pass between threads. */
export class Lexicon {
  constructor(readonly hashes: Float64Array<ArrayBuffer>) {}

  static of(words: Iterable<string>, language: Language): Lexicon {
    const hashes: number[] = [];
    for (const word of words) {
      const key = wordKey(word.toLowerCase(), language);
      const bare = withoutAccents(key);
      hashes.push(hashOf(key));
      if (bare !== key) hashes.push(hashOf(UNACCENTED + bare));
    }
    return new Lexicon(Float64Array.from(hashes).sort());
  }

  has(key: string): boolean {
    const { hashes } = this;
    const wanted = hashOf(key);
    return hashes[countWhile(hashes.length, (at) => (hashes[at] as number) < wanted)] === wanted;
  }

  /** Whether `key` is a real word, or would be with its accents. */
  resembles(key: string): boolean {
    return this.has(key) || this.has(UNACCENTED + key);
  }
}

function hashOf(text: string): number {
  let [high, low] = [0x811c9dc5, 0x1b873593];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code ^ (low >>> 15), 0x5bd1e995);
  }
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}
