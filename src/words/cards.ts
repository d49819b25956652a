import { printable, quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { type Card, MAX_CARDS } from '../protocol/messages.js';
import { distinctWords, wordKey } from './spelling.js';

/** Keeps a word within the 500 bytes that MyMemory takes. */
export const MAX_WORD_LENGTH = 150;
export const MAX_ANSWERS = 100;

const ALREADY_TIDY = /^ ?[!-~]+(?: [!-~]+)* ?$/;
const SEPARATOR = /[,;/|\n\r，、；]/;
const BRACKETED = /\([^()\n]{0,150}\)|\[[^[\]\n]{0,150}\]/.source;
/** A slash in a number (1/2) or before a lone letter (km/h) separates nothing; nor does a comma in one (1,000). */
const UP_TO_A_STOP = new RegExp(
  `(?:${BRACKETED}|\\d/(?=\\d)|/\\p{L}(?![\\p{L}'’ ])|[^;/|\\n\\r；]){1,1000}`,
  'gu',
);
const UP_TO_A_COMMA = new RegExp(`(?:${BRACKETED}|\\d,(?=\\d{3}\\b)|[^,，、]){1,1000}`, 'gu');
/** A sentence keeps its commas: "Yes, I do." */
const SENTENCE = /^(?!To )[¿¡]?\p{Lu}(?=.*[^,] )[^.!?]*[.!?]$/u;
const DASHED_ENDING = /(?<=\p{L}{3})[,/] ?-([aes])(?!\p{L})/gu;
/** As in "die Frau, -en". */
const PLURAL_ENDING = /^[¨"]?-(?:e|e?n|er|s|nen)?$/;
const FEMININE_ENDING = /^(.*\p{L}{3})\/([aes])$/u;

/** Drops what nobody can see or type: doubled spaces, and the invisible marks that pasting brings along. */
export function tidy(text: string): string {
  if (ALREADY_TIDY.test(text)) return text.trim();
  return text
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF\u202A-\u202C]/g, '')
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .trim();
}

/** "sofa, couch" and "sofa / couch" are two answers; "bank (river, lake)" is one. */
export function splitSenses(text: string): string[] {
  if (!SEPARATOR.test(text)) return [tidy(text)];
  return (text.replace(DASHED_ENDING, '/$1').match(UP_TO_A_STOP) ?? [])
    .map(tidy)
    .flatMap((part) => (SENTENCE.test(part) ? part : (part.match(UP_TO_A_COMMA) ?? [])))
    .flatMap((sense) => withFeminine(sense.trim()))
    .filter((sense, at) => at === 0 || !PLURAL_ENDING.test(sense));
}

/** "amico/a", or "amico, -a", is amico and amica. */
function withFeminine(sense: string): string[] {
  const [, word, ending] = FEMININE_ENDING.exec(sense) ?? [];
  if (!word) return [sense];
  return [word, (ending === 'a' ? word.replace(/[oe]$/, '') : word) + ending];
}

/** Why a text cannot be a word or an answer, if it cannot. */
export function faultOf(text: string): string | undefined {
  if (text.length > MAX_WORD_LENGTH) return `${quoted(text)} is over ${MAX_WORD_LENGTH} characters`;
  if (text.includes('\uFFFD')) return `${quoted(text)} holds a letter that was lost in decoding`;
  if (printable(text) !== text || !text.isWellFormed()) return `${quoted(text)} holds a control character`;
  if (!/[\p{L}\p{N}\p{So}]/u.test(text)) return `${quoted(text)} is not a word`;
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
  add(text: string, translations: readonly string[]): string | undefined {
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
    if (answers.length > MAX_ANSWERS) return `${quoted(word)} has over ${MAX_ANSWERS} translations`;
    this.#byKey.set(key, { word: earlier?.word ?? word, answers });
    if (this.#byKey.size > MAX_CARDS)
      throw new QuizzleError('too-large', `A deck holds at most ${MAX_CARDS} entries.`);
    return undefined;
  }
}
