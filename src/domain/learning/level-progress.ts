import type { Deck } from '../../words/deck.js';
import { isMet, type Memory } from './memory.js';

/** A level is passed by meeting this many of its words, about three duels' worth, and never missing this share of those. */
const SAMPLE = 20;
const SHARE_NEVER_MISSED = 0.75;
/** It is also passed by learning: the latest answer is right for this share of all its words. */
const SHARE_LEARNT = 0.6;

/** How far one user has come in each level of a deck. It is kept up to date, so that a draw need not count. */
export class LevelProgress {
  readonly deck: WeakRef<Deck>;
  readonly #levels: { start: number; end: number; met: number; known: number; neverMissed: number }[];

  constructor(deck: Deck, words: ReadonlyMap<string, Memory>) {
    this.deck = new WeakRef(deck);
    this.#levels = Array.from({ length: deck.levels }, (_, at) => ({
      ...deck.rangeOf(at + 1),
      met: 0,
      known: 0,
      neverMissed: 0,
    }));
    for (const [word, answers] of words) this.count(word, answers, 1);
  }

  /** The level after the highest that they have passed, or the last. */
  get level(): number {
    const passed = this.#levels.findLastIndex(
      ({ start, end, met, known, neverMissed }) =>
        (met >= SAMPLE && neverMissed >= met * SHARE_NEVER_MISSED) ||
        (known > 0 && known >= (end - start) * SHARE_LEARNT),
    );
    return Math.min(passed + 2, this.#levels.length);
  }

  /** Adds a word's answers to its level's counts, or takes them out. */
  count(word: string, memory: Memory, sign: 1 | -1): void {
    const place = this.deck.deref()?.placeOf(word);
    const level = place === undefined ? undefined : this.#levels.find(({ end }) => place < end);
    if (!level || !isMet(memory)) return;
    level.met += sign;
    if (!memory.isMissed) level.known += sign;
    if (memory.wrong === 0) level.neverMissed += sign;
  }
}
