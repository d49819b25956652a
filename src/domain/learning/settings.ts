import { step, type Work } from '../../base/work.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { type Calendar, type LocalTime, studyDaysIn } from './calendar.js';

const UTC: LocalTime = { utcOffsetMinutes: 0 };

interface Settings {
  /** Where the user last said that they were. */
  place?: LocalTime;
  newPerDay?: number;
}

/** Each user's time zone and daily number of new words. */
export class StudySettings implements UserData {
  readonly #table: Table<Settings>;

  constructor(records: Records) {
    this.#table = tableIn(records, 'study-settings');
  }

  of(user: string): Settings {
    return this.#table.get(user) ?? {};
  }

  update(user: string, change: Settings): void {
    this.#table.set(user, { ...this.of(user), ...change });
  }

  studyDaysOf(user: string): Calendar {
    return studyDaysIn(this.of(user).place ?? UTC);
  }

  /** The study days at the place that a request gives, which is kept for requests that give none. */
  *studyDaysAt(user: string, { utcOffsetMinutes, timeZone }: LocalTime = UTC): Work<Calendar> {
    if (timeZone === undefined && utcOffsetMinutes === 0) return yield* step(() => this.studyDaysOf(user));
    const place = { utcOffsetMinutes, timeZone };
    try {
      yield* step(() => {
        const stored = this.of(user).place;
        if (stored?.timeZone !== timeZone || stored?.utcOffsetMinutes !== utcOffsetMinutes)
          this.update(user, { place });
      });
    } catch (error) {
      // These requests only read, so they must work on a full disk.
      if (!(error instanceof QuizzleError && error.code === 'storage-failed')) throw error;
    }
    return studyDaysIn(place);
  }

  forgetUser(user: string): void {
    if (this.#table.get(user)) this.#table.set(user, undefined);
  }
}
