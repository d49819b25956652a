import { excerpt, fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { tidy } from '../../words/spelling.js';

// A deck's id is its name if it is the server's, and `owner/name` if it is a user's. A deck keeps its id when it is
// renamed. So that no id is used twice, one that is made after its owner has renamed or deleted a deck ends in `#number`.

/** Stands where an owner would for the server's decks. It can be no user's name. */
export const SERVER = '';

const DECK_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.()'-]{0,59}$/u;

export function ownerOf(id: string): string {
  return id.slice(0, Math.max(0, id.indexOf('/')));
}

/**
 * To its owner, a deck goes by its name alone. It takes a full name, `owner/name`. Given an id, it returns the name that
 * the deck had at first; `Decks.nameFor` knows the present one.
 */
export function deckNameFor(viewer: string, fullName: string): string {
  const owner = ownerOf(fullName);
  if (owner === SERVER) return fullName;
  const name = fullName.slice(owner.length + 1).replace(/#\d+/, '');
  return owner === viewer ? name : `${owner}/${name}`;
}

export function isSameDeck(id: string, other: string): boolean {
  return fold(id) === fold(other);
}

export function checkedDeckName(typed: string): string {
  const name = tidy(typed);
  if (DECK_NAME.test(name)) return name;
  throw new QuizzleError('invalid-request', 'bad-deck-name', { name: excerpt(typed) });
}

export function unknownDeck(name: string): QuizzleError {
  return new QuizzleError('unknown-deck', 'no-such-deck', { name: excerpt(name) });
}
