import type { Card } from '../protocol/messages.js';
import { MAX_CARD_SIZE, sizeOf } from './cards.js';
import { makesQuestion } from './judge.js';
import { baseLanguage, type Languages, languageOf } from './languages.js';
import { isLookAlike } from './look-alike.js';
import { WORK_PER_TEXT } from './nearest.js';
import { entriesOf } from './notation/shown.js';
import { coreOf, tidy, withoutHint, wordKey } from './spelling.js';

const MAX_LETTERS = 14;
/** How many characters of a deck's answers tell which letters it uses. */
const LETTER_SAMPLE = 100_000;
/** Of the words that one prompt lists, only so many find its card. */
const MAX_PROMPT_PARTS = 10;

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
  /** Whether a card makes a question, where that is known already. */
  isAsked?: ReadonlyMap<Card, boolean>;
}

/** Cards, and the ways to find them. Each index is built when first needed. */
export class Deck {
  readonly from: string;
  readonly to: string;
  readonly cards: Card[];
  readonly #levels: number[];
  readonly #answersTo: DeckContent['answersTo'];
  readonly #isAsked: (boolean | undefined)[];
  /** By place: 0 until it is known, then 1 for a look-alike and -1 for any other card. */
  #lookAlikes: Int8Array | undefined;
  readonly #places = new Map<string, number>();
  #placed = 0;
  #letters: string | undefined;
  readonly #byCore = new Map<string, Card[]>();
  /** The cards that share their core with an earlier one, by core and key. */
  readonly #byKey = new Map<string, Card>();
  #indexed = 0;
  #prepared = 0;

  constructor({ from, to, cards, levels = [], answersTo, isAsked }: DeckContent) {
    this.from = from;
    this.to = to;
    this.cards = cards;
    this.#levels = levels;
    this.#isAsked = cards.map((card) => isAsked?.get(card));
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
    while (this.#placeNextCard());
    return this.#places.get(word);
  }

  /** The card at this place, unless it makes no question. Strict judging makes one of an article or an accent alone. */
  questionAt(place: number, strict = false): Card | undefined {
    const card = this.cards[place] as Card;
    this.#isAsked[place] ??= makesQuestion(card, this);
    return this.#isAsked[place] || (strict && !card.answers.includes(card.word)) ? card : undefined;
  }

  isLookAlikeAt(place: number): boolean {
    this.#lookAlikes ??= new Int8Array(this.cards.length);
    this.#lookAlikes[place] ||= isLookAlike(this.cards[place] as Card, this) ? 1 : -1;
    return this.#lookAlikes[place] === 1;
  }

  questions(level?: number, strict = false): Card[] {
    const { start, end } = this.rangeOf(level);
    return this.cards.slice(start, end).filter((_, at) => this.questionAt(start + at, strict));
  }

  /** The card that asks exactly this. */
  question(word: string, level?: number, strict = false): Card | undefined {
    const { start, end } = this.rangeOf(level);
    const place = this.placeOf(word);
    return place !== undefined && place >= start && place < end ? this.questionAt(place, strict) : undefined;
  }

  /**
   * Whatever the word's case, article or hint. Where it fits several cards, their answers are joined, up to
   * the size of the largest card.
   */
  lookUp(word: string): Card | undefined {
    while (this.#indexNextCard());
    const language = languageOf(this.from);
    const core = coreOf(word, language);
    const cards = this.#byCore.get(core) ?? [];
    const [first] = cards;
    if (!first) return undefined;
    // An article or a hint that tells two cards apart is honoured.
    const key = wordKey(word, language);
    const exact = wordKey(first.word, language) === key ? first : this.#byKey.get(`${core}\t${key}`);
    const asked = tidy(word);
    const written = cards.find((card) => card.word === asked);
    if (exact && key !== core) return written ?? exact;
    // So are capitals: "Sie" and "sie". A word that has its forms or reading apart keeps them to itself.
    if (written && (written.forms || written.reading || this.#hasTwin(written, cards))) return written;
    const main = written ?? first;
    const answers: string[] = [];
    let size = 0;
    for (const card of cards) {
      size += Math.max(sizeOf(card.answers), WORK_PER_TEXT);
      if (card !== first && size > MAX_CARD_SIZE) break;
      answers.push(...card.answers);
    }
    return {
      ...main,
      answers: [...new Set([...main.answers, ...answers, ...(this.#answersTo?.(word) ?? [])])],
    };
  }

  /** Does, a card at a time, what asking and listing questions would otherwise do at once. */
  *prepare(): Generator<undefined, void> {
    while (this.#placeNextCard()) yield;
    for (; this.#prepared < this.cards.length; yield) this.questionAt(this.#prepared++);
  }

  /** Does, a card at a time, what the first `lookUp` would otherwise do at once. */
  *prepareLookUp(): Generator<undefined, void> {
    while (this.#indexNextCard()) yield;
  }

  #hasTwin({ word }: Card, cards: Card[]): boolean {
    return cards.some((card) => card.word !== word && card.word.toLowerCase() === word.toLowerCase());
  }

  #placeNextCard(): boolean {
    const card = this.cards[this.#placed];
    if (card) this.#places.set(card.word, this.#placed++);
    return card !== undefined;
  }

  #indexNextCard(): boolean {
    const card = this.cards[this.#indexed];
    if (!card) return false;
    this.#indexed++;
    const language = languageOf(this.from);
    const plain = withoutHint(card.word);
    // A prompt may list several words: "auto, macchina".
    const parts = entriesOf(card.word, this.from).flatMap(({ shown, variants }) => [
      shown,
      variants[0] as string,
    ]);
    for (const core of new Set(
      [...new Set([plain, ...parts.slice(0, 2 * MAX_PROMPT_PARTS)])].map((part) => coreOf(part, language)),
    )) {
      const key = this.#byCore.has(core) && `${core}\t${wordKey(card.word, language)}`;
      if (key && !this.#byKey.has(key)) this.#byKey.set(key, card);
      addTo(this.#byCore, core, card);
    }
    return true;
  }
}

function commonestMarkedLetters(cards: Card[]): string {
  const counts = new Map<string, number>();
  let sampled = 0;
  for (const { answers } of cards) {
    if (sampled > LETTER_SAMPLE) break;
    const text = answers.join('').toLowerCase();
    sampled += text.length;
    for (const letter of text.match(/(?![a-z])\p{sc=Latin}/gu) ?? [])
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
