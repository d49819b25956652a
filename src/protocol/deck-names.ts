// `NAME:reverse` is a deck the other way round, in a name and in an id. No deck's own name can hold a colon.

const SUFFIX = ':reverse';

export function isReversed(deck: string): boolean {
  return deck.endsWith(SUFFIX);
}

/** The deck as it was imported. */
export function forwardOf(deck: string): string {
  return isReversed(deck) ? deck.slice(0, -SUFFIX.length) : deck;
}

/** The same deck in the other direction. The empty name stands for the default deck. */
export function reverseOf(deck: string): string {
  return isReversed(deck) ? forwardOf(deck) : deck + SUFFIX;
}
