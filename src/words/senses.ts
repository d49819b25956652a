import { flatMap } from '../base/arrays.js';
import { grammarOf } from './notation/grammar.js';
import { type Sense, sensesOf } from './notation/senses.js';

/** An answer is read again whenever it is saved, so it is cut until that changes nothing, at most so many times. */
const MAX_PASSES = 3;
const MAY_HAVE_REMARKS = /, ?[-–¨⸚"=äöümfnp]|; [-–¨"]/;

/**
 * "sofa, couch" and "sofa / couch" are two answers; "bank (river, lake)" and "go, went, gone" are one. With
 * `keepsCommas`, the cell is a phrase.
 */
export function splitSenses(cell: string, language?: string, keepsCommas = false): string[] {
  return readCell(cell, language, keepsCommas).answers;
}

/** `splitSenses`, and those of the answers that it lists without a plural's mark or a label, as the cell has them. */
export function readCell(
  cell: string,
  language: string | undefined,
  keepsCommas: boolean,
): { answers: string[]; remarks: string[] } {
  const grammar = grammarOf(language);
  const read = (text: string) => sensesOf(text, grammar, keepsCommas);
  const settled = (whole: string, senses: Sense[], passes: number): string[] =>
    flatMap(senses, ({ text }) =>
      text === whole || passes === 1 ? [text] : settled(text, read(text), passes - 1),
    );
  const senses = read(cell);
  const answers = settled(cell, senses, MAX_PASSES);
  if (!MAY_HAVE_REMARKS.test(cell)) return { answers, remarks: [] };
  const remarks = (keepsCommas ? sensesOf(cell, grammar) : senses)
    .filter(({ head, text, forms, labels }) => text === head && forms.length + labels.length > 0)
    .map(({ head, forms, labels }) => [head, ...forms.map(({ written }) => written), ...labels].join(', '));
  return { answers, remarks };
}
