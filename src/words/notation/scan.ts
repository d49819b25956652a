const OPENING = '([{（【〔';
const CLOSING = ')]}）】〕';
const BRACKET = /[([{（【〔]/;
/** A bracket that is not closed within so many characters is plain text. */
const LONGEST_BRACKET = 150;

/** Where the bracket that opens at `start` closes, or -1. */
function closingOf(text: string, start: number): number {
  const kind = OPENING.indexOf(text[start] as string);
  if (kind < 0) return -1;
  const end = Math.min(text.length, start + LONGEST_BRACKET + 2);
  for (let at = start, depth = 0; at < end && text[at] !== '\n'; at++) {
    if (text[at] === OPENING[kind]) depth++;
    else if (text[at] === CLOSING[kind] && --depth === 0) return at;
  }
  return -1;
}

/** Plain text at the even places, and at the odd places the outermost brackets with what they hold. */
export function piecesOf(text: string): string[] {
  if (!BRACKET.test(text)) return [text];
  const pieces: string[] = [];
  let start = 0;
  for (let at = text.search(BRACKET); at < text.length; at++) {
    const end = closingOf(text, at);
    if (end < 0) continue;
    pieces.push(text.slice(start, at), text.slice(at, end + 1));
    at = end;
    start = end + 1;
  }
  return [...pieces, text.slice(start)];
}

/** The text, as long as before, with each part in brackets blotted out. */
export function masked(text: string): string {
  if (!BRACKET.test(text)) return text;
  return piecesOf(text).reduce((all, piece, at) => all + (at % 2 ? '\uFFFC'.repeat(piece.length) : piece));
}

/** Splits at each match of a global pattern that stands outside brackets, unless `isJoint` keeps it. */
export function splitOutside(text: string, separator: RegExp, isJoint?: (at: number) => boolean): string[] {
  const outside = masked(text);
  // Most texts hold none, and `matchAll` would copy the pattern to find that out.
  if (outside.search(separator) < 0) return trimmed([text]);
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: match } of outside.matchAll(separator)) {
    if (isJoint?.(index)) continue;
    parts.push(text.slice(start, index));
    start = index + match.length;
  }
  return trimmed([...parts, text.slice(start)]);
}

function trimmed(parts: string[]): string[] {
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** The words of a text. A part in brackets is never cut. */
export function wordsIn(text: string): string[] {
  return BRACKET.test(text) ? splitOutside(text, / +/g) : trimmed(text.split(' '));
}

export function isBracketed(text: string): boolean {
  return text !== '' && closingOf(text, 0) === text.length - 1;
}

/** Every way to take one option of each slot, the first options first. Past `most`, a slot gives only its first. */
export function combinations(slots: readonly (readonly string[])[], joint: string, most: number): string[] {
  let texts = [''];
  for (const [at, slot] of slots.entries()) {
    const options = texts.length * slot.length > most ? slot.slice(0, 1) : slot;
    texts = options.flatMap((option) => texts.map((text) => (at === 0 ? option : text + joint + option)));
  }
  return texts;
}
