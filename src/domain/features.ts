import { Mailboxes } from './challenges/inbox.js';
import { Appeals } from './decks/appeals.js';
import { type Catalog, Library } from './decks/decks.js';
import { Shelves } from './decks/user-decks.js';
import { Diaries } from './learning/answer-log.js';
import { Learners } from './learning/review-schedules.js';
import type { Records } from './records.js';

/** All that is kept about words and learning, on one set of records. */
export class Study {
  readonly shelves: Shelves;
  readonly appeals: Appeals;
  readonly library: Library;
  readonly diaries: Diaries;
  readonly learners: Learners;
  readonly mail: Mailboxes;

  constructor(records: Records, catalog: Catalog) {
    this.shelves = new Shelves(records);
    this.appeals = new Appeals(records);
    this.library = new Library(catalog, this.shelves, this.appeals);
    this.diaries = new Diaries(records);
    this.learners = new Learners(records, this.diaries);
    this.mail = new Mailboxes(records);
  }

  /** Removes all that a user left behind. */
  forget(user: string): void {
    for (const { id } of this.shelves.own(user)) this.library.changed(id);
    for (const part of [this.shelves, this.appeals, this.learners, this.mail]) part.forget(user);
  }

  /** For when changes to the records were undone. */
  dropCaches(): void {
    this.library.dropCache();
    this.learners.dropCache();
  }
}
