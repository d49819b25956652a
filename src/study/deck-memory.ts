import type { Card } from '../protocol/messages.js';
import type { Deck } from '../words/deck.js';

/** Marks take a byte a card, so they are kept only for a user who has met this share of the deck. */
const MARKED_FROM = 1 / 8;

/** What FSRS believes of one word in one head. It is replaced, never edited. */
export interface Memory {
  stability: number;
  difficulty: number;
  answeredAt: number;
  dueAt: number;
  isMissed: boolean;
  right: number;
  wrong: number;
}

/** What one user has met of one deck. */
export class DeckMemory {
  readonly words = new Map<string, Memory>();
  /** Those whose latest answer was not right, the longest ago first. */
  readonly missed = new Set<string>();
  /** 1 at the place of each word whose latest answer was right. A draw for a veteran looks at hundreds. */
  #marks: { deck: WeakRef<Deck>; byPlace: Uint8Array } | undefined;

  remember(word: string, memory: Memory): void {
    this.words.set(word, memory);
    this.missed.delete(word);
    if (memory.isMissed) this.missed.add(word);
    const place = this.#marks?.deck.deref()?.placeOf(word);
    if (this.#marks && place !== undefined) this.#marks.byPlace[place] = Number(!memory.isMissed);
  }

  /** Tells whether the latest answer to a word of this deck was right. */
  testFor(deck: Deck): (card: Card, place: number) => boolean {
    const wasRight = ({ word }: Card) => this.words.get(word)?.isMissed === false;
    if (this.words.size < deck.cards.length * MARKED_FROM) return wasRight;
    if (this.#marks?.deck.deref() !== deck) {
      const byPlace = Uint8Array.from(deck.cards, (card) => Number(wasRight(card)));
      this.#marks = { deck: new WeakRef(deck), byPlace };
    }
    const { byPlace } = this.#marks;
    return (_card, place) => byPlace[place] === 1;
  }
}
