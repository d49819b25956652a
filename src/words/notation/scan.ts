import { flatMap } from '../../base/arrays.js';

const CLOSING = new Map(
  ['()', '[]', '{}', '（）', '【】', '〔〕'].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]),
);
const BRACKET = /[([{（【〔]/;
const NEWLINE = 10;
/** A bracket that is not closed within so many characters is plain text. */
const LONGEST_BRACKET = 150;

/** Where the bracket that opens at `start` closes, or -1. */
function closingOf(text: string, start: number): number {
  const opening = text.charCodeAt(start);
  const closing = CLOSING.get(opening);
  if (closing === undefined) return -1;
  const end = Math.min(text.length, start + LONGEST_BRACKET + 2);
  for (let at = start, depth = 0; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) break;
    if (code === opening) depth++;
    else if (code === closing && --depth === 0) return at;
  }
  return -1;
}

/** Plain text at the even places, and at the odd places the outermost brackets with what they hold. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (let at = text.search(BRACKET); at >= 0 && at < text.length; at++) {
    const end = closingOf(text, at);
    if (end < 0) continue;
    pieces.push(text.slice(start, at), text.slice(at, end + 1));
    at = end;
    start = end + 1;
  }
  pieces.push(text.slice(start));
  return pieces;
}

/** The text of these pieces without their brackets. */
export function outsideOf(pieces: readonly string[]): string {
  return pieces.reduce((all, piece, at) => (at % 2 ? all : all + piece));
}

/** Stands for each character in brackets. It is below U+0100, since a text with any above is slower to search. */
const BLOT = '\u0002';

/** The text, as long as before, with each part in brackets blotted out. */
export function masked(text: string): string {
  if (!BRACKET.test(text)) return text;
  return piecesOf(text).reduce((all, piece, at) => all + (at % 2 ? BLOT.repeat(piece.length) : piece));
}

/** Splits at each match of a global pattern that stands outside brackets, unless `isJoint` keeps it. */
export function splitOutside(text: string, separator: RegExp, isJoint?: (at: number) => boolean): string[] {
  const outside = masked(text);
  const parts: string[] = [];
  let start = 0;
  const cut = (end?: number) => {
    const part = text.slice(start, end).trim();
    if (part) parts.push(part);
  };
  // `matchAll` would copy the pattern for each text.
  for (let found = separator.exec(outside); found; found = separator.exec(outside)) {
    if (isJoint?.(found.index)) continue;
    cut(found.index);
    start = separator.lastIndex;
  }
  cut();
  return parts;
}

/** The words of a text. A part in brackets is never cut. */
export function wordsIn(text: string): string[] {
  return splitOutside(text, / +/g);
}

export function isBracketed(text: string): boolean {
  return text !== '' && closingOf(text, 0) === text.length - 1;
}

/** Every way to take one option of each slot, the first options first. Past `most`, a slot gives only its first. */
export function combinations(slots: readonly (readonly string[])[], joint: string, most: number): string[] {
  let texts = [''];
  for (const [at, slot] of slots.entries()) {
    const options = texts.length * slot.length > most ? slot.slice(0, 1) : slot;
    texts = flatMap(options, (option) => texts.map((text) => (at === 0 ? option : text + joint + option)));
  }
  return texts;
}
