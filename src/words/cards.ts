import { flatMap } from '../base/arrays.js';
import { excerpt } from '../base/text.js';
import { type Message, message } from '../i18n/messages.js';
import { QuizzleError } from '../protocol/errors.js';
import { type Card, MAX_CARDS } from '../protocol/messages.js';
import { DETAIL_LENGTHS, detailsOf, faultOfDetails, faultOfText, mergedDetails } from './card-details.js';
import type { Languages } from './languages.js';
import { readWord } from './notation/shown.js';
import { readCell } from './senses.js';
import { distinctWords, spellingsOf, tidy, wordKey } from './spelling.js';

/** Keeps a word within the 500 bytes that MyMemory takes. */
export const MAX_WORD_LENGTH = 150;
export const MAX_ANSWERS = 100;
export const MAX_CARD_SIZE = MAX_ANSWERS * (MAX_WORD_LENGTH + 3);
const FEW_ANSWERS = 4;

/** The length of these answers, with a separator such as " / " after each. */
export function sizeOf(answers: readonly string[]): number {
  return answers.reduce((sum, { length }) => sum + length + 3, 0);
}

/** Why a text cannot be a word or an answer, if it cannot. */
export function faultOf(text: string): Message | undefined {
  const hasLetters = /[\p{L}\p{N}\p{So}]/u.test(text);
  return (
    faultOfText(text, MAX_WORD_LENGTH) ??
    (hasLetters ? undefined : message('word-without-letters', { text: excerpt(text) }))
  );
}

/** Gathers clean cards. A repeated word adds its answers and details to the first. */
export class CardSet {
  readonly #cards: Card[] = [];
  /** The first card of each word, whatever its capitals. */
  readonly #byKey = new Map<string, Card>();
  /** The cards that only capitals tell from an earlier one: `sie` after `Sie`. */
  readonly #byWord = new Map<string, Card>();
  /** The answers of each large card that was repeated, so that a further repeat costs only its own length. */
  readonly #spellings = new Map<Card, Map<string, string>>();

  /** Where a language is not known, the notation that several languages share is read. */
  constructor(readonly languages: Partial<Languages> = {}) {}

  get size(): number {
    return this.#cards.length;
  }

  get cards(): Card[] {
    return [...this.#cards];
  }

  /** Returns why the entry was left out, if it was. Each of its answers may hold several. */
  add(entry: Card): Message | undefined {
    const word = tidy(entry.word);
    const tooMany = () => message('word-too-many-answers', { text: excerpt(word), most: MAX_ANSWERS });
    if (sizeOf(entry.answers) > MAX_CARD_SIZE)
      return faultOf(entry.answers.find(({ length }) => length > MAX_WORD_LENGTH) ?? word) ?? tooMany();
    const faultOfWord = faultOf(word);
    if (faultOfWord) return faultOfWord;
    const { from, to } = this.languages;
    const { isPhrase, details: inWord } = readWord(word, from);
    const cells = entry.answers.map((cell) => readCell(cell, to, isPhrase));
    const senses = [...new Set(flatMap(cells, ({ answers }) => answers))].filter((sense) =>
      /[^\p{P} ]/u.test(sense),
    );
    for (const sense of senses) {
      const fault = faultOf(sense);
      if (fault) return fault;
    }
    const note = flatMap(cells, ({ remarks }) => remarks).join('; ');
    const given = Object.assign(inWord, detailsOf(entry));
    const details = note && note.length <= DETAIL_LENGTHS.note ? mergedDetails(given, { note }) : given;
    const fault = faultOfDetails(word, details);
    if (fault) return fault;

    const key = wordKey(word);
    const earlier = this.#repeated(word, key, senses);
    if (earlier) {
      const known = this.#spellingsOf(earlier);
      const added = [...spellingsOf(senses)].filter(([each]) => !known.has(each));
      if (known.size + added.length > MAX_ANSWERS) return tooMany();
      for (const [each, answer] of added) known.set(each, answer);
      if (added.length > 0) earlier.answers = [...known.values()];
      if (Object.keys(details).length > 0) Object.assign(earlier, mergedDetails(earlier, details));
      return undefined;
    }
    const answers = senses.length > 1 ? distinctWords(senses) : senses;
    if (answers.length > MAX_ANSWERS) return tooMany();
    const card = { word, answers, ...details };
    if (this.#byKey.has(key)) this.#byWord.set(word, card);
    else this.#byKey.set(key, card);
    if (this.#cards.push(card) > MAX_CARDS)
      throw new QuizzleError('too-large', 'list-too-many-entries', { most: MAX_CARDS });
    return undefined;
  }

  /** A word with other capitals is another word, unless the two share an answer. */
  #repeated(word: string, key: string, senses: string[]): Card | undefined {
    const earlier = this.#byWord.get(word) ?? this.#byKey.get(key);
    if (!earlier || senses.length === 0 || earlier.answers.length === 0) return earlier;
    if (capitalsOf(earlier.word) === capitalsOf(word)) return earlier;
    const known = this.#spellingsOf(earlier);
    return [...spellingsOf(senses).keys()].some((each) => known.has(each)) ? earlier : undefined;
  }

  #spellingsOf(card: Card): Map<string, string> {
    const known = this.#spellings.get(card) ?? spellingsOf(card.answers);
    if (known.size > FEW_ANSWERS) this.#spellings.set(card, known);
    return known;
  }
}

function capitalsOf(word: string): string {
  return word.replace(/\P{Lu}/gu, '');
}
