import { fold } from '../../base/text.js';
import {
  type ClassDetails,
  type Classmates,
  type ClassSummary,
  MAX_CLASS_NAME_LENGTH,
} from '../../protocol/classes.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Reply } from '../../protocol/messages.js';
import { tidy } from '../../words/spelling.js';
import { type Accounts, unknownUser } from '../accounts/accounts.js';
import type { Features } from '../features.js';
import { weekOf } from '../ratings/ratings.js';
import { membersOf, onlyClass, type SchoolClass, teaches } from './classes.js';
import { accountsThatGoWith, hasUsedCode, refusalToLeave } from './leaving.js';
import { checkRoomForClass, refusalToCreate } from './quotas.js';
import { checkedRealName, checkRoomForPupils, isLabel, namesOf } from './roster.js';

/** A class's teachers, with those who are only invited. */
const MAX_TEACHERS = 10;
const MAX_INVITATIONS = 50;

export interface ClassChanges {
  name?: string;
  archived?: boolean;
  weeklyTable?: boolean;
  /** `null` turns joining off. */
  code?: string | null;
}

function summaryFor(user: string, group: SchoolClass): ClassSummary {
  const { id, name, teachers, pupils, archived, weeklyTable } = group;
  const role = teachers[0] === user ? 'owner' : teaches(group, user) ? 'teacher' : 'pupil';
  return { id, class: name, role, archived, weeklyTable, teachers: [...teachers], size: pupils.length };
}

/** Making, reading, changing and joining classes. */
export function classOperations({ classes, ratings }: Features, accounts: Accounts) {
  const detailsFor = (user: string, group: SchoolClass): ClassDetails => {
    const summary = { ...summaryFor(user, group), mayLeave: !refusalToLeave(group, user, classes, accounts) };
    if (!teaches(group, user)) return summary;
    const going = new Set(accountsThatGoWith(group.pupils, classes, accounts));
    const pupils = group.pupils.map((pupil) => ({
      ...namesOf(pupil),
      madeBy: pupil.madeBy,
      goesWithClass: going.has(pupil.name),
    }));
    const movedPupils = group.movedPupils?.map(namesOf);
    const invited = group.invited?.length ? [...group.invited] : undefined;
    return { ...summary, pupils, movedPupils, invited, code: group.archived ? undefined : group.code };
  };

  /** An archived class leaves its name free for next year's. */
  const checkedClassName = (user: string, typed: string, id: string): string => {
    const name = tidy(typed);
    if (!isLabel(name, MAX_CLASS_NAME_LENGTH))
      throw new QuizzleError('invalid-request', 'bad-class-name', { most: MAX_CLASS_NAME_LENGTH });
    if (classes.currentOf(user).some((each) => each.id !== id && fold(each.name) === fold(name)))
      throw new QuizzleError('refused', 'class-name-in-use', { name });
    return name;
  };

  const joinable = (code: string): SchoolClass => {
    const group = classes.withCode(code);
    if (!group || group.archived) throw new QuizzleError('unknown-class', 'unknown-class-code');
    return group;
  };

  return {
    classes(user: string): Reply<'classes'> {
      const own = classes.of(user);
      const account = accounts.known(user).user;
      const invitations = classes
        .inviting(user)
        .map(({ id, name, teachers }) => ({ id, class: name, teachers: [...teachers] }));
      return {
        classes: own.map((group) => summaryFor(user, group)),
        mayCreate: !refusalToCreate(account, own),
        isPupil: account.pupil === true,
        invitations: invitations.length > 0 ? invitations : undefined,
      };
    },

    createClass(user: string, typed: string, id: string, code: string): Reply<'createClass'> {
      const refusal = refusalToCreate(accounts.known(user).user, classes.of(user));
      if (refusal) throw refusal;
      checkRoomForClass(classes, user);
      const name = checkedClassName(user, typed, id);
      classes.save({ id, name, teachers: [user], pupils: [], archived: false, weeklyTable: true, code });
      return { class: name, id };
    },

    classDetails: (user: string, typed: string) => detailsFor(user, classes.withMember(user, typed)),

    changeClass(teacher: string, typed: string, changes: ClassChanges): ClassDetails {
      const group = classes.taughtBy(teacher, typed);
      const { name, archived = group.archived, weeklyTable = group.weeklyTable, code } = changes;
      const changed: SchoolClass = {
        ...group,
        ...{ archived, weeklyTable },
        ...(name !== undefined && { name: checkedClassName(teacher, name, group.id) }),
        ...(code !== undefined && { code: code ?? undefined, formerPupils: undefined }),
      };
      classes.save(changed);
      return detailsFor(teacher, changed);
    },

    /** Invites a user to teach the class. Inviting them again changes nothing. */
    addTeacher(teacher: string, typedClass: string, typed: string): string {
      const group = classes.taughtBy(teacher, typedClass);
      const user = accounts.find(typed)?.user;
      if (!user || (user.pupil && !classes.areClassmates(teacher, user.name))) throw unknownUser(typed);
      const { name } = user;
      if (membersOf(group).includes(name))
        throw new QuizzleError('refused', 'already-in-class', { name, class: group.name });
      const { invited = [] } = group;
      if (invited.includes(name)) return name;
      const isBlocked = user.blocked?.some((each) => fold(each) === fold(teacher));
      if (user.pupil || user.banned || isBlocked || classes.inviting(name).length >= MAX_INVITATIONS)
        throw new QuizzleError('refused', 'cannot-teach', { name });
      if (group.teachers.length + invited.length >= MAX_TEACHERS)
        throw new QuizzleError('quota-exceeded', 'too-many-teachers', { most: MAX_TEACHERS });
      classes.save({ ...group, invited: [...invited, name] });
      return name;
    },

    /** Takes an id, or the name of the only inviting class that has it. */
    respondToClass(user: string, typed: string, accept: boolean): Reply<'respondToClass'> {
      const found = classes
        .inviting(user)
        .filter(({ id, name }) => id === typed || fold(name) === fold(typed.trim()));
      const group = onlyClass(found, typed);
      if (accept) {
        checkRoomForClass(classes, user);
        classes.save({ ...group, teachers: [...group.teachers, user] });
      } else classes.removeMember(group, user);
      return { class: group.name, id: group.id };
    },

    classByCode(user: string, code: string): Reply<'classByCode'> {
      const group = joinable(code);
      const isMember = membersOf(group).includes(user);
      return { id: group.id, class: group.name, teachers: [...group.teachers], isMember };
    },

    /** Joining again changes nothing. */
    joinClass(user: string, code: string, realName: string, now: number): ClassSummary {
      const group = joinable(code);
      if (membersOf(group).includes(user)) return summaryFor(user, group);
      if (hasUsedCode(group, user)) throw new QuizzleError('refused', 'class-link-used');
      checkRoomForPupils(group, 1);
      checkRoomForClass(classes, user);
      const pupil = {
        name: accounts.known(user).user.name,
        realName: checkedRealName(realName),
        joinedAt: now,
      };
      const joined = { ...group, pupils: [...group.pupils, pupil] };
      classes.save(joined);
      return summaryFor(user, joined);
    },

    classmates(user: string, typed: string, now: number): { names: string[]; week: Classmates['week'] } {
      const { pupils, archived, weeklyTable } = classes.withMember(user, typed);
      const names = archived
        ? []
        : pupils.map(({ name }) => name).sort((a, b) => (fold(a) < fold(b) ? -1 : 1));
      const pointsOfWeek = () =>
        ratings
          .of(names)
          .flatMap((rating, at) =>
            rating?.week === weekOf(now) ? { name: names[at] as string, points: rating.weekPoints } : [],
          )
          .sort((a, b) => b.points - a.points);
      return {
        names: names.filter((name) => name !== user),
        week: weeklyTable && !archived ? pointsOfWeek() : undefined,
      };
    },
  };
}
