import { isFilled, isWide, type Row } from './table.js';

const BRACKETED = /\([^()\n]{0,150}\)|\[[^[\]\n]{0,150}\]/g;
/** A list's numbers and bullets. */
export const ITEM_MARK = /^\s*(?:\d{1,5}[.)](?!\d)\s*(?=[^\s\-–—=:,;])|(?:[a-z]\)|\d{1,5}-)\s+|[-*•·◦▪–]\s+)/;

/** What people type between a word and its meaning, the surest first. */
export const TYPED_SEPARATORS = [
  /(?<=\S)\s*\t(?=.*\S)/,
  /<?-{1,2}>|=>|[=→⇒↔]/,
  /\s-{1,3}\s|[–—]/,
  /(?<!\d):|:(?!\d)|：/,
  /(?<=\p{L})-\s|(?<!,)\s-(?=\p{L})/u,
  /(?<=\S) {3}|\.{4}| (?:\.{3}|…|>) /,
];
/** These are also parts of words and hints, so each separates only where nearly every line has it. */
const DOUBTFUL_SEPARATORS = [/(?<=\p{L})-(?=\p{L})/u, /\/+(?!\p{L}$)/u, /[，\u3000]/];
/** "ser (to be)", but not "la casa (f.)". */
const MEANING_IN_BRACKETS = /^([^()]+) \(((?!(?:[mfn]|pl|adj|adv|noun|verb|der|die|das)\b)[^()]+)\)$/i;

/** Hides what is in brackets, and keeps every position. */
export function masked(text: string): string {
  return text.replace(BRACKETED, (part) => 'x'.repeat(part.length));
}

/** Splits a table of one column, such as "chat - cat", into two. Any other table stays as it is. */
export function splitTyped(rows: Row[]): Row[] {
  if (rows.some(isWide)) return rows;
  const texts = rows.map(({ cells }) => (cells.find(isFilled) ?? '').replace(ITEM_MARK, '').trim());
  const isCommon = (split: string[][]) =>
    rows.length >= 3 && split.filter((cells) => cells.length > 1).length >= 0.8 * rows.length;
  let split = texts.map((text) => splitOnce(text, TYPED_SEPARATORS));
  if (!isCommon(split)) {
    const doubtful = [
      ...DOUBTFUL_SEPARATORS.map((separator) => texts.map((text) => splitOnce(text, [separator]))),
      texts.map((text) => MEANING_IN_BRACKETS.exec(text)?.slice(1) ?? [text]),
    ];
    split = doubtful.find(isCommon) ?? split;
  }
  return rows.map(({ line }, at) => ({ line, cells: split[at] as string[] }));
}

function splitOnce(text: string, separators: RegExp[]): string[] {
  const visible = masked(text);
  for (const separator of separators) {
    const found = separator.exec(visible);
    if (!found || found.index === 0 || (found[0] === ':' && found.index === text.length - 1)) continue;
    const rest = text.slice(found.index + found[0].length).replace(/^\.+/, '');
    // "chat - n.m. - cat" has three columns.
    const more = /^\s-+\s$/.test(found[0]) ? masked(rest).indexOf(found[0]) : -1;
    const others = more < 0 ? [rest] : [rest.slice(0, more), rest.slice(more + found[0].length)];
    return [text.slice(0, found.index), ...others];
  }
  return [text];
}
