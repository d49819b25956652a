import { Appeals } from './appeals.js';
import { Diaries } from './diary.js';
import { Learners } from './learners.js';
import { type Catalog, Library } from './library.js';
import { Mailboxes } from './mailboxes.js';
import type { Records } from './records.js';
import { Shelves } from './shelves.js';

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
