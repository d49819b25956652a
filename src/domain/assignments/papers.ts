import { type Records, type Table, tableIn } from '../records.js';
import type { Assignment } from './assignment.js';
import { blankPaper, type Paper } from './paper.js';

/** The pupils' papers. Each is a record of its own, so that an answer writes nothing that another pupil's does. */
export class Papers {
  readonly #papers: Table<Paper>;
  /** By user, the ids of the tests that they may be sitting. Anyone else's closed decks cost one missing record. */
  readonly #begun: Table<string[]>;

  constructor(records: Records) {
    this.#papers = tableIn(records, 'paper');
    this.#begun = tableIn(records, 'tests-begun');
  }

  of(assignment: Assignment, user: string): Paper {
    return this.#papers.get(keyOf(assignment, user)) ?? blankPaper(assignment);
  }

  ofPupils(assignment: Assignment, pupils: readonly { name: string }[]): Paper[] {
    const blank = blankPaper(assignment);
    return this.#papers
      .getAll(pupils.map(({ name }) => keyOf(assignment, name)))
      .map((each) => each ?? blank);
  }

  ofAssignments(assignments: Assignment[], user: string): Paper[] {
    return this.#papers
      .getAll(assignments.map((each) => keyOf(each, user)))
      .map((paper, at) => paper ?? blankPaper(assignments[at] as Assignment));
  }

  save(assignment: Assignment, user: string, paper: Paper): void {
    this.#papers.set(keyOf(assignment, user), paper);
  }

  /** Deletes those that exist of these users' papers for these assignments. */
  delete(assignmentIds: string[], users: string[]): void {
    const keys = assignmentIds.flatMap((id) => users.map((user) => keyOf({ id }, user)));
    const [papers, begun] = [this.#papers.getAll(keys), this.#begun.getAll(users)];
    for (const [at, key] of keys.entries()) if (papers[at]) this.#papers.set(key, undefined);
    for (const [at, user] of users.entries()) if (begun[at]) this.noteOver(user, assignmentIds);
  }

  testsBegunBy(user: string): string[] {
    return this.#begun.get(user) ?? [];
  }

  noteBegun(user: string, id: string): void {
    const begun = this.testsBegunBy(user);
    if (!begun.includes(id)) this.#begun.set(user, [...begun, id]);
  }

  noteOver(user: string, ids: string[]): void {
    const begun = this.testsBegunBy(user);
    const kept = begun.filter((id) => !ids.includes(id));
    if (kept.length < begun.length) this.#begun.set(user, kept.length > 0 ? kept : undefined);
  }
}

function keyOf({ id }: Pick<Assignment, 'id'>, user: string): string {
  return `${id}:${user}`;
}
