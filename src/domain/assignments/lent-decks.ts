import { forwardOf } from '../../protocol/deck-names.js';
import type { Classes } from '../classes/classes.js';
import { ownerOf, SERVER } from '../decks/deck-ids.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { type Assignment, showsAnswers } from './assignment.js';

/** A deck's id and a random key, which goes with the deck. A later deck of the same id is thus not lent by mistake. */
type Loan = [deck: string, key: string];

/** The users' decks that classes have by their assignments. */
export class LentDecks implements UserData {
  readonly #classes: Classes;
  readonly #byClass: Table<Loan[]>;
  readonly #byOwner: Table<Loan[]>;

  constructor(records: Records, classes: Classes) {
    this.#classes = classes;
    this.#byClass = tableIn(records, 'class-decks');
    this.#byOwner = tableIn(records, 'deck-loans');
  }

  /** The ids of the decks that the user has through their classes. */
  of(user: string): string[] {
    const classIds = this.#classes.idsOf(user);
    if (classIds.length === 0) return [];
    const loans = this.#byClass.getAll(classIds).flatMap((each) => each ?? []);
    const owners = [...new Set(loans.map(([deck]) => ownerOf(deck)))].filter((owner) => owner !== user);
    const keys = new Set(this.#byOwner.getAll(owners).flatMap((each = []) => each.map(([, key]) => key)));
    return loans.flatMap(([deck, key]) => (keys.has(key) ? deck : []));
  }

  /** The deck's key, which is `newKey` if it had none. The server's decks need none. */
  keyFor(id: string, newKey: string): string | undefined {
    const [deck, owner] = [forwardOf(id), ownerOf(id)];
    if (owner === SERVER) return undefined;
    const loans = this.#byOwner.get(owner) ?? [];
    const key = loans.find(([each]) => each === deck)?.[1];
    if (!key) this.#byOwner.set(owner, [...loans, [deck, newKey]]);
    return key ?? newKey;
  }

  /** Lends a class the decks of these assignments and no others. That of a test waits for its release. */
  lend(classId: string, assignments: Assignment[]): void {
    const loans = new Map<string, Loan>();
    for (const { deck, loan } of assignments.filter(showsAnswers))
      if (loan) loans.set(loan, [forwardOf(deck), loan]);
    this.#byClass.set(classId, loans.size > 0 ? [...loans.values()] : undefined);
  }

  dropDeck(id: string): void {
    const loans = this.#byOwner.get(ownerOf(id));
    const kept = loans?.filter(([deck]) => deck !== id);
    if (loans) this.#byOwner.set(ownerOf(id), kept);
  }

  forgetUser(user: string): void {
    if (this.#byOwner.get(user)) this.#byOwner.set(user, undefined);
  }
}
