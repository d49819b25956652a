import { LRUCache } from 'lru-cache';
import { type Records, type Table, tableIn } from '../records.js';
import type { Diaries, DiaryEntry, MatchSummary } from './answer-log.js';
import { Learner, type SavedLearner } from './review-schedule.js';

const CACHED_WORDS = 1_000_000;
/** Saving costs time in proportion to the words, so the entries between two saves grow with them too. */
const SAVE_AFTER = { entries: 200, perWord: 1 / 2 };

interface Schedule {
  learner: Learner;
  /** How many entries the saved one includes. */
  saved: number;
  stamp: string;
}

/** Everyone's schedules, each brought up to date with its diary when it is wanted. */
export class Learners {
  readonly #diaries: Diaries;
  readonly #saved: Table<SavedLearner>;
  readonly #cache = new LRUCache<string, Schedule>({
    maxSize: CACHED_WORDS,
    sizeCalculation: ({ learner }) => Math.min(CACHED_WORDS, learner.size + 10),
  });

  constructor(records: Records, diaries: Diaries) {
    this.#diaries = diaries;
    this.#saved = tableIn(records, 'schedule');
  }

  of(user: string): Learner {
    return this.#current(user).learner;
  }

  record(user: string, entry: DiaryEntry, match?: MatchSummary): void {
    const schedule = this.#current(user);
    const { learner, saved } = schedule;
    this.#diaries.add(user, entry.attempts.length > 0 ? entry : undefined, match);
    if (learner.learnt - saved < SAVE_AFTER.entries + learner.size * SAVE_AFTER.perWord) return;
    this.#saved.set(user, learner.save(entry.at));
    schedule.saved = learner.learnt;
  }

  forget(user: string): void {
    if (this.#saved.get(user)) this.#saved.set(user, undefined);
    this.#diaries.forget(user);
    this.#cache.delete(user);
  }

  dropCache(): void {
    this.#cache.clear();
  }

  #current(user: string): Schedule {
    let schedule = this.#cache.get(user);
    if (schedule && schedule.stamp !== this.#diaries.stampOf(user, schedule.learner.learnt))
      schedule = undefined;
    const learner = schedule?.learner ?? new Learner(this.#saved.get(user));
    const { size, learnt } = learner;
    for (const entry of this.#diaries.entriesFrom(user, learnt)) learner.learn(entry);
    const stamp = this.#diaries.stampOf(user, learner.learnt);
    if (schedule && learner.size === size) return Object.assign(schedule, { stamp });
    // Setting a new one lets the cache weigh it anew.
    schedule = { learner, saved: schedule?.saved ?? learnt, stamp };
    this.#cache.set(user, schedule);
    return schedule;
  }
}
