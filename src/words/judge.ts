import { fold } from '../base/text.js';
import type { Verdict } from '../protocol/messages.js';

/** Per language, the little words that people may or may not put before a translation. */
const OPTIONAL_OPENERS = new Map([['en', /^(?:to|the|an?) /]]);

const BRACKETED_HINT = /\([^()]*\)/g;
const ALREADY_PLAIN = /^[a-z]+(?: [a-z]+)*$/;

/** The form in which two spellings of one word are equal. */
export function wordKey(text: string): string {
  if (ALREADY_PLAIN.test(text)) return text;
  return fold(text)
    .replace(/[‘’ʼ`]/g, "'")
    .replace(/[\s\p{Pd}]+/gu, ' ')
    .replace(/(?<![ .!?])[ .!?]+$/, '')
    .trim();
}

export function judge(typed: string, answers: readonly string[], language: string): Verdict {
  if (typed.trim() === '') return 'skipped';
  const opener = OPTIONAL_OPENERS.get(language);
  const essence = (text: string) => (opener ? wordKey(text).replace(opener, '') : wordKey(text));
  const guess = essence(typed);
  const fits = (answer: string) =>
    essence(answer) === guess ||
    (answer.includes('(') && essence(answer.replace(BRACKETED_HINT, ' ')) === guess);
  return guess !== '' && answers.some(fits) ? 'right' : 'wrong';
}

/** Without repeats, in the first spelling of each. */
export function distinctWords(words: readonly string[]): string[] {
  const spellings = new Map<string, string>();
  for (const word of words) {
    const key = wordKey(word);
    if (key !== '' && !spellings.has(key)) spellings.set(key, word);
  }
  return [...spellings.values()];
}
