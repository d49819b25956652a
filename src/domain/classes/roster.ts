import { excerpt, printable } from '../../base/text.js';
import { MAX_PUPILS, MAX_REAL_NAME_LENGTH, type NamedPupil } from '../../protocol/classes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { realNameKey } from '../../words/roster/real-names.js';
import { tidy } from '../../words/spelling.js';
import { checkNotArchived, type Pupil, pupilIn, type SchoolClass } from './classes.js';

/** Whether it is short enough, can be seen, and holds nothing that drives a terminal. */
export function isLabel(text: string, most: number): boolean {
  return (
    /[\p{L}\p{N}]/u.test(text) && [...text].length <= most && printable(text) === text && text.isWellFormed()
  );
}

export function checkedRealName(typed: string): string {
  const name = tidy(typed);
  if (isLabel(name, MAX_REAL_NAME_LENGTH)) return name;
  throw new QuizzleError('invalid-request', 'bad-real-name', {
    name: excerpt(typed),
    most: MAX_REAL_NAME_LENGTH,
  });
}

/** For a teacher, who may give an account's name or a real name. */
export function pupilNamed(group: SchoolClass, typed: string): Pupil {
  const byAccount = pupilIn(group, typed);
  if (byAccount) return byAccount;
  const key = realNameKey(tidy(typed));
  const found = group.pupils.filter(({ realName }) => realNameKey(realName) === key);
  const name = excerpt(typed);
  if (!found[0]) throw new QuizzleError('unknown-user', 'no-such-pupil', { name });
  if (found.length === 1) return found[0];
  const accounts = found.map((pupil) => pupil.name).join(', ');
  throw new QuizzleError('invalid-request', 'pupil-name-ambiguous', { name, accounts });
}

export function namesOf({ realName, name }: Pupil): NamedPupil {
  return { pupil: realName, name };
}

export function checkRoomForPupils(group: SchoolClass, more: number): void {
  checkNotArchived(group);
  const count = group.pupils.length + more;
  if (count > MAX_PUPILS)
    throw new QuizzleError('quota-exceeded', 'too-many-pupils', { most: MAX_PUPILS, count });
}
