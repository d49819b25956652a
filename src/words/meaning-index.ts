import { addTo } from './deck.js';
import { type Language, languageOf } from './languages.js';
import { hasHint, withoutHint, wordKey } from './spelling.js';

/** Finds the words that list a meaning, which a deck accepts for it when it is asked the other way round. */
export class MeaningIndex {
  readonly #mentions = new Map<string, { meaning: string; words: string[] }[]>();
  readonly #language: Language;
  readonly #maxMentions: number;

  constructor(language: string, maxMentions = Number.POSITIVE_INFINITY) {
    this.#language = languageOf(language);
    this.#maxMentions = maxMentions;
  }

  add(meaning: string, words: string[]): void {
    const key = this.#keyOf(meaning);
    if ((this.#mentions.get(key)?.length ?? 0) < this.#maxMentions)
      addTo(this.#mentions, key, { meaning, words });
  }

  /** Leaves out those that list it under another hint: "bank (river)" is not "bank (money)". */
  wordsFor(asked: string): string[] {
    return (this.#mentions.get(this.#keyOf(asked)) ?? [])
      .filter(({ meaning }) => meaning === asked || !hasHint(meaning) || !hasHint(asked))
      .flatMap(({ words }) => words);
  }

  #keyOf(meaning: string): string {
    return wordKey(withoutHint(meaning), this.#language);
  }
}
