import { LRUCache } from 'lru-cache';
import { fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal, Card } from '../../protocol/messages.js';
import { addTo, Deck, type DeckContent, lacksAnswers } from '../../words/deck.js';
import { distinctWords, tidy } from '../../words/spelling.js';
import type { Appeals } from './appeals.js';
import { isSameDeck, ownerOf, SERVER, unknownDeck } from './deck-ids.js';
import type { OwnDeck, Shelves } from './user-decks.js';

const CACHED_CARDS = 500_000;

/** The server's decks by name, the default first. Each is put together when first opened. */
export type Catalog = ReadonlyMap<string, () => DeckContent>;

/** Finds and opens decks: the server's, a user's own, and those that they added. */
export class Library {
  readonly #catalog: Catalog;
  readonly #serverIds: Map<string, string>;
  readonly #shelves: Shelves;
  readonly #appeals: Appeals;
  readonly #opened = new LRUCache<string, { deck: Deck; stamp: string }>({
    maxSize: CACHED_CARDS,
    sizeCalculation: ({ deck }) => deck.cards.length + 1,
  });

  constructor(catalog: Catalog, shelves: Shelves, appeals: Appeals) {
    this.#catalog = catalog;
    this.#serverIds = new Map(Array.from(catalog.keys(), (id) => [fold(id), id]));
    this.#shelves = shelves;
    this.#appeals = appeals;
  }

  get serverIds(): string[] {
    return [...this.#catalog.keys()];
  }

  isServers(name: string): boolean {
    return this.#serverIds.has(fold(name));
  }

  idsFor(user: string): string[] {
    return [
      ...this.serverIds,
      ...[...this.#shelves.own(user), ...this.#shelves.added(user)].map(({ id }) => id),
    ];
  }

  /** The id of a deck that this user, or a guest, may see. Without a name, the default deck's. */
  idOf(user: string | undefined, typed: string | undefined): string {
    if (typed === undefined) return this.#catalog.keys().next().value as string;
    const name = tidy(typed);
    const id = (user && this.#onShelf(user, name)?.id) ?? this.#serverIds.get(fold(name));
    if (!id) throw unknownDeck(name);
    return id;
  }

  /** By id, for whoever holds one. */
  open(id: string): Deck {
    const owner = ownerOf(id);
    const stamp = this.#shelves.stampOf(id) + this.#appeals.stampOf(owner);
    const opened = this.#opened.get(id);
    if (opened?.stamp === stamp) return opened.deck;
    const accepted = this.#appeals.accepted(owner).filter((appeal) => appeal.deck === id);
    const deck = new Deck(withAnswers(this.#contentOf(id), accepted));
    this.#opened.set(id, { deck, stamp });
    return deck;
  }

  openAt(id: string, level: number | undefined): Deck {
    const deck = this.open(id);
    if (level !== undefined && level > deck.levels)
      throw new QuizzleError('invalid-request', `${id} has no levels.`);
    return deck;
  }

  exists(id: string): boolean {
    return this.#catalog.has(id) || this.#shelves.find(id) !== undefined;
  }

  changed(id: string): void {
    this.#opened.delete(id);
  }

  dropCache(): void {
    this.#opened.clear();
  }

  #onShelf(user: string, name: string): OwnDeck | undefined {
    const wanted = name.includes('/') ? name : `${user}/${name}`;
    const fits = ({ id }: OwnDeck) => isSameDeck(id, wanted);
    return this.#shelves.own(user).find(fits) ?? this.#shelves.added(user).find(fits);
  }

  #contentOf(id: string): DeckContent {
    const own = ownerOf(id) === SERVER ? undefined : this.#shelves.find(id);
    const content = own ? this.#shelves.contentOf(own) : this.#catalog.get(id)?.();
    if (!content) throw unknownDeck(id);
    return content;
  }
}

function withAnswers(content: DeckContent, accepted: Appeal[]): DeckContent {
  if (accepted.length === 0) return content;
  const extra = new Map<string, string[]>();
  for (const { word, answer } of accepted) addTo(extra, word, answer);
  const amend = (card: Card): Card => {
    const more = extra.get(card.word);
    if (!more) return card;
    return {
      ...card,
      answers: distinctWords([...card.answers, ...more]),
      ...(lacksAnswers(card) && { isPartial: true }),
    };
  };
  return { ...content, cards: content.cards.map(amend) };
}
