import type { Card } from '../protocol/messages.js';
import { makesQuestion } from './judge.js';
import { baseLanguage, type Languages, languageOf } from './languages.js';
import { splitSenses } from './senses.js';
import { coreOf, withoutHint, withoutOpener, wordKey } from './spelling.js';

const MAX_LETTERS = 14;

/** A card that a list gave no answers is translated when it is drawn, even once appeals have given it some. */
export function lacksAnswers(card: Card & { isPartial?: boolean }): boolean {
  return card.answers.length === 0 || card.isPartial === true;
}

export interface DeckContent extends Languages {
  cards: Card[];
  /** How many cards each level has, from 1. The cards stand in that order. */
  levels?: number[];
  /** What a word would accept if it were asked as written, which may be with no hint where its cards have one. */
  answersTo?(word: string): string[];
}

/** Cards, and the ways to find them. Each index is built when first needed. */
export class Deck {
  readonly from: string;
  readonly to: string;
  readonly cards: Card[];
  readonly #levels: number[];
  readonly #answersTo: DeckContent['answersTo'];
  readonly #isAsked: (boolean | undefined)[];
  #places: Map<string, number> | undefined;
  #letters: string | undefined;
  #byCore: Map<string, Card[]> | undefined;

  constructor({ from, to, cards, levels = [], answersTo }: DeckContent) {
    this.from = from;
    this.to = to;
    this.cards = cards;
    this.#levels = levels;
    this.#isAsked = new Array(cards.length);
    this.#answersTo = answersTo;
  }

  get levels(): number {
    return this.#levels.length;
  }

  /** The Latin letters with marks that its answers use most, for a keyboard that lacks them. English needs none. */
  get letters(): string {
    this.#letters ??= baseLanguage(this.to) === 'en' ? '' : commonestMarkedLetters(this.cards);
    return this.#letters;
  }

  /** The run of `cards` that makes one level, or all; whether they are asked or not. */
  rangeOf(level?: number): { start: number; end: number } {
    if (level === undefined) return { start: 0, end: this.cards.length };
    const start = this.#levels.slice(0, level - 1).reduce((sum, size) => sum + size, 0);
    return { start, end: start + (this.#levels[level - 1] ?? 0) };
  }

  placeOf(word: string): number | undefined {
    this.#places ??= new Map(this.cards.map((card, place) => [card.word, place]));
    return this.#places.get(word);
  }

  /** The card at this place, unless it makes no question. */
  questionAt(place: number): Card | undefined {
    const card = this.cards[place] as Card;
    this.#isAsked[place] ??= makesQuestion(card, this);
    return this.#isAsked[place] ? card : undefined;
  }

  questions(level?: number): Card[] {
    const { start, end } = this.rangeOf(level);
    return this.cards.slice(start, end).filter((_, at) => this.questionAt(start + at));
  }

  /** The card that asks exactly this. */
  question(word: string, level?: number): Card | undefined {
    const { start, end } = this.rangeOf(level);
    const place = this.placeOf(word);
    return place !== undefined && place >= start && place < end ? this.questionAt(place) : undefined;
  }

  /** Whatever the word's case, article or hint. Where it fits several cards, their answers are joined. */
  lookUp(word: string): Card | undefined {
    const language = languageOf(this.from);
    this.#byCore ??= this.#indexByCore();
    const core = coreOf(word, language);
    const cards = this.#byCore.get(core) ?? [];
    // An article or a hint that tells two cards apart is honoured.
    const key = wordKey(word, language);
    const exact = key === core ? undefined : cards.find((card) => wordKey(card.word, language) === key);
    const [first] = cards;
    if (exact || !first) return exact;
    const answers = new Set([...cards.flatMap((card) => card.answers), ...(this.#answersTo?.(word) ?? [])]);
    return { ...first, answers: [...answers] };
  }

  #indexByCore(): Map<string, Card[]> {
    const language = languageOf(this.from);
    const index = new Map<string, Card[]>();
    for (const card of this.cards) {
      const plain = withoutHint(card.word);
      // A prompt may list several words: "auto, macchina".
      for (const part of new Set([plain, ...splitSenses(plain)]))
        addTo(index, withoutOpener(wordKey(part, language), language), card);
    }
    return index;
  }
}

function commonestMarkedLetters(cards: Card[]): string {
  const counts = new Map<string, number>();
  for (const { answers } of cards) {
    for (const letter of answers
      .join('')
      .toLowerCase()
      .match(/(?![a-z])\p{sc=Latin}/gu) ?? [])
      counts.set(letter, (counts.get(letter) ?? 0) + 1);
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_LETTERS);
  return commonest
    .map(([letter]) => letter)
    .sort(new Intl.Collator('en').compare)
    .join('');
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
