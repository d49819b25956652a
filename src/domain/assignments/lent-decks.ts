import { forwardOf } from '../../protocol/deck-names.js';
import type { Classes } from '../classes/classes.js';
import { ownerOf, SERVER } from '../decks/deck-ids.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { type Assignment, showsAnswers } from './assignment.js';

/** A deck's id and its owner's key. The key goes with the account, so a later user of that name lends nothing by it. */
type Loan = [deck: string, key: string];

/** The users' decks that classes have by their assignments. */
export class LentDecks implements UserData {
  readonly #classes: Classes;
  readonly #byClass: Table<Loan[]>;
  readonly #keys: Table<string>;

  constructor(records: Records, classes: Classes) {
    this.#classes = classes;
    this.#byClass = tableIn(records, 'class-decks');
    this.#keys = tableIn(records, 'lender');
  }

  /** The ids of the decks that the user has through their classes. Some may have been deleted. */
  of(user: string): string[] {
    const classIds = this.#classes.idsOf(user);
    if (classIds.length === 0) return [];
    const loans = this.#byClass.getAll(classIds).flatMap((each) => each ?? []);
    const owners = [...new Set(loans.map(([deck]) => ownerOf(deck)))].filter((owner) => owner !== user);
    const keys = new Set(this.#keys.getAll(owners));
    return loans.flatMap(([deck, key]) => (keys.has(key) ? deck : []));
  }

  /** The key of the deck's owner, which is `newKey` if they had none. The server's decks need none. */
  keyFor(deck: string, newKey: string): string | undefined {
    const owner = ownerOf(deck);
    if (owner === SERVER) return undefined;
    if (!this.#keys.get(owner)) this.#keys.set(owner, newKey);
    return this.#keys.get(owner);
  }

  /** Lends a class the decks of these assignments and no others. That of a test waits for its release. */
  lend(classId: string, assignments: Assignment[]): void {
    const loans = new Map<string, string>();
    for (const { deck, loan } of assignments.filter(showsAnswers)) if (loan) loans.set(forwardOf(deck), loan);
    this.#byClass.set(classId, loans.size > 0 ? [...loans] : undefined);
  }

  forgetUser(user: string): void {
    if (this.#keys.get(user)) this.#keys.set(user, undefined);
  }
}
