import { baseLanguage } from '../../base/language-tag.js';
import type { Languages } from '../languages.js';
import { type Grammar, grammarOf, listed, openerOf } from '../notation/grammar.js';
import { outsideOf, piecesOf } from '../notation/scan.js';
import type { Values } from './content.js';
import { LATIN_SIGNS, SCRIPT_SIGNS, type Signs } from './language-signs.js';

const SAMPLE_VALUES = 100;
/** The points for an article or "to". Any other sign counts one, and a letter that the language lacks takes these away. */
const OPENER = 3;
/** The points that a language needs for each value, on average. */
const LEAST_SHARE = 0.3;
/** A language needs so many times the points that another has in the values where the two differ. */
const LEAD = 2.5;

/** The language of a column's values, if their script, letters and small words leave no doubt. */
export function likelyLanguage(values: Values): string | undefined {
  // A hint in brackets is often in the other language.
  const texts = values
    .filter(Boolean)
    .slice(0, SAMPLE_VALUES)
    .map((value) => outsideOf(piecesOf(value.replace(/^\(to\)/, 'to'))).trim());
  for (const [script, languages] of SCRIPT_SIGNS) {
    if (texts.filter((text) => script.test(text)).length <= texts.length / 2) continue;
    const all = texts.join(' ').toLowerCase();
    return Object.keys(languages).find((code) => languages[code]?.test(all));
  }
  const [best, ...others] = Object.entries(LATIN_SIGNS)
    .map(([code, signs]) => ({ code, points: texts.map((text) => pointsOf(text, grammarOf(code), signs)) }))
    .sort((a, b) => sum(b.points) - sum(a.points));
  if (!best || sum(best.points) < Math.max(OPENER, LEAST_SHARE * texts.length)) return undefined;
  const isClear = others.every(({ points }) => {
    const lead = surplus(best.points, points);
    return lead >= OPENER && lead >= LEAD * surplus(points, best.points);
  });
  return isClear ? best.code : undefined;
}

/** The languages that a list or its user names, or else the likely ones. */
export function proposedLanguages({
  from,
  to,
  likely,
}: Partial<Languages> & { likely: Partial<Languages> }): Partial<Languages> {
  return { from: from ?? likely.from, to: to ?? likely.to };
}

/** A language without signs may look like a neighbour, and one with another script may be listed in Latin letters. */
export function contradicts(likely: string, language: string): boolean {
  return likely !== baseLanguage(language) && Object.hasOwn(LATIN_SIGNS, baseLanguage(language));
}

function pointsOf(text: string, grammar: Grammar, [letters, common, rare]: Signs): number {
  const lower = listed(text);
  const accented = lower.match(/[^\P{L}a-z]|[¿¡]/gu) ?? [];
  if (accented.some((letter) => !letters.includes(letter))) return -OPENER;
  const words = lower.split(/[ ,;/.!?¿¡]+/).filter(Boolean);
  const { pronouns, prepositions, placeholders, greetings, leaders } = grammar;
  const isSmallWord = (word: string) =>
    word.length > 2 &&
    [pronouns, prepositions, placeholders, greetings, leaders].some((kind) => kind.has(word));
  const signs = [accented.length > 0, words.some(isSmallWord), words.some((word) => common?.test(word))];
  const isUnlike = words.some((word) => word.length > 3 && rare?.test(word));
  return (openerOf(lower.split(' '), grammar) ? OPENER : 0) + signs.filter(Boolean).length - Number(isUnlike);
}

function sum(points: number[]): number {
  return points.reduce((total, each) => total + each, 0);
}

function surplus(points: number[], others: number[]): number {
  return sum(points.map((each, at) => Math.max(0, each - (others[at] as number))));
}
