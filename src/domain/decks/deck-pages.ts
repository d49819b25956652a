import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import { charactersInDetails } from '../../words/card-details.js';
import { type Records, type Table, tableIn } from '../records.js';

/** A draft outlasts its import only after a crash, so this is also how many large decks a user can save at once. */
const MAX_DRAFTS = 4;

/** The pages of one large deck, under a random `key`. */
export interface Pages {
  key: string;
  count: number;
  entries: number;
  characters: number;
}

export function charactersIn(cards: readonly Card[]): number {
  let characters = 0;
  for (const card of cards) {
    characters += card.word.length + charactersInDetails(card);
    for (const answer of card.answers) characters += answer.length + 1;
  }
  return characters;
}

/**
 * The cards of large decks, in records that are quick to write and to read, and never change. A deck's pages are stored
 * one by one as a draft, which then becomes the deck in one small change.
 */
export class DeckPages {
  readonly #pages: Table<Card[]>;
  readonly #drafts: Table<Pages[]>;

  constructor(records: Records) {
    this.#pages = tableIn(records, 'card-page');
    this.#drafts = tableIn(records, 'deck-drafts');
  }

  /** Returns nothing once the deck has been replaced or deleted. */
  read({ key }: Pages, page: number): Card[] | undefined {
    return this.#pages.get(`${key}:${page}`);
  }

  addToDraft(user: string, key: string, page: number, cards: Card[]): void {
    const draft = page === 0 ? { entries: 0, characters: 0 } : this.takeDraft(user, key);
    const entries = draft.entries + cards.length;
    const characters = draft.characters + charactersIn(cards);
    const drafts = [{ key, count: page + 1, entries, characters }, ...this.#draftsOf(user)];
    for (const oldest of drafts.splice(MAX_DRAFTS)) this.delete(oldest);
    this.#pages.set(`${key}:${page}`, cards);
    this.#drafts.set(user, drafts);
  }

  /** The pages are no longer a draft, so the caller must keep or delete them. */
  takeDraft(user: string, key: string): Pages {
    const drafts = this.#draftsOf(user);
    const draft = drafts.find((each) => each.key === key);
    if (!draft) throw new QuizzleError('busy', 'too-many-imports', { most: MAX_DRAFTS });
    this.#drafts.set(user, drafts.length > 1 ? drafts.filter((each) => each !== draft) : undefined);
    return draft;
  }

  delete({ key, count }: Pages): void {
    for (let page = 0; page < count; page++) this.#pages.set(`${key}:${page}`, undefined);
  }

  deleteDrafts(user: string): void {
    for (const { key } of this.#draftsOf(user)) this.delete(this.takeDraft(user, key));
  }

  #draftsOf(user: string): Pages[] {
    return this.#drafts.get(user) ?? [];
  }
}
