import { excerpt, quoted } from '../../base/text.js';
import { type Message, message } from '../../i18n/messages.js';
import type { Card } from '../../protocol/messages.js';
import { makesQuestion } from '../judge.js';
import type { Languages } from '../languages.js';

const NAMED_WORDS = 5;
/** UTF-8 that a program once read as Windows-1252: "Ã¼" for "ü". */
const GARBLED = /Ã[\u00A1-\u00BFŸ–œ„‰]|â€/;

/** Warns of entries that were read as they stand, and that will still not play well. */
export function warningsAbout(entries: Card[], { from = '', to = '' }: Partial<Languages>): Message[] {
  const warnings: Message[] = [];
  const garbled = entries.find(({ word, answers }) => GARBLED.test(word) || GARBLED.test(answers[0] ?? ''));
  if (garbled) warnings.push(message('note.garbled', { word: excerpt(garbled.word) }));
  const same = entries.filter((card) => startsAlike(card) && !makesQuestion(card, { from, to }));
  const words = same.slice(0, NAMED_WORDS).map(({ word }) => quoted(word));
  if (same.length > 0)
    warnings.push(message('note.same-words', { words: words.join(', '), more: same.length - words.length }));
  return warnings;
}

/** Whether an answer holds the start of one of the prompt's words. Asking the judge of every card doubles the time. */
function startsAlike({ word, answers }: Card): boolean {
  const text = bare(answers.join(' '));
  return bare(word)
    .split(/[ '’()[\]/.,;:!?-]/)
    .some((part) => part !== '' && text.includes(part.slice(0, 3)));
}

function bare(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\p{M}¿¡]/gu, '')
    .replace(/[œæß]/g, (letter) => ({ œ: 'oe', æ: 'ae' })[letter] ?? 'ss');
}
