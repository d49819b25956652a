import type { Card } from '../../protocol/messages.js';
import { splitSenses } from '../senses.js';
import { guardedText } from './cells.js';

/** CSV that Excel opens as UTF-8, and that imports as the same cards. */
export function formatList(cards: readonly Card[]): string {
  const cell = (text: string) => `"${guardedText(text).replaceAll('"', '""')}"`;
  const rows = cards.map(({ word, answers }) => `${cell(word)},${cell(joined(answers))}\r\n`);
  return `\uFEFFword,translation\r\n${rows.join('')}`;
}

/** Side by side, two answers can read as one, as when a bracket opens in the first and closes in the second. */
function joined(answers: string[]): string {
  const line = answers.join('; ');
  return splitSenses(line).join('\n') === answers.join('\n') ? line : answers.join('\n');
}
