import type { Card } from '../protocol/messages.js';
import { type Languages, languageOf } from './languages.js';
import { likeness } from './nearest.js';
import { coreOf } from './spelling.js';

/** "famiglia" and "family" have 0.57, and "treno" and "train" 0.4. */
const LOOK_ALIKE_FROM = 0.5;
/** These two bound the work on a card of any size. */
const COMPARED_ANSWERS = 8;
const COMPARED_LENGTH = 40;

/** Whether the word looks so like one of its answers that someone who has never met it could guess that. */
export function isLookAlike({ word, answers }: Card, { from, to }: Languages): boolean {
  const core = (text: string, code: string) => coreOf(text.slice(0, COMPARED_LENGTH), languageOf(code));
  const prompt = core(word, from);
  return answers
    .slice(0, COMPARED_ANSWERS)
    .some((answer) => likeness(prompt, core(answer, to)) >= LOOK_ALIKE_FROM);
}
