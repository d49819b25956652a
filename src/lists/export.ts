import type { Card } from '../protocol/messages.js';
import { guardedText } from './cells.js';

/** CSV that Excel opens as UTF-8, and that imports as the same cards. */
export function formatList(cards: readonly Card[]): string {
  const cell = (text: string) => `"${guardedText(text).replaceAll('"', '""')}"`;
  const rows = cards.map(({ word, answers }) => `${cell(word)},${cell(joined(answers))}\r\n`);
  return `\uFEFFword,translation\r\n${rows.join('')}`;
}

/** A bracket that one answer leaves open could close in the next, but not across a line break. */
function joined(answers: string[]): string {
  return answers.join(answers.some((answer) => /\([^)]*$|\[[^\]]*$/.test(answer)) ? '\n' : '; ');
}
