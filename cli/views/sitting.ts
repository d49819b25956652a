import { printable } from '../../src/base/text.js';
import type { Outcome } from '../../src/client/model/practice.js';
import { type Card, type CardBack, SHOWN_ANSWERS } from '../../src/protocol/messages.js';
import type { Choices } from '../../src/protocol/study.js';
import { bold, cyan, dim, green, yellow } from '../style.js';
import { list } from './format.js';
import { detailsView, verdictView } from './verdict.js';

const RATING_NAMES = ['Again', 'Hard', 'Good', 'Easy'];
const numbered = (texts: string[]) => texts.map((text, at) => `${bold(String(at + 1))} ${printable(text)}`);
const indented = (lines: string[]) => lines.map((line) => `    ${line}`);

export const GRADE_PROMPT = `    ${numbered(RATING_NAMES).join('  ')} › `;

export function teachingView(card: Card): string {
  const pair = `${bold(cyan(printable(card.word)))} = ${bold(list(card.answers, SHOWN_ANSWERS))}`;
  return [`${yellow('New')} ${pair}`, ...indented(detailsView(card))].join('\n');
}

export function choicesView(word: string, { texts }: Choices): string {
  return [bold(cyan(printable(word))), ...indented(numbered(texts))].join('\n');
}

export function backView(card: CardBack): string {
  return indented([bold(list(card.answers, SHOWN_ANSWERS)), ...detailsView(card)]).join('\n');
}

export function outcomeView(outcome: Outcome): string {
  const word = printable(outcome.word);
  switch (outcome.kind) {
    case 'typed':
      return verdictView(outcome, outcome.typed ?? '', false);
    case 'chosen':
      return verdictView(outcome, '', false);
    case 'graded':
      return dim(`    ${RATING_NAMES[outcome.rating - 1]}`);
    case 'claimed':
      return `    ${green('✓')} ${word} counts as right for you.${outcome.isAppealed ? " The deck's owner will see your answer." : ''}`;
    case 'suspended':
      return `    ${word} is suspended. ${dim('/undo brings it back.')}`;
  }
}

export function scoreView({ right, answered }: { right: number; answered: number }): string {
  return `\n${bold(`${right} of ${answered} right`)} at the first try.`;
}
