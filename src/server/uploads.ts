import { LRUCache } from 'lru-cache';
import type { Clock } from '../base/clock.js';
import { excerpt } from '../base/text.js';
import type { Work } from '../base/work.js';
import { charactersIn } from '../domain/decks/deck-pages.js';
import type { Player } from '../play/player.js';
import { QuizzleError } from '../protocol/errors.js';
import { type Card, MAX_CARDS, MAX_DECK_BYTES } from '../protocol/messages.js';
import { CardSet } from '../words/cards.js';
import type { Languages } from '../words/languages.js';

const MAX_PER_USER = 4;
const MAX_CHARACTERS_IN_ALL = 20 * MAX_DECK_BYTES;
const EXPIRES_AFTER_MS = 5 * 60_000;
const PAGE = { cards: 1000, characters: 50_000 };

/** A deck that arrives in several requests. */
export class Upload {
  /** How many entries have arrived, and their length, before repeated words are merged. */
  entries = 0;
  characters = 0;
  readonly #cards: CardSet;

  constructor(
    readonly deck: string,
    languages: Languages,
  ) {
    this.#cards = new CardSet(languages);
  }

  *add(entries: Card[]): Work {
    this.characters += charactersIn(entries);
    if (this.entries + entries.length > MAX_CARDS || this.characters > MAX_DECK_BYTES)
      throw new QuizzleError('too-large', 'deck-too-large', {
        entries: MAX_CARDS,
        characters: MAX_DECK_BYTES,
      });
    for (const entry of entries) {
      this.entries++;
      const fault = this.#cards.add(entry);
      if (fault) throw new QuizzleError('invalid-request', 'bad-entry', { number: this.entries, fault });
      yield;
    }
  }

  /** The finished deck, in runs of cards that are each quick to store and to read. */
  *pages(): Work<Card[][]> {
    const pages: Card[][] = [];
    let page: Card[] = [];
    let characters = 0;
    for (const card of this.#cards.cards) {
      if (card.answers.length === 0)
        throw new QuizzleError('invalid-request', 'word-untranslated', { word: excerpt(card.word) });
      if (page.length === PAGE.cards || characters > PAGE.characters) {
        pages.push(page);
        [page, characters] = [[], 0];
        yield;
      }
      page.push(card);
      characters += charactersIn([card]);
    }
    if (page.length === 0) throw new QuizzleError('invalid-request', 'deck-empty');
    return [...pages, page];
  }
}

/** The uploads that wait for their next request, one for each login. Past a limit, the one that has waited longest goes. */
export class Uploads {
  readonly #waiting: LRUCache<Player, Upload>;

  constructor(clock: Clock) {
    this.#waiting = new LRUCache({
      maxSize: MAX_CHARACTERS_IN_ALL,
      // A card takes about as much memory as 200 characters.
      sizeCalculation: ({ characters, entries }) => characters + 200 * (entries + 100),
      ttl: EXPIRES_AFTER_MS,
      ttlAutopurge: true,
      ttlResolution: 0,
      perf: clock,
    });
  }

  /** Removes and returns the upload that has reached `offset`. At 0 a new one starts. */
  take(player: Player, deck: string, offset: number, { from, to }: Languages): Upload {
    const upload = offset === 0 ? new Upload(deck, { from, to }) : this.#waiting.get(player);
    this.#waiting.delete(player);
    if (upload?.entries !== offset || upload.deck !== deck)
      throw new QuizzleError('invalid-request', 'upload-out-of-step', { offset });
    return upload;
  }

  keep(player: Player, upload: Upload): void {
    this.#waiting.set(player, upload);
    const latestFirst = [...this.#waiting.keys()].filter(({ name }) => name === player.name);
    for (const other of latestFirst.slice(MAX_PER_USER)) this.#waiting.delete(other);
  }
}
