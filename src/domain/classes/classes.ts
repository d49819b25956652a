import { LRUCache } from 'lru-cache';
import { excerpt, fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

const CACHED_CLASSES = 500;

export interface Pupil {
  /** The account's name, as it was registered. Classmates see this one. */
  readonly name: string;
  /** For the class's teachers alone. */
  readonly realName: string;
  /** The teacher who may reset the password. Absent for someone who joined with an account that they had. */
  readonly madeBy?: string;
  /** When they last came into the class. */
  readonly joinedAt?: number;
  /** Set for the class's `movedPupils`. */
  readonly moved?: true;
}

export interface SchoolClass {
  /** It never changes, and is the same in any case of letters. */
  readonly id: string;
  readonly name: string;
  /** The first one owns the class. */
  readonly teachers: readonly string[];
  /** Those who were asked to teach it too. They are no members until they accept. */
  readonly invited?: readonly string[];
  readonly pupils: readonly Pupil[];
  /** Those who were moved to another class, and whose work stays in this one. They are no longer its members. */
  readonly movedPupils?: readonly Pupil[];
  /** An archived class can be read, but takes no new pupils or work. */
  readonly archived: boolean;
  readonly weeklyTable: boolean;
  /** What people with an account join by. Absent while joining is off. */
  readonly code?: string;
  /** Hashes of the users who have left, and so cannot join by this code again. */
  readonly formerPupils?: readonly string[];
}

/** A feature that keeps records about classes. It is called in the transaction that makes the change. */
export interface ClassData {
  hasWorkOf(group: SchoolClass, user: string): boolean;
  /** The pupil was removed or deleted, has left, or was moved with no work to leave behind. */
  forgetPupil(group: SchoolClass, user: string): void;
  forgetClass(group: SchoolClass): void;
  /** Removes a part if there is too much for one quick `forgetClass`, and returns whether it did. */
  forgetClassPart?(group: SchoolClass): boolean;
}

export function teaches({ teachers }: SchoolClass, user: string): boolean {
  return teachers.some((name) => fold(name) === fold(user));
}

export function pupilIn({ pupils }: SchoolClass, user: string): Pupil | undefined {
  const key = fold(user);
  return pupils.find(({ name }) => name === user) ?? pupils.find(({ name }) => fold(name) === key);
}

export function checkNotArchived({ archived, name }: SchoolClass): void {
  if (archived) throw new QuizzleError('refused', 'class-archived', { name });
}

export function membersOf(group: SchoolClass | undefined): string[] {
  return group ? [...group.teachers, ...group.pupils.map(({ name }) => name)] : [];
}

/** The one class that was `found` for the name that was `typed`. Throws if there are none, or several. */
export function onlyClass(found: SchoolClass[], typed: string): SchoolClass {
  const name = excerpt(typed);
  if (!found[0]) throw new QuizzleError('unknown-class', 'no-such-class', { name });
  if (found.length === 1) return found[0];
  const ids = found.map(({ id }) => id).join(', ');
  throw new QuizzleError('invalid-request', 'class-name-ambiguous', { name, ids });
}

/** The class with everyone whose work it keeps among its `pupils`. */
export function withMovedPupils(group: SchoolClass): SchoolClass {
  return { ...group, pupils: [...group.pupils, ...(group.movedPupils ?? [])], movedPupils: undefined };
}

/** The classes, each user's list of them, and the codes by which they are joined. */
export class Classes implements UserData {
  readonly #classes: Table<SchoolClass>;
  readonly #idsByUser: Table<string[]>;
  readonly #idsByMovedPupil: Table<string[]>;
  readonly #idsByInvited: Table<string[]>;
  readonly #idsByCode: Table<string>;
  readonly #dependents: ClassData[] = [];
  /** Each answer to an assignment checks its class, whose record can be far larger than the answer's own. */
  readonly #cached = new LRUCache<string, { stamp: string; group?: SchoolClass }>({ max: CACHED_CLASSES });

  constructor(records: Records) {
    this.#classes = tableIn(records, 'class');
    this.#idsByUser = tableIn(records, 'classes-of');
    this.#idsByMovedPupil = tableIn(records, 'classes-moved-from');
    this.#idsByInvited = tableIn(records, 'classes-invited-to');
    this.#idsByCode = tableIn(records, 'class-code');
  }

  /** From now on, `data` hears of each pupil and class that goes. */
  addDependent(data: ClassData): void {
    this.#dependents.push(data);
  }

  /** Finds any class, whoever is asking. */
  find(id: string): SchoolClass | undefined {
    const stamp = this.#classes.stampOf(id);
    const cached = this.#cached.get(id);
    if (cached?.stamp === stamp) return cached.group;
    const group = this.#classes.get(id);
    this.#cached.set(id, { stamp, group });
    return group;
  }

  withCode(code: string): SchoolClass | undefined {
    const id = this.#idsByCode.get(code);
    return id === undefined ? undefined : this.find(id);
  }

  /** The ids of the classes that the user teaches or attends, archived ones too, in the order of joining. */
  idsOf(user: string): string[] {
    return this.#idsByUser.get(user) ?? [];
  }

  /** `idsOf` for many users, in one round trip. */
  idsOfAll(users: string[]): string[][] {
    return this.#idsByUser.getAll(users).map((ids) => ids ?? []);
  }

  of(user: string): SchoolClass[] {
    return this.#classes.getAll(this.idsOf(user)) as SchoolClass[];
  }

  /** The classes that the user is asked to teach. */
  inviting(user: string): SchoolClass[] {
    return this.#classes.getAll(this.#idsByInvited.get(user) ?? []) as SchoolClass[];
  }

  /** The user's classes that are not archived. */
  currentOf(user: string): SchoolClass[] {
    return this.of(user).filter(({ archived }) => !archived);
  }

  /** The user's class of that id or name. To anyone else, a class that exists looks like one that does not. */
  withMember(user: string, idOrName: string): SchoolClass {
    if (this.idsOf(user).includes(idOrName)) return this.find(idOrName) as SchoolClass;
    const named = this.of(user).filter(({ name }) => fold(name) === fold(idOrName.trim()));
    const current = named.filter(({ archived }) => !archived);
    return onlyClass(current.length > 0 ? current : named, idOrName);
  }

  /** Throws for anyone but a teacher of the class. */
  taughtBy(user: string, idOrName: string): SchoolClass {
    const group = this.withMember(user, idOrName);
    if (!teaches(group, user)) throw new QuizzleError('refused', 'teachers-only', { name: group.name });
    return group;
  }

  /** Whether the two are in one class that is not archived, as pupils or teachers. */
  areClassmates(one: string, other: string): boolean {
    const [own = [], theirs = []] = this.idsOfAll([one, other]);
    return own.some((id) => theirs.includes(id) && !this.find(id)?.archived);
  }

  hasWorkOf(group: SchoolClass, user: string): boolean {
    return this.#dependents.some((data) => data.hasWorkOf(group, user));
  }

  /** Stores a new or changed class. The records about pupils who are no longer in it go. A moved pupil who returns has theirs again. */
  save(changed: SchoolClass): void {
    const before = this.find(changed.id);
    const movedPupils = changed.movedPupils?.filter(({ name }) => !pupilIn(changed, name));
    const invited = changed.invited?.filter((name) => !membersOf(changed).includes(name));
    const group = { ...changed, movedPupils, invited };
    const staying = new Set(withMovedPupils(group).pupils.map(({ name }) => name));
    for (const { name } of before ? withMovedPupils(before).pupils : [])
      if (!staying.has(name)) for (const data of this.#dependents) data.forgetPupil(group, name);
    this.#replace(group.id, before, group);
  }

  /** Removes a part of a large class's records, and returns whether it did. `delete` follows once it has not. */
  deletePart(group: SchoolClass): boolean {
    return this.#dependents.some((data) => data.forgetClassPart?.(group));
  }

  delete(group: SchoolClass): void {
    for (const data of this.#dependents) data.forgetClass(group);
    this.#replace(group.id, group, undefined);
  }

  /**
   * A teacher who leaves hands the accounts that they made to the class's owner. One who is `dismissed` does not, or an owner
   * could take over any account in the class. A class does not outlast its last teacher.
   */
  removeMember(group: SchoolClass, user: string, dismissed = false): void {
    const isUser = (name = '') => fold(name) === fold(user);
    const teachers = group.teachers.filter((name) => !isUser(name));
    const heir = dismissed ? undefined : teachers[0];
    const pupils = group.pupils
      .filter(({ name }) => !isUser(name))
      .map((pupil) => (isUser(pupil.madeBy) ? { ...pupil, madeBy: heir } : pupil));
    const movedPupils = group.movedPupils?.filter(({ name }) => !isUser(name));
    const invited = group.invited?.filter((name) => !isUser(name));
    if (teachers.length > 0) this.save({ ...group, teachers, pupils, movedPupils, invited });
    else this.delete(group);
  }

  forgetUser(user: string): void {
    const indexes = [this.#idsByUser, this.#idsByMovedPupil, this.#idsByInvited];
    for (const id of new Set(indexes.flatMap((index) => index.get(user) ?? [])))
      this.removeMember(this.find(id) as SchoolClass, user);
  }

  #replace(id: string, before: SchoolClass | undefined, after: SchoolClass | undefined): void {
    const movedFrom = (group?: SchoolClass) => new Set(group?.movedPupils?.map(({ name }) => name));
    updateIndex(this.#idsByUser, id, new Set(membersOf(before)), new Set(membersOf(after)));
    updateIndex(this.#idsByMovedPupil, id, movedFrom(before), movedFrom(after));
    updateIndex(this.#idsByInvited, id, new Set(before?.invited), new Set(after?.invited));
    if (before?.code !== after?.code) {
      if (before?.code) this.#idsByCode.set(before.code, undefined);
      if (after?.code) this.#idsByCode.set(after.code, id);
    }
    this.#classes.set(id, after);
  }
}

/** Adds a class's id to the lists of the users who `are` new in it, and takes it from those who only `were`. */
function updateIndex(idsByUser: Table<string[]>, id: string, were: Set<string>, are: Set<string>): void {
  const changed = [...were, ...are].filter((name) => were.has(name) !== are.has(name));
  for (const [at, ids = []] of idsByUser.getAll(changed).entries()) {
    const name = changed[at] as string;
    const kept = are.has(name) ? [...ids, id] : ids.filter((each) => each !== id);
    idsByUser.set(name, kept.length > 0 ? kept : undefined);
  }
}
