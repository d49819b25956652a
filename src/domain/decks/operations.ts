import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { forwardOf } from '../../protocol/deck-names.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Card, DECK_PAGE, type DeckSummary, type Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { Deck } from '../../words/deck.js';
import type { Languages } from '../../words/languages.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Features } from '../features.js';
import type { Respelling } from './appeals.js';
import { checkedDeckName, deckNameFor, isSameDeck, ownerOf, SERVER } from './deck-ids.js';
import { charactersIn } from './deck-pages.js';
import { fullNameOf, type OwnDeck } from './user-decks.js';
import type { AcceptedAnswer } from './without-accepted.js';

/** Keeps a page of very long entries quick to send. */
const MAX_PAGE_CHARACTERS = 400_000;
/** Keeps the cards of one `lookUp` quick for the event loop to parse. */
const MAX_LOOKED_UP_CHARACTERS = 50_000;

/** A deck as somebody named it. A guest has no `user`. */
export interface DeckChoice {
  user?: string;
  deck?: string;
  level?: number;
}

export interface NewDeck {
  user: string;
  deck: string;
  replace: boolean;
}

export function deckOperations({ decks, userDecks, appeals }: Features, accounts: Accounts) {
  const summaryFor = (user: string, deck: OwnDeck): DeckSummary => ({
    deck: deckNameFor(user, fullNameOf(deck)),
    from: deck.from,
    to: deck.to,
    entries: deck.entries,
    code: ownerOf(deck.id) === user ? deck.code : undefined,
  });
  function* serverSummary(id: string): Work<DeckSummary> {
    const deck = yield* step(() => decks.open(id));
    yield* deck.prepare();
    return {
      deck: id,
      from: deck.from,
      to: deck.to,
      entries: listed(deck).length,
      levels: deck.levels || undefined,
    };
  }
  const owned = (user: string, id: string): OwnDeck => {
    const deck = ownerOf(id) === user ? userDecks.find(id) : undefined;
    if (deck) return deck;
    const owner = ownerOf(id);
    throw new QuizzleError('invalid-request', owner === SERVER ? 'deck-of-server' : 'deck-of-another', {
      deck: decks.fullNameOf(id),
      owner,
    });
  };
  const newDeckId = ({ user, deck, replace }: NewDeck): string => {
    const name = checkedDeckName(deck);
    const earlier = userDecks.own(user).find((each) => isSameDeck(fullNameOf(each), `${user}/${name}`));
    if (earlier && !replace)
      throw new QuizzleError('deck-exists', 'deck-name-in-use', { name: excerpt(name) });
    if (!earlier && decks.isServers(name))
      throw new QuizzleError('invalid-request', 'deck-name-of-server', { name: excerpt(name) });
    return earlier?.id ?? userDecks.newId(user, name);
  };

  return {
    *decks({ user }: DeckChoice): Work<DeckSummary[]> {
      const summaries: DeckSummary[] = [];
      for (const id of decks.serverIds) summaries.push(yield* serverSummary(id));
      if (!user) return summaries;
      const theirs = yield* step(() => [...userDecks.own(user), ...userDecks.added(user)]);
      return [...summaries, ...theirs.map((deck) => summaryFor(user, deck))];
    },

    deckNames: (viewer: string, ids: string[]) => ids.map((id) => decks.nameFor(viewer, id)),

    /** `closed` holds deck ids. */
    checkDeckOpen({ user, deck }: DeckChoice, closed: string[]): void {
      const id = decks.idOf(user, deck);
      if (closed.includes(id))
        throw new QuizzleError('busy', 'deck-closed', { deck: decks.nameFor(user ?? '', id) });
    },

    *deckPage({ user, deck, level }: DeckChoice, offset: number): Work<Encoded<Reply<'deck'>>> {
      const opened = yield* step(() => decks.openAt(decks.idOf(user, deck), level));
      yield* opened.prepare();
      const cards = listed(opened, level);
      const entries: string[] = [];
      let characters = 0;
      for (const card of cards.slice(offset, offset + DECK_PAGE)) {
        if (characters > MAX_PAGE_CHARACTERS) break;
        const entry = JSON.stringify(card);
        entries.push(entry);
        characters += entry.length;
        yield;
      }
      return new Encoded(`{"entries":[${entries.join(',')}],"total":${cards.length}}`);
    },

    /** Where the cards are long, it returns only those of the first words. */
    *lookUp({ user, deck: name }: DeckChoice, words: string[]): Work<Languages & { cards: (Card | null)[] }> {
      const deck = yield* step(() => decks.open(decks.idOf(user, name)));
      if (words.length > 0) yield* deck.prepareLookUp();
      const cards: (Card | null)[] = [];
      let characters = 0;
      for (const word of words) {
        if (characters > MAX_LOOKED_UP_CHARACTERS) break;
        const card = deck.lookUp(word) ?? null;
        cards.push(card);
        if (card) characters += charactersIn([card]);
        yield;
      }
      return { from: deck.from, to: deck.to, cards };
    },

    /** Refuses now a name that `saveDeck` would refuse after the upload. Returns it as it would be stored. */
    checkNewDeck: (deck: NewDeck) => decks.nameFor(deck.user, newDeckId(deck)),

    /** Stores one page of a large deck, in a draft that `saveDeck` or `deleteDraft` ends. */
    saveDeckPage(user: string, draft: string, page: number, cards: Card[]): void {
      userDecks.pages.addToDraft(accounts.known(user).user.name, draft, page, cards);
    },

    deleteDraft: (user: string, draft: string) =>
      userDecks.pages.delete(userDecks.pages.takeDraft(user, draft)),

    /** Takes a small deck's checked cards, or the key of a large one's draft. */
    saveDeck(
      deck: NewDeck & Languages,
      content: Card[] | string,
      respellings: Respelling[] = [],
    ): Reply<'importDeck'> {
      // The account may have been deleted during the import.
      accounts.known(deck.user);
      const id = newDeckId(deck);
      const cards = Array.isArray(content) ? content : userDecks.pages.takeDraft(deck.user, content);
      userDecks.save(id, deck, cards);
      appeals.respell(deck.user, respellings);
      return {
        deck: decks.nameFor(deck.user, id),
        entries: Array.isArray(cards) ? cards.length : cards.entries,
      };
    },

    /** The answers that were accepted on appeal for the deck that `saveDeck` would replace. */
    acceptedAnswers(deck: NewDeck): AcceptedAnswer[] {
      const id = newDeckId(deck);
      return appeals
        .accepted(deck.user)
        .flatMap(({ id: number, deck, word, answer }) => (deck === id ? { id: number, word, answer } : []));
    },

    /** Takes what `holdersOfStrayAnswers` found, and gives each appeal to the first holder that the stored deck lacks. */
    *respellings(deck: NewDeck, holders: [word: string, ids: number[]][]): Work<Respelling[]> {
      const stored = yield* step(() => decks.open(newDeckId(deck)));
      const words = new Map<number, string>();
      for (const [word, ids] of holders) {
        const id = ids.find((each) => !words.has(each));
        if (id !== undefined && stored.placeOf(word) === undefined) words.set(id, word);
        yield;
      }
      return Array.from(words, ([id, word]) => ({ id, word }));
    },

    renameDeck(user: string, name: string, newName: string): DeckSummary {
      const deck = owned(user, forwardOf(decks.idOf(user, name)));
      const wanted = checkedDeckName(newName);
      // A deck may change the capitals of its own name.
      newDeckId({ user, deck: wanted, replace: isSameDeck(fullNameOf(deck), `${user}/${wanted}`) });
      userDecks.rename(deck, wanted);
      return summaryFor(user, { ...deck, name: wanted });
    },

    /** Someone else's deck only leaves this user's list. */
    deleteDeck(user: string, name: string): void {
      const id = forwardOf(decks.idOf(user, name));
      if (ownerOf(id) !== user && ownerOf(id) !== SERVER) {
        userDecks.removeAdded(user, id);
        return;
      }
      userDecks.delete(owned(user, id));
      appeals.dropDeck(id);
    },

    /** A deck keeps the code that it has or had, unless it `renews` it. Without a `newCode`, it is no longer shared. */
    shareDeck(user: string, name: string, newCode: string | null, renews = false): Reply<'shareDeck'> {
      const deck = owned(user, forwardOf(decks.idOf(user, name)));
      // A deck's id holds its owner's name, and goes wherever the deck is played.
      if (accounts.known(user).user.pupil) throw new QuizzleError('refused', 'pupil-cannot-share');
      const code = newCode === null ? undefined : (!renews && (deck.code ?? deck.formerCode)) || newCode;
      if (code !== deck.code) userDecks.share(deck, code);
      return { deck: decks.nameFor(user, deck.id), code };
    },

    addDeck: (user: string, code: string) => summaryFor(user, userDecks.add(user, code)),
  };
}

/** A built-in deck shows only what it asks; an imported one, all that its owner gave. */
function listed(deck: Deck, level?: number): Card[] {
  return deck.levels > 0 ? deck.questions(level) : deck.cards;
}
