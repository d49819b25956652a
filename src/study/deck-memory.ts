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

/** How the latest answer to a word went. */
export const [UNSEEN, KNOWN, MISSED] = [0, 1, 2];

/** What one user has met of one deck. */
export class DeckMemory {
  readonly words = new Map<string, Memory>();
  /** Those whose latest answer was not right, the longest ago first. */
  readonly missed = new Set<string>();
  /** The standing of each card, by its place. A draw for a veteran looks at hundreds. */
  #marks: { deck: WeakRef<Deck>; byPlace: Uint8Array } | undefined;

  remember(word: string, memory: Memory): void {
    this.words.set(word, memory);
    this.missed.delete(word);
    if (memory.isMissed) this.missed.add(word);
    const place = this.#marks?.deck.deref()?.placeOf(word);
    if (this.#marks && place !== undefined) this.#marks.byPlace[place] = standingOf(memory);
  }

  /** Tells the standing of the card at a place of this deck. */
  standingsIn(deck: Deck): (place: number) => number {
    const lookUp = (place: number) => standingOf(this.words.get((deck.cards[place] as Card).word));
    if (this.words.size < deck.cards.length * MARKED_FROM) return lookUp;
    if (this.#marks?.deck.deref() !== deck)
      this.#marks = { deck: new WeakRef(deck), byPlace: Uint8Array.from(deck.cards.keys(), lookUp) };
    const { byPlace } = this.#marks;
    return (place) => byPlace[place] as number;
  }
}

function standingOf(memory: Memory | undefined): number {
  if (!memory) return UNSEEN;
  return memory.isMissed ? MISSED : KNOWN;
}
