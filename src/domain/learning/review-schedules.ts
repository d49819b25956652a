import { LRUCache } from 'lru-cache';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import type { AnswerLog, AnswerLogEntry } from './answer-log.js';
import { ReviewSchedule, type SavedSchedule } from './review-schedule.js';

const CACHED_WORDS = 1_000_000;
/** Saving costs time in proportion to the words, so the entries between two saves grow with them too. */
const SAVE_AFTER = { entries: 200, perWord: 1 / 2 };

interface Cached {
  schedule: ReviewSchedule;
  /** How many entries the saved schedule includes. */
  saved: number;
  /** The answer log's stamp for the entries that `schedule` includes. */
  stamp: string;
}

/** Everyone's review schedules, each brought up to date with its user's answer log when it is wanted. */
export class ReviewSchedules implements UserData {
  readonly #log: AnswerLog;
  readonly #saved: Table<SavedSchedule>;
  readonly #cache = new LRUCache<string, Cached>({
    maxSize: CACHED_WORDS,
    sizeCalculation: ({ schedule }) => Math.min(CACHED_WORDS, schedule.size + 10),
  });

  constructor(records: Records, log: AnswerLog) {
    this.#log = log;
    this.#saved = tableIn(records, 'schedule');
  }

  of(user: string): ReviewSchedule {
    return this.#current(user).schedule;
  }

  record(user: string, entry: AnswerLogEntry): void {
    if (entry.attempts.length === 0) return;
    const cached = this.#current(user);
    const { schedule, saved } = cached;
    this.#log.add(user, entry);
    if (schedule.learnt - saved < SAVE_AFTER.entries + schedule.size * SAVE_AFTER.perWord) return;
    this.#saved.set(user, schedule.save(entry.at));
    cached.saved = schedule.learnt;
  }

  forgetUser(user: string): void {
    if (this.#saved.get(user)) this.#saved.set(user, undefined);
    this.#cache.delete(user);
  }

  #current(user: string): Cached {
    let cached = this.#cache.get(user);
    if (cached && cached.stamp !== this.#log.stampOf(user, cached.schedule.learnt)) cached = undefined;
    const schedule = cached?.schedule ?? new ReviewSchedule(this.#saved.get(user));
    const { size, learnt } = schedule;
    for (const entry of this.#log.since(user, learnt)) schedule.learn(entry);
    const stamp = this.#log.stampOf(user, schedule.learnt);
    if (cached && schedule.size === size) return Object.assign(cached, { stamp });
    // The cache works out an item's size only when it is set.
    cached = { schedule, saved: cached?.saved ?? learnt, stamp };
    this.#cache.set(user, cached);
    return cached;
  }
}
