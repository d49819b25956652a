import { fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

const MAX_TEACHERS = 5000;

/** The users whom the admin has made teachers. It matters only while registration is not open. */
export class Teachers implements UserData {
  readonly #names: Table<string[]>;
  /** A record for each teacher, so that asking about one user does not read the whole list. */
  readonly #isTeacher: Table<true>;

  constructor(records: Records) {
    this.#names = tableIn(records, 'teachers');
    this.#isTeacher = tableIn(records, 'teacher');
  }

  get names(): string[] {
    return this.#names.get('') ?? [];
  }

  has(user: string): boolean {
    return this.#isTeacher.get(user) === true;
  }

  add(user: string): void {
    if (this.has(user)) return;
    if (this.names.length >= MAX_TEACHERS)
      throw new QuizzleError('quota-exceeded', 'server-has-too-many-teachers', { most: MAX_TEACHERS });
    this.#names.set('', [...this.names, user]);
    this.#isTeacher.set(user, true);
  }

  forgetUser(user: string): void {
    if (!this.has(user)) return;
    const others = this.names.filter((name) => fold(name) !== fold(user));
    this.#names.set('', others.length > 0 ? others : undefined);
    this.#isTeacher.set(user, undefined);
  }
}
