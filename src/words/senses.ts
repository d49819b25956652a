import { flatMap } from '../base/arrays.js';
import { grammarOf } from './notation/grammar.js';
import { sensesOf } from './notation/senses.js';

/** An answer is read again whenever it is saved, so it is cut until that changes nothing, at most so many times. */
const MAX_PASSES = 3;

/**
 * "sofa, couch" and "sofa / couch" are two answers; "bank (river, lake)" and "go, went, gone" are one. With
 * `keepsCommas`, the cell is a phrase.
 */
export function splitSenses(cell: string, language?: string, keepsCommas = false): string[] {
  const grammar = grammarOf(language);
  const split = (text: string, passes: number): string[] =>
    flatMap(sensesOf(text, grammar, keepsCommas), (sense) =>
      sense.text === text || passes === 1 ? [sense.text] : split(sense.text, passes - 1),
    );
  return split(cell, MAX_PASSES);
}

/** The answers of a cell that `splitSenses` lists without a plural's mark or a label, as the cell has them. */
export function remarksOn(cell: string, language?: string): string[] {
  return sensesOf(cell, grammarOf(language))
    .filter(({ head, text, forms, labels }) => text === head && forms.length + labels.length > 0)
    .map(({ head, forms, labels }) => [head, ...forms.map(({ written }) => written), ...labels].join(', '));
}
