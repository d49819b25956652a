import { dateOf } from '../../base/dates.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import type { ClassRoom } from '../../protocol/rooms.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Features } from '../features.js';
import { calendarFor } from '../learning/calendar.js';
import type { RoomClass, StoredRoom } from '../results/stored-rooms.js';
import { checkNotArchived, pupilIn, teaches } from './classes.js';
import { looksLikePupilAccount } from './credentials.js';
import { hiddenFrom } from './visibility.js';

/**
 * A pupil's room is `hidden` from strangers, and a class's is `not-for-you` unless you are its pupil. In a room that a
 * stranger may run or enter, a pupil is `anonymous`.
 */
export type RoomEntry = 'open' | 'anonymous' | 'hidden' | 'not-for-you';

/** Who may come into a room, and under which name. */
export function roomEntryOperations({ classes, classRooms, assignments }: Features, accounts: Accounts) {
  const isPupil = (name: string) => accounts.find(name)?.user.pupil === true;
  const attends = (user: string, classId: string) => {
    const group = classes.find(classId);
    return group && !group.archived && pupilIn(group, user) !== undefined;
  };

  return {
    /** The class that a new room is asked for, if any. A quiz of failed words is for the class that failed them. */
    classForRoom(
      host: string,
      request: CheckedRequest<'openRoom'>,
      now: number,
    ): (RoomClass & { pupils: string[] }) | null {
      const { class: typed, failedIn } = request;
      const group = failedIn
        ? assignments.taughtBy(host, { assignment: failedIn, class: typed }).group
        : typed !== undefined && classes.taughtBy(host, typed);
      if (!group) return null;
      checkNotArchived(group);
      assignments.checkHasRoom(group.id);
      const day = dateOf(calendarFor(request)(now));
      return { id: group.id, name: group.name, day, pupils: group.pupils.map(({ name }) => name) };
    },

    /** The rooms that were opened for the user's classes, the latest first. */
    classRooms: (user: string): ClassRoom[] =>
      classRooms
        .openFor(classes.idsOf(user))
        .sort((a, b) => b.openedAt - a.openedAt)
        .flatMap(({ code, forClass, settings }) =>
          forClass && attends(user, forClass.id) ? { code, class: forClass.name, mode: settings.mode } : [],
        ),

    /** `user` may be a guest. */
    entryToRoom(user: string, { host, forClass }: Pick<StoredRoom, 'host' | 'forClass'>): RoomEntry {
      if (forClass) return user === host || attends(user, forClass.id) ? 'open' : 'not-for-you';
      if (hiddenFrom(user, [host], classes, accounts).size > 0) return 'hidden';
      if (!isPupil(user) || isPupil(host)) return 'open';
      return classes.currentOf(user).some((group) => teaches(group, host)) ? 'open' : 'anonymous';
    },

    /** Any name that a pupil's account could have counts as one, so that the answer gives no hidden account away. */
    isAccountName: (nickname: string) =>
      looksLikePupilAccount(nickname) || accounts.find(nickname) !== undefined,
  };
}
