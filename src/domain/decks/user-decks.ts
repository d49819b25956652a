import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import type { Languages } from '../../words/languages.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { deckNameFor, isSameDeck, ownerOf, SERVER } from './deck-ids.js';
import { charactersIn, DeckPages, type Pages } from './deck-pages.js';

const QUOTA = { decks: 200, entries: 200_000, characters: 20_000_000 };

export interface OwnDeck extends Languages {
  id: string;
  /** Set once it has been renamed. */
  name?: string;
  entries: number;
  characters: number;
  code?: string;
  /** The code that it had when it was last shared. */
  formerCode?: string;
}

/** `owner/name`, as the deck is called now. */
export function fullNameOf({ id, name }: OwnDeck): string {
  return name === undefined ? deckNameFor(SERVER, id) : `${ownerOf(id)}/${name}`;
}

interface DeckList {
  own: OwnDeck[];
  /** Codes, not ids: a deck that is no longer shared, or is deleted, drops out by itself. */
  added: string[];
  /** How often the user has given up a name, by renaming or deleting a deck. */
  namesFreed?: number;
}

const EMPTY: DeckList = { own: [], added: [] };

/** A small deck's cards, or where a large one's are. */
export type StoredCards = Card[] | Pages;

/** The decks that users imported, and who may see them. */
export class UserDecks implements UserData {
  readonly pages: DeckPages;
  readonly #lists: Table<DeckList>;
  readonly #cards: Table<StoredCards>;
  /** A deck's id by its code. */
  readonly #shared: Table<string>;
  readonly #lentTo: (user: string) => string[];

  /** `lentTo` gives the ids of the decks that a user has through their classes. */
  constructor(records: Records, lentTo: (user: string) => string[]) {
    this.#lentTo = lentTo;
    this.pages = new DeckPages(records);
    this.#lists = tableIn(records, 'shelf');
    this.#cards = tableIn(records, 'cards');
    this.#shared = tableIn(records, 'shared');
  }

  own(user: string): OwnDeck[] {
    return this.#of(user).own;
  }

  /** Other users' decks: those that this one added by a code, and those of their classes. */
  added(user: string): OwnDeck[] {
    return this.#findAll([...new Set([...this.#addedIds(user), ...this.#lentTo(user)])]);
  }

  #addedIds(user: string): string[] {
    return this.#shared.getAll(this.#of(user).added).filter((id) => id !== undefined);
  }

  #findAll(ids: string[]): OwnDeck[] {
    // Each owner's list is read once, however many of their decks were added.
    const owners = [...new Set(ids.map(ownerOf))];
    const lists = new Map(this.#lists.getAll(owners).map((list, at) => [owners[at], list]));
    return ids.flatMap((id) => lists.get(ownerOf(id))?.own.find((deck) => deck.id === id) ?? []);
  }

  find(id: string): OwnDeck | undefined {
    return this.own(ownerOf(id)).find((deck) => deck.id === id);
  }

  cardsOf(id: string): StoredCards {
    return this.#cards.get(id) ?? [];
  }

  stampOf(id: string): string {
    return this.#cards.stampOf(id);
  }

  /** An id that none of the user's decks has, or has had. Takes a name that none of them has now. */
  newId(user: string, name: string): string {
    const { namesFreed } = this.#of(user);
    return namesFreed ? `${user}/${name}#${namesFreed}` : `${user}/${name}`;
  }

  rename(deck: OwnDeck, name: string): void {
    this.#change(deck, { name });
    this.#countFreedName(ownerOf(deck.id));
  }

  /** Adds the deck, or replaces the one with its id. */
  save(id: string, { from, to }: Languages, cards: StoredCards): void {
    const { entries, characters } = Array.isArray(cards)
      ? { entries: cards.length, characters: charactersIn(cards) }
      : cards;
    const deck = { ...this.find(id), id, from, to, entries, characters };
    const own = [...this.own(ownerOf(id)).filter((each) => each.id !== id), deck];
    const total = (field: 'entries' | 'characters') => own.reduce((sum, each) => sum + each[field], 0);
    checkQuota(own.length, QUOTA.decks, 'decks');
    checkQuota(total('entries'), QUOTA.entries, 'entries');
    checkQuota(total('characters'), QUOTA.characters, 'characters');
    this.#setCards(id, cards);
    this.#update(ownerOf(id), { own });
  }

  delete(deck: OwnDeck): void {
    const owner = ownerOf(deck.id);
    this.#deleteContent(deck);
    this.#update(owner, { own: this.own(owner).filter(({ id }) => id !== deck.id) });
    this.#countFreedName(owner);
  }

  /** Without a `code`, the deck is no longer shared. */
  share(deck: OwnDeck, code: string | undefined): void {
    if (deck.code) this.#shared.set(deck.code, undefined);
    if (code) this.#shared.set(code, deck.id);
    this.#change(deck, { code, formerCode: code ? undefined : deck.code });
  }

  add(user: string, code: string): OwnDeck {
    const deck = this.#withCode(code);
    if (!deck?.code) throw new QuizzleError('unknown-deck', 'unknown-deck-code', { code: excerpt(code) });
    if (ownerOf(deck.id) === user) return deck;
    const decks = [...this.#addedWithout(user, deck.id), deck];
    checkQuota(decks.length, QUOTA.decks, 'addedDecks');
    const entries = decks.reduce((sum, each) => sum + each.entries, 0);
    checkQuota(entries, QUOTA.entries, 'addedEntries');
    this.#update(user, { added: codesOf(decks) });
    return deck;
  }

  removeAdded(user: string, id: string): void {
    if (this.#lentTo(user).includes(id))
      throw new QuizzleError('refused', 'deck-of-class', { deck: fullNameOf(this.find(id) as OwnDeck) });
    this.#update(user, { added: codesOf(this.#addedWithout(user, id)) });
  }

  forgetPart(user: string): boolean {
    const [first, second] = this.own(user);
    if (first && second) this.delete(first);
    return second !== undefined;
  }

  forgetUser(user: string): void {
    this.pages.deleteDrafts(user);
    if (!this.#lists.get(user)) return;
    for (const deck of this.own(user)) this.#deleteContent(deck);
    this.#lists.set(user, undefined);
  }

  #change({ id }: OwnDeck, fields: Partial<OwnDeck>): void {
    const owner = ownerOf(id);
    this.#update(owner, {
      own: this.own(owner).map((each) => (each.id === id ? { ...each, ...fields } : each)),
    });
  }

  #countFreedName(user: string): void {
    this.#update(user, { namesFreed: (this.#of(user).namesFreed ?? 0) + 1 });
  }

  #deleteContent({ id, code }: OwnDeck): void {
    this.#setCards(id, undefined);
    if (code) this.#shared.set(code, undefined);
  }

  #setCards(id: string, cards: StoredCards | undefined): void {
    const earlier = this.cardsOf(id);
    if (!Array.isArray(earlier)) this.pages.delete(earlier);
    this.#cards.set(id, cards);
  }

  #addedWithout(user: string, id: string): OwnDeck[] {
    return this.#findAll(this.#addedIds(user)).filter((deck) => !isSameDeck(deck.id, id));
  }

  #withCode(code: string): OwnDeck | undefined {
    const id = this.#shared.get(code);
    return id === undefined ? undefined : this.find(id);
  }

  #of(user: string): DeckList {
    return this.#lists.get(user) ?? EMPTY;
  }

  #update(user: string, fields: Partial<DeckList>): void {
    this.#lists.set(user, { ...this.#of(user), ...fields });
  }
}

function codesOf(decks: OwnDeck[]): string[] {
  return decks.flatMap(({ code }) => code ?? []);
}

function checkQuota(wanted: number, limit: number, what: string): void {
  if (wanted > limit) throw new QuizzleError('quota-exceeded', 'deck-quota', { wanted, limit, what });
}
