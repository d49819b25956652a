import { LRUCache } from 'lru-cache';
import { fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal, Card } from '../../protocol/messages.js';
import { addTo, Deck, type DeckContent, lacksAnswers } from '../../words/deck.js';
import { distinctWords, tidy } from '../../words/spelling.js';
import type { Appeals } from './appeals.js';
import { isSameDeck, ownerOf, SERVER, unknownDeck } from './deck-ids.js';
import type { OwnDeck, UserDecks } from './user-decks.js';

const CACHED_CARDS = 500_000;

/** The server's decks by name, the default first. Each is put together when first opened. */
export type BuiltInDecks = ReadonlyMap<string, () => DeckContent>;

/** Finds and opens decks: the server's, a user's own, and those that they added. */
export class Decks {
  readonly #builtIn: BuiltInDecks;
  readonly #serverIds: Map<string, string>;
  readonly #userDecks: UserDecks;
  readonly #appeals: Appeals;
  readonly #opened = new LRUCache<string, { deck: Deck; stamp: string }>({
    maxSize: CACHED_CARDS,
    sizeCalculation: ({ deck }) => deck.cards.length + 1,
  });

  constructor(builtIn: BuiltInDecks, userDecks: UserDecks, appeals: Appeals) {
    this.#builtIn = builtIn;
    this.#serverIds = new Map(Array.from(builtIn.keys(), (id) => [fold(id), id]));
    this.#userDecks = userDecks;
    this.#appeals = appeals;
  }

  get serverIds(): string[] {
    return [...this.#builtIn.keys()];
  }

  isServers(name: string): boolean {
    return this.#serverIds.has(fold(name));
  }

  idsFor(user: string): string[] {
    return [
      ...this.serverIds,
      ...[...this.#userDecks.own(user), ...this.#userDecks.added(user)].map(({ id }) => id),
    ];
  }

  /** The id of a deck that this user, or a guest, may see. Without a name, the default deck's. */
  idOf(user: string | undefined, typed: string | undefined): string {
    if (typed === undefined) return this.#builtIn.keys().next().value as string;
    const name = tidy(typed);
    const id = (user && this.#findUserDeck(user, name)?.id) ?? this.#serverIds.get(fold(name));
    if (!id) throw unknownDeck(name);
    return id;
  }

  /** Checks no rights: whoever has a deck's id has been given it by `idOf`, or by a match. */
  open(id: string): Deck {
    const owner = ownerOf(id);
    const stamp = this.#userDecks.stampOf(id) + this.#appeals.stampOf(owner);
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
      throw new QuizzleError('invalid-request', 'deck-has-no-levels', { deck: id });
    return deck;
  }

  exists(id: string): boolean {
    return this.#builtIn.has(id) || this.#userDecks.find(id) !== undefined;
  }

  #findUserDeck(user: string, name: string): OwnDeck | undefined {
    const wanted = name.includes('/') ? name : `${user}/${name}`;
    const fits = ({ id }: OwnDeck) => isSameDeck(id, wanted);
    return this.#userDecks.own(user).find(fits) ?? this.#userDecks.added(user).find(fits);
  }

  #contentOf(id: string): DeckContent {
    const own = ownerOf(id) === SERVER ? undefined : this.#userDecks.find(id);
    const content = own ? this.#userDecks.contentOf(own) : this.#builtIn.get(id)?.();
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
