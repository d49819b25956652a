import { LRUCache } from 'lru-cache';
import { excerpt } from '../../base/text.js';
import { MAX_CLASS_ASSIGNMENTS } from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import {
  type ClassData,
  type Classes,
  pupilIn,
  type SchoolClass,
  withMovedPupils,
} from '../classes/classes.js';
import { type Records, type Table, tableIn } from '../records.js';
import type { Assignment } from './assignment.js';
import type { LentDecks } from './lent-decks.js';
import { isBegun, isSitting } from './paper.js';
import { Papers } from './papers.js';

const CACHED_CARDS = 100_000;
const MAX_RULINGS = 2000;

/** An assignment's id, and perhaps its class's id or name. */
export type NamedAssignment = { assignment: string; class?: string };

/** A teacher's verdict for everyone who types this for the card at this place. */
type Ruling = [place: number, typed: string, isRight: boolean];

/** The classes' assignments, each with its own copy of its cards. They go with their class, and papers with their pupil. */
export class Assignments implements ClassData {
  readonly papers: Papers;
  readonly #classes: Classes;
  readonly #lentDecks: LentDecks;
  readonly #assignments: Table<Assignment>;
  readonly #idsByClass: Table<string[]>;
  readonly #cards: Table<Card[]>;
  readonly #rulings: Table<Ruling[]>;
  /** An assignment's cards are only ever added to and its id is never used again, so their number serves as a stamp. */
  readonly #cachedCards = new LRUCache<string, Card[]>({
    maxSize: CACHED_CARDS,
    sizeCalculation: ({ length }) => length,
  });

  constructor(records: Records, classes: Classes, lentDecks: LentDecks) {
    this.papers = new Papers(records);
    this.#classes = classes;
    this.#lentDecks = lentDecks;
    this.#assignments = tableIn(records, 'assignment');
    this.#idsByClass = tableIn(records, 'class-assignments');
    this.#cards = tableIn(records, 'assignment-cards');
    this.#rulings = tableIn(records, 'assignment-rulings');
    classes.addDependent(this);
  }

  /** A class's assignments, in the order in which they were set. */
  ofClass(classId: string): Assignment[] {
    return this.#assignments.getAll(this.#idsOf(classId)) as Assignment[];
  }

  /** Throws for anyone but a teacher of its class. To a stranger, an assignment looks like one that does not exist. */
  taughtBy(user: string, named: NamedAssignment): { assignment: Assignment; group: SchoolClass } {
    const assignment = this.#withMember(user, named.assignment);
    const group = this.#classes.taughtBy(user, named.class ?? assignment.classId);
    if (group.id !== assignment.classId) throw unknownAssignment(named.assignment);
    return { assignment, group };
  }

  /** Throws for anyone but a pupil of its class. */
  setFor(user: string, id: string): { assignment: Assignment; group: SchoolClass } {
    const assignment = this.#withMember(user, id);
    const group = this.#classes.find(assignment.classId) as SchoolClass;
    if (!pupilIn(group, user)) throw new QuizzleError('refused', 'pupils-only', { name: group.name });
    if (assignment.kind === 'live') throw unknownAssignment(id);
    return { assignment, group };
  }

  /** The tests that the user has begun and can still answer. */
  satBy(user: string, now: number): Assignment[] {
    const ids = this.papers.testsBegunBy(user);
    if (ids.length === 0) return [];
    return (this.#assignments.getAll(ids) as Assignment[]).filter((test) => {
      if (!isSitting(test, this.papers.of(test, user), now)) return false;
      const group = this.#classes.find(test.classId) as SchoolClass;
      return !group.archived && pupilIn(group, user) !== undefined;
    });
  }

  /** Finds any assignment, whoever is asking. */
  find(id: string): Assignment | undefined {
    return this.#assignments.get(id);
  }

  cardsOf({ id, words }: Assignment): Card[] {
    const cached = this.#cachedCards.get(id);
    const cards = cached?.length === words ? cached : (this.#cards.get(id) as Card[]);
    this.#cachedCards.set(id, cards);
    return cards;
  }

  placeOf(assignment: Assignment, word: string): number {
    const place = this.cardsOf(assignment).findIndex((card) => card.word === word);
    if (place < 0) throw new QuizzleError('unknown-word', 'word-not-assigned', { word: excerpt(word) });
    return place;
  }

  isFull(classId: string): boolean {
    return this.#idsOf(classId).length >= MAX_CLASS_ASSIGNMENTS;
  }

  checkHasRoom(classId: string): void {
    if (this.isFull(classId))
      throw new QuizzleError('quota-exceeded', 'too-many-assignments', { most: MAX_CLASS_ASSIGNMENTS });
  }

  add(assignment: Assignment, cards: Card[]): void {
    this.checkHasRoom(assignment.classId);
    this.#idsByClass.set(assignment.classId, [...this.#idsOf(assignment.classId), assignment.id]);
    this.extend(assignment, cards);
  }

  /** Stores an assignment with its `cards`, which must begin with those that it had. */
  extend(assignment: Assignment, cards: Card[]): void {
    this.#cards.set(assignment.id, cards);
    this.save(assignment);
  }

  save(assignment: Assignment): void {
    this.#assignments.set(assignment.id, assignment);
    this.#lentDecks.lend(assignment.classId, this.ofClass(assignment.classId));
  }

  delete(group: SchoolClass, id: string): void {
    const kept = this.#idsOf(group.id).filter((each) => each !== id);
    this.#idsByClass.set(group.id, kept.length > 0 ? kept : undefined);
    this.#deleteContent(group, id);
    this.#lentDecks.lend(group.id, this.ofClass(group.id));
  }

  /** Whether a teacher has ruled this answer right or wrong for everyone. */
  rulingOn({ id }: Assignment, place: number, typed: string | undefined): boolean | undefined {
    return this.#rulings.get(id)?.find((each) => each[0] === place && each[1] === typed)?.[2];
  }

  addRuling({ id }: Assignment, ruling: Ruling): void {
    const others = (this.#rulings.get(id) ?? []).filter(
      (each) => each[0] !== ruling[0] || each[1] !== ruling[1],
    );
    if (others.length >= MAX_RULINGS)
      throw new QuizzleError('quota-exceeded', 'too-many-rulings', { most: MAX_RULINGS });
    this.#rulings.set(id, [...others, ruling]);
  }

  hasWorkOf(group: SchoolClass, user: string): boolean {
    return this.papers.ofAssignments(this.ofClass(group.id), user).some(isBegun);
  }

  forgetPupil(group: SchoolClass, user: string): void {
    this.papers.delete(this.#idsOf(group.id), [user]);
  }

  forgetClassPart(group: SchoolClass): boolean {
    const last = this.#idsOf(group.id).at(-1);
    if (last) this.delete(group, last);
    return last !== undefined;
  }

  forgetClass(group: SchoolClass): void {
    for (const id of this.#idsOf(group.id)) this.#deleteContent(group, id);
    this.#idsByClass.set(group.id, undefined);
    this.#lentDecks.lend(group.id, []);
  }

  #deleteContent(group: SchoolClass, id: string): void {
    const names = withMovedPupils(group).pupils.map(({ name }) => name);
    this.papers.delete([id], names);
    for (const table of [this.#assignments, this.#cards, this.#rulings]) table.set(id, undefined);
  }

  #withMember(user: string, id: string): Assignment {
    const assignment = this.#assignments.get(id.trim());
    if (assignment && this.#classes.idsOf(user).includes(assignment.classId)) return assignment;
    throw unknownAssignment(id);
  }

  #idsOf(classId: string): string[] {
    return this.#idsByClass.get(classId) ?? [];
  }
}

function unknownAssignment(id: string): QuizzleError {
  return new QuizzleError('unknown-assignment', 'no-such-assignment', { id: excerpt(id) });
}
