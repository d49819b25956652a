import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import type { DeckContent } from '../../words/deck.js';
import type { Languages } from '../../words/languages.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { isSameDeck, ownerOf } from './deck-ids.js';

export const QUOTA = { decks: 200, entries: 200_000, characters: 20_000_000 };

export interface OwnDeck extends Languages {
  id: string;
  entries: number;
  characters: number;
  code?: string;
}

interface DeckList {
  own: OwnDeck[];
  /** Codes, not ids: a deck that is no longer shared, or is deleted, drops out by itself. */
  added: string[];
}

const EMPTY: DeckList = { own: [], added: [] };

export function charactersIn(cards: readonly Card[]): number {
  let characters = 0;
  for (const { word, answers } of cards) {
    characters += word.length;
    for (const answer of answers) characters += answer.length + 1;
  }
  return characters;
}

/** The decks that users imported, and who may see them. */
export class UserDecks implements UserData {
  readonly #lists: Table<DeckList>;
  readonly #cards: Table<Card[]>;
  /** A deck's id by its code. */
  readonly #shared: Table<string>;

  constructor(records: Records) {
    this.#lists = tableIn(records, 'shelf');
    this.#cards = tableIn(records, 'cards');
    this.#shared = tableIn(records, 'shared');
  }

  own(user: string): OwnDeck[] {
    return this.#of(user).own;
  }

  added(user: string): OwnDeck[] {
    return this.#of(user).added.flatMap((code) => this.#withCode(code) ?? []);
  }

  find(id: string): OwnDeck | undefined {
    return this.own(ownerOf(id)).find((deck) => deck.id === id);
  }

  contentOf({ id, from, to }: OwnDeck): DeckContent {
    return { from, to, cards: this.#cards.get(id) ?? [] };
  }

  stampOf(id: string): string {
    return this.#cards.stampOf(id);
  }

  /** Adds the deck, or replaces the one with its id. */
  save(id: string, { from, to, cards }: DeckContent): void {
    const earlier = this.find(id);
    const deck = {
      id,
      from,
      to,
      entries: cards.length,
      characters: charactersIn(cards),
      code: earlier?.code,
    };
    const own = [...this.own(ownerOf(id)).filter((each) => each.id !== id), deck];
    const total = (field: 'entries' | 'characters') => own.reduce((sum, each) => sum + each[field], 0);
    checkQuota(own.length, QUOTA.decks, 'decks');
    checkQuota(total('entries'), QUOTA.entries, 'entries');
    checkQuota(total('characters'), QUOTA.characters, 'characters');
    this.#cards.set(id, cards);
    this.#update(ownerOf(id), { own });
  }

  delete({ id, code }: OwnDeck): void {
    this.#cards.set(id, undefined);
    if (code) this.#shared.set(code, undefined);
    this.#update(ownerOf(id), { own: this.own(ownerOf(id)).filter((each) => each.id !== id) });
  }

  /** Without a `code`, the deck is no longer shared. */
  share(deck: OwnDeck, code: string | undefined): void {
    if (deck.code) this.#shared.set(deck.code, undefined);
    if (code) this.#shared.set(code, deck.id);
    const owner = ownerOf(deck.id);
    this.#update(owner, {
      own: this.own(owner).map((each) => (each.id === deck.id ? { ...each, code } : each)),
    });
  }

  add(user: string, code: string): OwnDeck {
    const deck = this.#withCode(code);
    if (!deck?.code) throw new QuizzleError('unknown-deck', 'unknown-deck-code', { code: excerpt(code) });
    if (ownerOf(deck.id) === user) return deck;
    const added = [...this.#codesWithout(user, deck.id), deck.code];
    checkQuota(added.length, QUOTA.decks, 'addedDecks');
    const entries = added.reduce((sum, each) => sum + (this.#withCode(each)?.entries ?? 0), 0);
    checkQuota(entries, QUOTA.entries, 'addedEntries');
    this.#update(user, { added });
    return deck;
  }

  removeAdded(user: string, id: string): void {
    this.#update(user, { added: this.#codesWithout(user, id) });
  }

  forgetUser(user: string): void {
    if (!this.#lists.get(user)) return;
    for (const deck of this.own(user)) this.delete(deck);
    this.#lists.set(user, undefined);
  }

  #codesWithout(user: string, id: string): string[] {
    return this.added(user).flatMap((deck) => (isSameDeck(deck.id, id) ? [] : (deck.code ?? [])));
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

function checkQuota(wanted: number, limit: number, what: string): void {
  if (wanted > limit) throw new QuizzleError('quota-exceeded', 'deck-quota', { wanted, limit, what });
}
