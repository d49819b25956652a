import { counted, printable } from '../../src/base/text.js';
import type { Card, DeckSummary, Reply } from '../../src/index.js';
import type { Skipped } from '../../src/words/lists/table.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { asArgument, bar, direction, widthOf } from './format.js';
import { spellingView } from './verdict.js';

export function decksView({ decks }: Reply<'decks'>): string {
  const width = widthOf(
    decks.map(({ deck }) => deck),
    40,
  );
  return decks
    .map(({ deck, from, to, entries, levels, code }, index) => {
      const remarks = [index === 0 && ' (default)', code && ` (shared as ${printable(code)})`].filter(
        Boolean,
      );
      const size = `${counted(entries, 'word')}${levels ? ` in ${levels} levels` : ''}`;
      return `${printable(deck).padEnd(width)}  ${direction(from, to)}, ${size}${remarks.map((each) => dim(String(each))).join('')}`;
    })
    .join('\n');
}

export function cardsView(cards: Card[], whenBare: string): string {
  const width = widthOf(cards.map(({ word }) => word));
  return cards
    .map(({ word, answers }) => {
      // A semicolon, since a sentence may hold commas.
      const meaning = answers.length > 0 ? printable(answers.join('; ')) : dim(whenBare);
      return `${cyan(printable(word).padEnd(width))}  ${meaning}`;
    })
    .join('\n');
}

export function remarksView(skipped: Skipped[], notes: string[]): string[] {
  return [
    ...skipped.map(({ line, reason }) => `${yellow(`Skipped line ${line}:`)} ${printable(reason)}.`),
    ...notes.map(printable),
  ];
}

export function translatingView(done: number, total: number): string {
  return `Translating ${cyan(bar(done / total, 20, '━', '─'))} ${done}/${total}`;
}

export function importedView({ deck, entries }: Reply<'importDeck'>): string {
  const name = asArgument(deck);
  return [
    `${bold(printable(deck))} has ${counted(entries, 'entry', 'entries')}. Only you and those you share it with can see it.`,
    `  wordquizzle practice --deck ${name}`,
    `  wordquizzle challenge FRIEND --deck ${name}`,
    `  wordquizzle deck share ${name}`,
  ].join('\n');
}

export function sharedView({ deck, code }: Reply<'shareDeck'>): string {
  if (!code)
    return `${printable(deck)} is private again. Its code no longer works, and those who added it have lost it until you share it again.`;
  return `Anyone on this server can now add ${printable(deck)} with:\n\n  ${bold(`wordquizzle deck add ${printable(code)}`)}`;
}

export function addedView({ deck, entries }: DeckSummary, prefix: string): string {
  return `You have added ${bold(printable(deck))}, with ${counted(entries, 'word')}. Try \`${prefix}practice --deck ${asArgument(deck)}\`.`;
}

export function checkView(
  { word, verdict, spelling }: Reply<'check'>['verdicts'][number],
  typed: string,
): string {
  const colour = { right: green, wrong: red, 'unknown-word': yellow }[verdict];
  return `${colour(verdict.padEnd(12))}  ${printable(word)} › ${printable(typed)}${spellingView(spelling)}`;
}
