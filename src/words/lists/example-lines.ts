import { isSentence } from './content.js';
import { isWide, type Row } from './table.js';
import { typedText } from './typed.js';

const LABEL = /^(?:ex(?:[ae]mple)?|e\.g|beispiel|bsp|z\. ?b|ej(?:emplo)?|esempio)(?:\.? ?:|\.) +/i;

/**
 * Moves a sentence that stands under a typed pair into a column of that pair. `lines` are the rows as they were read,
 * and `cut` the same after they were split at typed separators.
 */
export function withExampleLines(lines: Row[], cut: Row[]): Row[] {
  if (lines.some(isWide)) return cut;
  const labelled = new Map<number, string>();
  const bare = new Map<number, string>();
  cut.forEach((row, at) => {
    const above = cut[at - 1];
    if (above?.line !== row.line - 1 || !isWide(above) || labelled.has(at - 1)) return;
    const text = typedText(lines[at] as Row);
    const sentence = text.replace(LABEL, '');
    if (!isSentence(sentence)) return;
    if (sentence !== text) labelled.set(at, sentence);
    else if (!isWide(row)) bare.set(at, sentence);
  });
  // A sentence under only a few pairs is a remark, or a phrase that lacks its translation.
  const areBareExamples = bare.size >= Math.max(2, cut.filter(isWide).length / 2);
  const examples = areBareExamples ? new Map([...labelled, ...bare]) : labelled;
  if (examples.size === 0) return cut;
  const width = cut.reduce((most, { cells }, at) => Math.max(most, examples.has(at) ? 0 : cells.length), 0);
  return cut.flatMap((row, at) => {
    if (examples.has(at)) return [];
    const example = examples.get(at + 1);
    if (!example) return row;
    return {
      ...row,
      cells: [...Array.from({ length: width }, (_, column) => row.cells[column] ?? ''), example],
    };
  });
}
