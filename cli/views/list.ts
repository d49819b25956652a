import { excerpt, printable } from '../../src/base/text.js';
import type { Card } from '../../src/protocol/messages.js';
import type { Languages } from '../../src/words/languages.js';
import type { List } from '../../src/words/lists/entries.js';
import { proposedLanguages } from '../../src/words/lists/guess-language.js';
import { notationOf } from '../../src/words/lists/shown-notation.js';
import { roleName } from '../role-option.js';
import { bold, cyan, dim } from '../style.js';
import { direction, widthOf } from './format.js';
import { detailsView } from './verdict.js';

/** How a list's file was understood, with the flags that change it. A package's fields have names, and no header row. */
export function layoutView(list: List<string>, isPackage: boolean): string {
  const { columns, header, linesPerCard } = list;
  const labels = columns.map(({ number, name }) => `${number}${name ? ` ${excerpt(name)}` : ''}`);
  const roles = columns.map(({ role }) => roleName(role));
  const [labelWidth, roleWidth] = [widthOf(['Column', ...labels]), widthOf(roles)];
  const row = (label = '', role = '') => `${label.padEnd(labelWidth)}  ${role.padEnd(roleWidth)}`;
  const headerNote = isPackage ? '' : `Header: ${header ? 'yes' : 'no'}. `;
  const headerFlag = isPackage ? '' : `${header ? '--no-header' : '--header'}, `;
  const linesFlag = linesPerCard ? '--lines-per-card N, ' : '';
  return [
    bold(`${row('Column', 'Role')}  First values`),
    ...columns.map(
      ({ samples }, at) => `${row(labels[at], roles[at])}  ${dim(samples.map(excerpt).join(' | '))}`,
    ),
    `${headerNote}Languages: ${languagesView(list)}.`,
    dim(`To change these: --roles COLUMN=ROLE, ${headerFlag}${linesFlag}--from and --to.`),
  ].join('\n');
}

function languagesView(list: List<string>): string {
  const { from, to } = proposedLanguages(list);
  if (!from && !to) return 'not named';
  const isNamed = from === list.from && to === list.to;
  return `${direction(from ?? '?', to ?? '?')}${isNamed ? '' : ', to judge by the text'}`;
}

export function entriesView(list: List<string>): string {
  const { entries } = list;
  const width = widthOf(entries.map(({ word }) => word));
  return entries
    .flatMap((card) => {
      // Semicolons separate the answers, since one that is a sentence may hold commas.
      const meaning =
        card.answers.length > 0 ? printable(card.answers.join('; ')) : dim('(to be translated)');
      const more = [...notationView(card, proposedLanguages(list)), ...detailsView(card)].map(
        (line) => `${' '.repeat(width)}  ${line}`,
      );
      return [`${cyan(printable(card.word).padEnd(width))}  ${meaning}`, ...more];
    })
    .join('\n');
}

function notationView(card: Card, languages: Partial<Languages>): string[] {
  const { accepted, labels } = notationOf(card, languages);
  const line = (title: string, texts: string[]) =>
    texts.length > 0 ? [dim(`${title}: ${printable(texts.join('; '))}`)] : [];
  return [...line('right answers', accepted), ...line('need not be typed', labels)];
}
