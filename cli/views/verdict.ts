import { printable } from '../../src/base/text.js';
import { differencesOf, type Run } from '../../src/client/differences.js';
import {
  type CardBack,
  type CardDetails,
  type Judgement,
  type Marked,
  SHOWN_ANSWERS,
} from '../../src/protocol/messages.js';
import { bold, dim, green, red, yellow } from '../style.js';
import { list } from './format.js';

export function verdictView(marked: Judgement & CardBack, typed: string, hasPoints = true): string {
  const { verdict, answers, spelling } = marked;
  const label = {
    right: green(hasPoints ? '✓ right +2' : '✓ right'),
    wrong: red(hasPoints ? '✗ wrong -1' : '✗ wrong   '),
    skipped: yellow('– skipped '),
  }[verdict];
  const rest = verdict === 'right' ? spellingView(spelling) : `  ${list(answers, SHOWN_ANSWERS)}`;
  return [label + rest, ...lettersView(marked, typed), ...detailsView(marked)]
    .map((line) => `    ${line}`)
    .join('\n');
}

export function spellingView(spelling: string | undefined): string {
  return spelling ? `  It is spelled ${bold(printable(spelling))}.` : '';
}

/** The letters that differ stand in brackets, which a terminal without colours shows too. It is one line or none. */
export function lettersView(marked: Judgement & Partial<CardBack>, typed: string | undefined): string[] {
  const differences = differencesOf(marked, typed);
  const side = (runs: Run[], colour: typeof red) =>
    runs.map(({ text, differs }) => (differs ? colour(`[${printable(text)}]`) : printable(text))).join('');
  return differences ? [`${side(differences.typed, red)} → ${side(differences.answer, green)}`] : [];
}

/** A line each for a card's forms and reading, its example, and its note and tags. */
export function detailsView(card: CardDetails = {}): string[] {
  const { forms, reading, example, exampleTranslation, note, tags } = card;
  return [
    [forms?.join(', '), reading],
    [example, exampleTranslation],
    [note, tags?.map((tag) => `#${tag}`).join(' ')],
  ]
    .map((parts) => parts.filter(Boolean).join('  ·  '))
    .filter(Boolean)
    .map((line) => dim(printable(line)));
}

/** A verdict on one line and without colours, for a board. */
export function briefVerdictView({ verdict, answers, spelling }: Marked, word: string | undefined): string {
  if (verdict === 'right') return `✓ right${spelling ? `  It is spelled ${spelling}.` : ''}`;
  const meaning = answers.slice(0, SHOWN_ANSWERS).join(', ');
  return `✗ ${verdict}  ${word === undefined ? meaning : `${word} is ${meaning}`}`;
}
