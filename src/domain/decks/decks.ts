import { fold } from '../../base/text.js';
import { atOnce, NotReady, step, type Work } from '../../base/work.js';
import { WorkingSetCache } from '../../base/working-set-cache.js';
import { forwardOf, isReversed, reverseOf } from '../../protocol/deck-names.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal, Card } from '../../protocol/messages.js';
import { addTo, Deck, type DeckContent, lacksAnswers } from '../../words/deck.js';
import { reversed } from '../../words/reverse.js';
import { distinctWords, tidy } from '../../words/spelling.js';
import type { Appeals } from './appeals.js';
import { deckNameFor, isSameDeck, ownerOf, SERVER, unknownDeck } from './deck-ids.js';
import { fullNameOf, type OwnDeck, type StoredCards, type UserDecks } from './user-decks.js';

const CACHED_CARDS = { usualSize: 60_000, mostSize: 500_000 };

/** The server's decks by name, the default first. Each is put together when first opened. */
export type BuiltInDecks = ReadonlyMap<string, () => DeckContent>;

/** A user's deck on its way into the cache. All who wait for it share the work. */
interface Opening {
  pages: Card[][];
  building?: Work;
}

/** Finds and opens decks: the server's, a user's own, and those that they added. */
export class Decks {
  readonly #builtIn: BuiltInDecks;
  readonly #serverIds: Map<string, string>;
  readonly #userDecks: UserDecks;
  readonly #appeals: Appeals;
  readonly #opened = new WorkingSetCache<{ deck: Deck; stamp: string }>({
    ...CACHED_CARDS,
    sizeOf: ({ deck }) => deck.cards.length + 1,
  });
  /** The server's decks cannot be put together in slices, so users' decks must not push them out of the cache. */
  readonly #openedBuiltIn = new Map<string, { deck: Deck; stamp: string }>();
  /** By id and stamp. */
  readonly #opening = new Map<string, Opening>();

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

  /** Of all that the user may see, in both directions. */
  idsFor(user: string): string[] {
    const theirs = [...this.#userDecks.own(user), ...this.#userDecks.added(user)].map(({ id }) => id);
    return [...new Set([...this.serverIds, ...theirs].flatMap((id) => [id, this.reverseIdOf(id)]))];
  }

  /** The two directions of a built-in deck's file are decks with names of their own. */
  reverseIdOf(id: string): string {
    const twin = id.split('-').reverse().join('-');
    return twin !== id && this.#builtIn.has(twin) ? twin : reverseOf(id);
  }

  /** The id of a deck that this user, or a guest, may see. Without a name, the default deck's. */
  idOf(user: string | undefined, typed: string | undefined): string {
    if (typed === undefined) return this.#builtIn.keys().next().value as string;
    const name = tidy(typed);
    if (isReversed(name) && !isReversed(forwardOf(name)))
      return this.reverseIdOf(this.idOf(user, forwardOf(name) || undefined));
    const id = (user && this.#findUserDeck(user, name)?.id) ?? this.#serverIds.get(fold(name));
    if (!id) throw unknownDeck(name);
    return id;
  }

  /**
   * Checks no rights: whoever has a deck's id has been given it by `idOf`, or by a match. Throws `NotReady` for a user's
   * deck that is not in the cache.
   */
  open(id: string): Deck {
    const owner = ownerOf(id);
    const stored = forwardOf(id);
    const stamp = this.#userDecks.stampOf(stored) + this.#appeals.stampOf(owner);
    const opened = (owner === SERVER ? this.#openedBuiltIn : this.#opened).get(id);
    if (opened?.stamp === stamp) return opened.deck;
    const accepted = this.#appeals.accepted(owner).filter((appeal) => appeal.deck === id);
    const own = owner === SERVER ? undefined : this.#userDecks.find(stored);
    if (own) throw new NotReady(this.#load({ ...own, id }, stamp, this.#userDecks.cardsOf(stored), accepted));
    const forward = this.#builtIn.get(stored)?.();
    if (!forward) throw unknownDeck(this.fullNameOf(id));
    const content = isReversed(id) ? atOnce(reversed(forward)) : forward;
    const deck = new Deck({ ...content, cards: content.cards.map(amending(accepted)) });
    this.#openedBuiltIn.set(id, { deck, stamp });
    return deck;
  }

  openAt(id: string, level: number | undefined): Deck {
    const deck = this.open(id);
    if (level !== undefined && level > deck.levels)
      throw new QuizzleError('invalid-request', 'deck-has-no-levels', { deck: this.fullNameOf(id) });
    return deck;
  }

  /** What a deck is called now: `owner/name` if it is a user's. One that was deleted goes by its first name. */
  fullNameOf(id: string): string {
    if (ownerOf(id) === SERVER) return id;
    const own = this.#userDecks.find(forwardOf(id));
    if (!own) return deckNameFor(SERVER, id);
    return isReversed(id) ? reverseOf(fullNameOf(own)) : fullNameOf(own);
  }

  /** The name under which replies show a deck to this user or guest. */
  nameFor(viewer: string, id: string): string {
    return deckNameFor(viewer, this.fullNameOf(id));
  }

  exists(id: string): boolean {
    return this.#builtIn.has(forwardOf(id)) || this.#userDecks.find(forwardOf(id)) !== undefined;
  }

  #findUserDeck(user: string, name: string): OwnDeck | undefined {
    const wanted = name.includes('/') ? name : `${user}/${name}`;
    const fits = (deck: OwnDeck) => isSameDeck(fullNameOf(deck), wanted);
    return this.#userDecks.own(user).find(fits) ?? this.#userDecks.added(user).find(fits);
  }

  *#load(own: OwnDeck, stamp: string, stored: StoredCards, accepted: Appeal[]): Work {
    const key = own.id + stamp;
    const opening = this.#opening.get(key) ?? { pages: Array.isArray(stored) ? [stored] : [] };
    this.#opening.set(key, opening);
    try {
      while (!Array.isArray(stored) && opening.pages.length < stored.count) {
        const page = opening.pages.length;
        const cards = yield* step(() => this.#userDecks.pages.read(stored, page));
        if (!cards) return;
        opening.pages[page] = cards;
      }
      opening.building ??= this.#build(own, stamp, opening.pages, accepted);
      yield* opening.building;
    } finally {
      this.#opening.delete(key);
    }
  }

  *#build({ id, from, to }: OwnDeck, stamp: string, pages: Card[][], accepted: Appeal[]): Work {
    const amend = amending(accepted);
    const forward = { from, to, cards: pages.flat() };
    const content = isReversed(id) ? yield* reversed(forward) : forward;
    const cards: Card[] = [];
    for (const card of content.cards) {
      cards.push(amend(card));
      yield;
    }
    const deck = new Deck({ ...content, cards });
    yield* deck.prepare();
    this.#opened.set(id, { deck, stamp });
  }
}

/** Adds to a card the answers that were accepted on appeal. */
function amending(accepted: Appeal[]): (card: Card) => Card {
  const extra = new Map<string, string[]>();
  for (const { word, answer } of accepted) addTo(extra, word, answer);
  return (card) => {
    const more = extra.get(card.word);
    if (!more) return card;
    return {
      ...card,
      answers: distinctWords([...card.answers, ...more]),
      ...(lacksAnswers(card) && { isPartial: true }),
    };
  };
}
