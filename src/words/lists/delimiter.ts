import { ITEM_MARK, masked, TYPED_SEPARATORS } from './typed.js';

export interface Delimiter {
  character: string;
  /** Followed by a space, as a person types it and no program does. */
  isSpaced: boolean;
}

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
    typed([...TYPED_SEPARATORS.slice(1, 3), /: /]),
  ],
  [spaced(';', /; +\S/), spaced(',', /, +(?!¨?-\p{L}{0,3}$)\S/u), typed(TYPED_SEPARATORS.slice(3))],
];

/** What stands between the columns; nothing if the lines are typed pairs or bare words. */
export function findDelimiter(text: string): Delimiter | undefined {
  const all = (text.match(BLOCK) ?? []).flatMap((block) => block.replace(QUOTED_CELL, '$1x').split('\n'));
  const filled = all.filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.startsWith('#'));
  // The only pairs of a long list of bare words may stand at its end.
  const telling = filled.filter((line) => /[\t,;|=:→–—]| -/.test(line));
  const lines = telling
    .slice(0, SAMPLE_LINES)
    .map((line) => masked(line.slice(0, 1000)).replace(ITEM_MARK, ''));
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
    const [best] = rivals.toSorted((a, b) => b.count - a.count || firsts(b) - firsts(a));
    // In a list of bare words, a comma here and there belongs to a phrase.
    const share = best ? (best.count / lines.length) * (telling.length / filled.length) : 0;
    if (best) return best.delimiter?.isSpaced && share < 0.5 ? undefined : best.delimiter;
  }
  return undefined;
}

function isBefore(place: number | undefined, other: number): boolean {
  return place !== undefined && place >= 0 && place < other;
}
