import { excerpt, printable } from '../base/text.js';
import { type Message, type MessageId, message } from '../i18n/messages.js';
import { QuizzleError } from '../protocol/errors.js';
import { type Card, MAX_CARDS } from '../protocol/messages.js';
import { splitSenses } from './senses.js';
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
  const fault = (id: MessageId) => message(id, { text: excerpt(text), most: MAX_WORD_LENGTH });
  if (text.length > MAX_WORD_LENGTH) return fault('word-too-long');
  if (text.includes('\uFFFD')) return fault('word-misdecoded');
  if (printable(text) !== text || !text.isWellFormed()) return fault('word-control-character');
  if (!/[\p{L}\p{N}\p{So}]/u.test(text)) return fault('word-without-letters');
  return undefined;
}

/** Gathers clean cards. A repeated word adds its answers to the first. */
export class CardSet {
  readonly #byKey = new Map<string, Card>();
  /** The answers of each large card that was repeated, so that a further repeat costs only its own length. */
  readonly #spellings = new Map<string, Map<string, string>>();

  get size(): number {
    return this.#byKey.size;
  }

  get cards(): Card[] {
    return [...this.#byKey.values()];
  }

  /** Returns why the entry was left out, if it was. Each of `translations` may hold several. */
  add(text: string, translations: readonly string[]): Message | undefined {
    const word = tidy(text);
    const tooMany = () => message('word-too-many-answers', { text: excerpt(word), most: MAX_ANSWERS });
    if (sizeOf(translations) > MAX_CARD_SIZE)
      return faultOf(translations.find(({ length }) => length > MAX_WORD_LENGTH) ?? word) ?? tooMany();
    const senses = [...new Set(translations.flatMap(splitSenses))].filter((sense) =>
      /[^\p{P} ]/u.test(sense),
    );
    for (const part of [word, ...senses]) {
      const fault = faultOf(part);
      if (fault) return fault;
    }
    const key = wordKey(word);
    const earlier = this.#byKey.get(key);
    if (earlier) {
      const known = this.#spellings.get(key) ?? spellingsOf(earlier.answers);
      if (known.size > FEW_ANSWERS) this.#spellings.set(key, known);
      const added = [...spellingsOf(senses)].filter(([each]) => !known.has(each));
      if (known.size + added.length > MAX_ANSWERS) return tooMany();
      for (const [each, answer] of added) known.set(each, answer);
      if (added.length > 0) earlier.answers = [...known.values()];
      return undefined;
    }
    const answers = senses.length > 1 ? distinctWords(senses) : senses;
    if (answers.length > MAX_ANSWERS) return tooMany();
    this.#byKey.set(key, { word, answers });
    if (this.#byKey.size > MAX_CARDS)
      throw new QuizzleError('too-large', 'list-too-many-entries', { most: MAX_CARDS });
    return undefined;
  }
}
