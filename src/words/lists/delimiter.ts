import {
  AFTER_GENDER,
  CHANGE_OF_SCRIPT,
  ITEM_MARK,
  masked,
  SURE_SEPARATORS,
  WEAK_SEPARATORS,
} from './typed.js';

export interface Delimiter {
  character: string;
  /** Followed by a space, as a person types it and no program does. */
  isSpaced: boolean;
}

/** Its semicolon separates nothing. */
export const ENTITY =
  /&(?:nbsp|amp|quot|apos|[lg]t|#\d{2,6}|#x[\da-f]{2,5}|[a-z](?:acute|grave|uml|circ|tilde|cedil)|szlig|hellip|[mn]dash|[lr][sd]quo|[lr]aquo|[oa]elig|zwn?j|shy);/i;
const ENTITIES = new RegExp(ENTITY, 'gi');
const SAMPLE_LINES = 1000;
const QUOTED_CELL = /(^|[\t,;|]) ?"(?:[^"]|""){0,2000}"/gm;
/** Whole lines. Replacing millions of cells in one call takes many times the text's memory. */
const BLOCK = /[\s\S]{1,100000}.*/g;

const tight = (character: string, pattern: RegExp) => ({
  pattern,
  delimiter: { character, isSpaced: false },
});
const spaced = (character: string, pattern: RegExp) => ({
  pattern,
  delimiter: { character, isSpaced: true },
});
const typed = (patterns: RegExp[]) => ({
  pattern: new RegExp(patterns.map(({ source }) => source).join('|'), 'u'),
  delimiter: undefined,
});

/** The surest first. Within a group, the one that comes first in more lines wins. */
const CANDIDATES = [
  [tight('\t', /\S *\t\s*\S/)],
  [
    tight(';', /;[^\s;]/),
    tight(',', /,(?![\s,]|¨?-\p{L}{0,3}$)./u),
    tight('|', /\|[^|]*[^\s|]/),
    typed([...SURE_SEPARATORS, /: /]),
  ],
  [
    spaced(';', /; +\S/),
    spaced(',', /, +(?!¨?-\p{L}{0,3}$)\S/u),
    typed([...WEAK_SEPARATORS, CHANGE_OF_SCRIPT, AFTER_GENDER]),
  ],
];

/** What stands between the columns; nothing if the lines are typed pairs or bare words. */
export function findDelimiter(text: string): Delimiter | undefined {
  const all = (text.match(BLOCK) ?? []).flatMap((block) => block.replace(QUOTED_CELL, '$1x').split('\n'));
  const filled = all.filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.startsWith('#'));
  // The only pairs of a long list of bare words may stand at its end.
  const telling = filled.filter(
    (line) => /[\t,;|=:→–—＝]| -| {3}/.test(line) || CHANGE_OF_SCRIPT.test(line.slice(0, 200)),
  );
  const lines = telling
    .slice(0, SAMPLE_LINES)
    .map((line) => masked(line.slice(0, 1000).replace(ENTITIES, 'x')).replace(ITEM_MARK, ''));
  const groups = CANDIDATES.map((group) =>
    group.map(({ pattern, delimiter }) => {
      const places = lines.map((line) => line.search(pattern));
      return { delimiter, places, count: places.filter((place) => place >= 0).length };
    }),
  );
  const most = Math.max(...groups.flat().map(({ count }) => count));
  for (const group of groups) {
    const rivals = group.filter(({ count }) => count > 0 && count >= 0.75 * most);
    const firsts = ({ places }: (typeof rivals)[number]) =>
      places.filter((place, at) => place >= 0 && rivals.every((other) => !isBefore(other.places[at], place)))
        .length;
    // A typed comma stands inside a cell more often than the others do: "nix, nivis f.; snow".
    const isComma = ({ delimiter }: (typeof rivals)[number]) =>
      Number(delimiter?.isSpaced === true && delimiter.character === ',');
    // A program writes as many separators in each line: "go,went,gone;aller", "must,had to;devoir".
    const varies = ({ delimiter }: (typeof rivals)[number]) =>
      Number(delimiter?.character === ',' && !hasEqualCounts(lines, /,(?! )/) && hasEqualCounts(lines, /;/));
    const [best] = [...rivals].sort(
      (a, b) =>
        b.count - a.count || isComma(a) - isComma(b) || varies(a) - varies(b) || firsts(b) - firsts(a),
    );
    // In a list of bare words, a comma here and there belongs to a phrase.
    const share = best ? (best.count / lines.length) * (telling.length / filled.length) : 0;
    if (best) return best.delimiter?.isSpaced && share < 0.5 ? undefined : best.delimiter;
  }
  return undefined;
}

function hasEqualCounts(lines: string[], edge: RegExp): boolean {
  return new Set(lines.map((line) => line.split(edge).length)).size === 1;
}

function isBefore(place: number | undefined, other: number): boolean {
  return place !== undefined && place >= 0 && place < other;
}
