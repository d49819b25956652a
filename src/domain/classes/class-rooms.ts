import { type Records, type Table, tableIn } from '../records.js';
import type { StoredRoom, StoredRooms } from '../results/stored-rooms.js';
import type { ClassData, Classes, SchoolClass } from './classes.js';

/** Finds the rooms that are open for a class, so that its pupils need no code. */
export class ClassRooms implements ClassData {
  /** A room that has ended stays in its class's list until the next one is opened. */
  readonly #codesByClass: Table<string[]>;
  readonly #rooms: StoredRooms;

  constructor(records: Records, classes: Classes, rooms: StoredRooms) {
    this.#codesByClass = tableIn(records, 'class-rooms');
    this.#rooms = rooms;
    classes.addDependent(this);
  }

  openFor(classIds: string[]): StoredRoom[] {
    const codes = this.#codesByClass.getAll(classIds).flatMap((each) => each ?? []);
    return this.#rooms
      .findAll(codes)
      .filter(({ phase, forClass }) => phase !== 'ended' && forClass && classIds.includes(forClass.id));
  }

  add(classId: string, code: string): void {
    this.#codesByClass.set(classId, [...this.openFor([classId]).map((room) => room.code), code]);
  }

  hasWorkOf(): boolean {
    return false;
  }

  forgetPupil(): void {}

  forgetClass({ id }: SchoolClass): void {
    if (this.#codesByClass.get(id)) this.#codesByClass.set(id, undefined);
  }
}
