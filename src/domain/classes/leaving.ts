import { hash } from 'node:crypto';
import { excerpt, fold } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { MAX_PUPILS, type NamedPupil } from '../../protocol/classes.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Accounts } from '../accounts/accounts.js';
import { type Classes, type Pupil, pupilIn, type SchoolClass, withMovedPupils } from './classes.js';
import { namesOf, pupilNamed } from './roster.js';

/** A user's entry in `formerPupils`. It is a hash, so that the class keeps no name of someone who has gone. */
const formerPupilHash = ({ code }: SchoolClass, user: string) =>
  hash('sha256', `${code} ${fold(user)}`, 'base64url').slice(0, 12);

/** Whoever has left needs a new link, or they could undo a removal, or leave and come back to sit a test again. */
export function hasUsedCode(group: SchoolClass, user: string): boolean {
  return group.formerPupils?.includes(formerPupilHash(group, user)) === true;
}

/** The accounts that go when these pupils leave a class: those that a teacher made, and that are in no other class. */
export function accountsThatGoWith(pupils: readonly Pupil[], classes: Classes, accounts: Accounts): string[] {
  const users = accounts.findAll(pupils.map(({ name }) => name)).map(({ user }) => user);
  const made = users.filter(({ pupil }) => pupil).map(({ name }) => name);
  const ids = classes.idsOfAll(made);
  return made.filter((_, at) => ids[at]?.length === 1);
}

function checkOwner({ teachers: [owner = ''] }: SchoolClass, user: string): void {
  if (owner !== user) throw new QuizzleError('refused', 'class-owner-only', { name: owner });
}

function lastTeacher({ name }: SchoolClass): QuizzleError {
  return new QuizzleError('refused', 'last-teacher', { name });
}

/** Returns nothing if the member may leave. */
export function refusalToLeave(group: SchoolClass, user: string, classes: Classes, accounts: Accounts) {
  const pupil = pupilIn(group, user);
  if (!pupil) return group.teachers.length === 1 ? lastTeacher(group) : undefined;
  const isBound = pupil.madeBy || accountsThatGoWith([pupil], classes, accounts).length > 0;
  return isBound ? new QuizzleError('refused', 'pupil-cannot-leave') : undefined;
}

/** The ways in which pupils, teachers and whole classes go. `deleteUser` deletes the account that its argument names. */
export function leavingOperations<Deletion>(
  classes: Classes,
  accounts: Accounts,
  deleteUser: (confirmedName: () => string) => Work<Deletion>,
) {
  const removePupil = (group: SchoolClass, name: string) => {
    const formerPupils = [...(group.formerPupils ?? []), formerPupilHash(group, name)].slice(-MAX_PUPILS);
    classes.removeMember({ ...group, formerPupils }, name);
  };
  const taughtAloneBy = (user: string) =>
    classes.of(user).filter(({ teachers }) => teachers.length === 1 && teachers[0] === user);

  /** The class goes last, so that a deletion which is cut off can be repeated. */
  function* deleteClass(confirmed: () => SchoolClass): Work<Deletion[]> {
    const deletions: Deletion[] = [];
    for (;;) {
      const going = yield* step(() => {
        const group = confirmed();
        if (classes.deletePart(group)) return [];
        const names = accountsThatGoWith(group.pupils, classes, accounts);
        if (names.length > 0) return names;
        classes.delete(group);
        return undefined;
      });
      if (!going) return deletions;
      for (const name of going) deletions.push(yield* deleteUser(() => name));
    }
  }

  return {
    /** A class must not lose its pupils' work, or their accounts, as a side effect. */
    checkMayDeleteOwnAccount(name: string): void {
      if (accounts.known(name).user.pupil && classes.idsOf(name).length > 0)
        throw new QuizzleError('refused', 'pupil-cannot-delete');
      const dependent = taughtAloneBy(name).find(({ pupils }) => pupils.length > 0);
      if (dependent) throw lastTeacher(dependent);
    },

    /** For a user who is about to be deleted. Returns the accounts that went with the classes. */
    *deleteClassesTaughtAloneBy(typed: string): Work<Deletion[]> {
      const { name } = yield* step(() => accounts.known(typed).user);
      const deletions: Deletion[] = [];
      for (const { id } of yield* step(() => taughtAloneBy(name)))
        deletions.push(...(yield* deleteClass(() => classes.taughtBy(name, id))));
      return deletions;
    },

    operations: {
      *deleteClass(teacher: string, typed: string): Work<{ name: string; deletions: Deletion[] }> {
        const owned = (idOrName: string) => {
          const group = classes.taughtBy(teacher, idOrName);
          checkOwner(group, teacher);
          return group;
        };
        const { id, name } = yield* step(() => owned(typed));
        return { name, deletions: yield* deleteClass(() => owned(id)) };
      },

      *removePupil(
        teacher: string,
        typedClass: string,
        typed: string,
      ): Work<NamedPupil & { deletion?: Deletion }> {
        const { pupil, goes } = yield* step(() => {
          const group = classes.taughtBy(teacher, typedClass);
          const pupil = pupilNamed(withMovedPupils(group), typed);
          const goes = !pupil.moved && accountsThatGoWith([pupil], classes, accounts).length > 0;
          if (!goes) removePupil(group, pupil.name);
          return { pupil, goes };
        });
        return { ...namesOf(pupil), deletion: goes ? yield* deleteUser(() => pupil.name) : undefined };
      },

      removeTeacher(teacher: string, typedClass: string, typed: string): string {
        const group = classes.taughtBy(teacher, typedClass);
        const name = [...group.teachers, ...(group.invited ?? [])].find((each) => fold(each) === fold(typed));
        if (!name) throw new QuizzleError('unknown-user', 'no-such-teacher', { name: excerpt(typed) });
        if (name !== teacher) checkOwner(group, teacher);
        if (name === teacher && group.teachers.length === 1) throw lastTeacher(group);
        classes.removeMember(group, name, name !== teacher);
        return name;
      },

      leaveClass(user: string, typed: string): void {
        const group = classes.withMember(user, typed);
        const refusal = refusalToLeave(group, user, classes, accounts);
        if (refusal) throw refusal;
        if (pupilIn(group, user)) removePupil(group, user);
        else classes.removeMember(group, user);
      },
    },
  };
}
