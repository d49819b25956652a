/// <reference path="./bloomfilter.d.ts" />
import { BloomFilter } from 'bloomfilter';
import type { Language } from './languages.js';
import { withoutAccents, wordKey } from './spelling.js';

/** The languages that have a word list. */
export const LEXICON_LANGUAGES = ['en', 'it', 'es', 'fr', 'de'] as const;
export type LexiconLanguage = (typeof LEXICON_LANGUAGES)[number];

const UNACCENTED = '~';
/** With these, one text in 100,000 that is no word passes for one. */
const BITS_PER_KEY = 24;
const HASHES = 16;

/** The real words of a language, as a Bloom filter: three bytes a word, which are ready as soon as they are read. */
export class Lexicon {
  readonly #filter: BloomFilter;

  constructor(bits: Uint32Array) {
    this.#filter = new BloomFilter(bits, HASHES);
  }

  static of(words: Iterable<string>, language: Language): Lexicon {
    const keys: string[] = [];
    for (const word of words) {
      const key = wordKey(word.toLowerCase(), language);
      const bare = withoutAccents(key);
      keys.push(key);
      if (bare !== key) keys.push(UNACCENTED + bare);
    }
    const filter = new BloomFilter(BITS_PER_KEY * (keys.length + 1), HASHES);
    for (const key of keys) filter.add(key);
    return new Lexicon(filter.buckets);
  }

  get bits(): Uint32Array {
    return this.#filter.buckets;
  }

  has(key: string): boolean {
    return this.#filter.test(key);
  }

  /** Whether `key` is a real word, or would be with its accents. */
  resembles(key: string): boolean {
    return this.has(key) || this.has(UNACCENTED + key);
  }
}
