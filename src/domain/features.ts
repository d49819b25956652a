import { Assignments } from './assignments/assignments.js';
import { LentDecks } from './assignments/lent-decks.js';
import { Inboxes } from './challenges/inbox.js';
import { ClassRooms } from './classes/class-rooms.js';
import { Classes } from './classes/classes.js';
import { Dailies } from './daily/dailies.js';
import { Appeals } from './decks/appeals.js';
import { type BuiltInDecks, Decks } from './decks/decks.js';
import { UserDecks } from './decks/user-decks.js';
import { AnswerLog } from './learning/answer-log.js';
import { ReviewSchedules } from './learning/review-schedules.js';
import { StudySettings } from './learning/settings.js';
import { Ratings } from './ratings/ratings.js';
import { Rivalries } from './ratings/rivalries.js';
import type { Records, UserData } from './records.js';
import { Invites } from './registration/invites.js';
import { Teachers } from './registration/teachers.js';
import { Results } from './results/results.js';
import { StoredRooms } from './results/stored-rooms.js';

export type Features = ReturnType<typeof featuresOn>;

/** The owners of all records. Each says itself what goes when a user is deleted. */
export function featuresOn(records: Records, builtInDecks: BuiltInDecks) {
  const classes = new Classes(records);
  const lentDecks = new LentDecks(records, classes);
  const userDecks = new UserDecks(records, (user) => lentDecks.of(user));
  const appeals = new Appeals(records);
  const answerLog = new AnswerLog(records);
  const results = new Results(records);
  const owners = {
    userDecks,
    appeals,
    answerLog,
    schedules: new ReviewSchedules(records, answerLog),
    studySettings: new StudySettings(records),
    inboxes: new Inboxes(records),
    ratings: new Ratings(records),
    rivalries: new Rivalries(records),
    invites: new Invites(records),
    teachers: new Teachers(records),
    dailies: new Dailies(records),
    classes,
    lentDecks,
    results,
    rooms: new StoredRooms(records, results),
  } satisfies Record<string, UserData>;
  return {
    ...owners,
    assignments: new Assignments(records, classes, lentDecks),
    classRooms: new ClassRooms(records, classes, owners.rooms),
    decks: new Decks(builtInDecks, userDecks, appeals),
    /** The user's decks go last, so that a deletion which is cut off takes only what is least missed. */
    forgetPart: (user: string) =>
      Object.values<UserData>(owners)
        .reverse()
        .some((owner) => owner.forgetPart?.(user)),
    forgetUser(user: string): void {
      for (const owner of Object.values(owners)) owner.forgetUser(user);
    },
  };
}
