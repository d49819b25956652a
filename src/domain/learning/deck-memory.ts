import type { Card } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import { LevelProgress } from './level-progress.js';
import { isMet, type Memory } from './memory.js';

/** Marks take a byte a card, so they are kept only for a user who has met this share of the deck. */
const MARKED_FROM = 1 / 8;

/** How the latest answer to a word went. */
export const [UNSEEN, KNOWN, MISSED] = [0, 1, 2];

/** What a user has met of a deck, by the places of its cards. */
export interface Standings {
  at(place: number): number;
  /** The places of the missed cards, the one missed longest ago first. */
  missed: Iterable<number>;
}

/** Standings that are kept up to date, since a draw for a user who knows most of a deck looks at hundreds. */
class Marks implements Standings {
  readonly deck: WeakRef<Deck>;
  readonly missed: Set<number>;
  readonly #byPlace: Uint8Array;

  constructor(deck: Deck, { at, missed }: Standings) {
    this.deck = new WeakRef(deck);
    this.missed = new Set(missed);
    this.#byPlace = Uint8Array.from(deck.cards.keys(), at);
  }

  at(place: number): number {
    return this.#byPlace[place] as number;
  }

  mark(word: string, standing: number): void {
    const place = this.deck.deref()?.placeOf(word);
    if (place === undefined) return;
    this.#byPlace[place] = standing;
    this.missed.delete(place);
    if (standing === MISSED) this.missed.add(place);
  }
}

/** What one user has met of one deck. */
export class DeckMemory {
  readonly words = new Map<string, Memory>();
  /** Practice leaves these out. */
  readonly suspended = new Set<string>();
  /** The words that the user has ever brought back, which no import suspends again. */
  readonly unsuspended = new Set<string>();
  /** Those whose latest answer was not right, the longest ago first. */
  readonly #missed = new Set<string>();
  #marks: Marks | undefined;
  #progress: LevelProgress | undefined;

  /** Sets a word's memory, or with `undefined` forgets the word. Returns the memory that it had. */
  remember(word: string, memory: Memory | undefined): Memory | undefined {
    const before = this.words.get(word);
    if (before) this.#progress?.count(word, before, -1);
    if (memory) this.#progress?.count(word, memory, 1);
    if (memory) this.words.set(word, memory);
    else this.words.delete(word);
    this.#missed.delete(word);
    if (memory?.isMissed) this.#missed.add(word);
    this.#marks?.mark(word, standingOf(memory));
    return before;
  }

  /** The level that suits this user, in a deck that has levels. */
  levelIn(deck: Deck): number {
    if (this.#progress?.deck.deref() !== deck) this.#progress = new LevelProgress(deck, this.words);
    return this.#progress.level;
  }

  standingsIn(deck: Deck): Standings {
    if (this.#marks?.deck.deref() === deck) return this.#marks;
    const standings: Standings = {
      at: (place) => standingOf(this.words.get((deck.cards[place] as Card).word)),
      missed: [...this.#missed].flatMap((word) => deck.placeOf(word) ?? []),
    };
    if (this.words.size < deck.cards.length * MARKED_FROM) return standings;
    this.#marks = new Marks(deck, standings);
    return this.#marks;
  }
}

function standingOf(memory: Memory | undefined): number {
  if (!memory || !isMet(memory)) return UNSEEN;
  return memory.isMissed ? MISSED : KNOWN;
}
