import type { Accounts } from '../accounts/accounts.js';
import type { Classes } from './classes.js';

/** Whom a user may be paired with: a pupil meets only those who share one of these classes. */
export interface Circle {
  isPupil: boolean;
  classes: string[];
}

export function mayBePaired(one: Circle, other: Circle): boolean {
  return !(one.isPupil || other.isPupil) || one.classes.some((id) => other.classes.includes(id));
}

/** An account that a teacher made is invisible outside its classes. Any of the names may be a guest's. */
export function hiddenFrom(
  viewer: string,
  names: string[],
  classes: Classes,
  accounts: Accounts,
): Set<string> {
  const pupils = accounts
    .findAll([...new Set(names)])
    .flatMap(({ user }) => (user.pupil && user.name !== viewer ? user.name : []));
  if (pupils.length === 0) return new Set();
  const own = classes.currentOf(viewer).map(({ id }) => id);
  const theirs = classes.idsOfAll(pupils);
  return new Set(pupils.filter((_, at) => !theirs[at]?.some((id) => own.includes(id))));
}

/** What the lobby asks before it lets people meet. */
export function visibilityOperations(classes: Classes, accounts: Accounts) {
  const isPupil = (name: string) => accounts.find(name)?.user.pupil === true;
  const isAnyHiddenFrom = (viewer: string, names: string[]) =>
    hiddenFrom(viewer, names, classes, accounts).size > 0;

  return {
    isAnyHiddenFrom,

    circleOf: (user: string): Circle => ({
      isPupil: isPupil(user),
      classes: classes.currentOf(user).map(({ id }) => id),
    }),
  };
}
