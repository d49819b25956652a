import { QuizzleError } from '../../protocol/errors.js';
import type { User } from '../accounts/user.js';
import type { Classes, SchoolClass } from './classes.js';

const MAX_OWNED_CLASSES = 40;
/** How many classes one user may be in, as a teacher and as a pupil together. */
const MAX_CLASSES = 100;
const MAX_ACCOUNTS_MADE = 2000;

/** The one place that decides who may make a class. Returns nothing if the user may. */
export function refusalToCreate(user: User, own: SchoolClass[]): QuizzleError | undefined {
  if (user.pupil) return new QuizzleError('refused', 'pupils-cannot-teach');
  if (own.filter(({ teachers }) => teachers[0] === user.name).length >= MAX_OWNED_CLASSES)
    return new QuizzleError('quota-exceeded', 'too-many-classes', { most: MAX_OWNED_CLASSES });
  return undefined;
}

export function checkRoomForClass(classes: Classes, name: string): void {
  if (classes.idsOf(name).length >= MAX_CLASSES)
    throw new QuizzleError('quota-exceeded', 'in-too-many-classes', { name, most: MAX_CLASSES });
}

export function checkMayMakeAccounts(classes: Classes, teacher: string, count: number): void {
  const made = classes.of(teacher).flatMap(({ pupils }) => pupils.filter(({ madeBy }) => madeBy === teacher));
  if (made.length + count > MAX_ACCOUNTS_MADE)
    throw new QuizzleError('quota-exceeded', 'too-many-accounts-made', { most: MAX_ACCOUNTS_MADE });
}
