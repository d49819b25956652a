import { excerpt, printable } from '../base/text.js';
import { type Message, type MessageId, message } from '../i18n/messages.js';
import { QuizzleError } from '../protocol/errors.js';
import { type Card, MAX_CARDS } from '../protocol/messages.js';
import { splitSenses } from './senses.js';
import { distinctWords, tidy, wordKey } from './spelling.js';

/** Keeps a word within the 500 bytes that MyMemory takes. */
export const MAX_WORD_LENGTH = 150;
export const MAX_ANSWERS = 100;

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

  get size(): number {
    return this.#byKey.size;
  }

  get cards(): Card[] {
    return [...this.#byKey.values()];
  }

  /** Returns why the entry was left out, if it was. Each of `translations` may hold several. */
  add(text: string, translations: readonly string[]): Message | undefined {
    const word = tidy(text);
    const key = wordKey(word);
    const earlier = this.#byKey.get(key);
    const senses = translations.flatMap(splitSenses).filter((sense) => /[^\p{P} ]/u.test(sense));
    const answers =
      earlier || senses.length > 1 ? distinctWords([...(earlier?.answers ?? []), ...senses]) : senses;
    for (const part of [word, ...senses]) {
      const fault = faultOf(part);
      if (fault) return fault;
    }
    if (answers.length > MAX_ANSWERS)
      return message('word-too-many-answers', { text: excerpt(word), most: MAX_ANSWERS });
    this.#byKey.set(key, { word: earlier?.word ?? word, answers });
    if (this.#byKey.size > MAX_CARDS)
      throw new QuizzleError('too-large', 'list-too-many-entries', { most: MAX_CARDS });
    return undefined;
  }
}
