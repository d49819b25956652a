import { NotReady, step, type Work } from '../../base/work.js';
import { WorkingSetCache } from '../../base/working-set-cache.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import type { AnswerLog, AnswerLogEntry } from './answer-log.js';
import { ReviewSchedule, type SavedSchedule } from './review-schedule.js';

/** A word takes about 170 bytes. */
const CACHED_WORDS = { usualSize: 100_000, mostSize: 1_000_000 };
/** About so many reviews take as much room as a word. */
const REVIEWS_PER_WORD = 8;
/** Saving costs time in proportion to the schedule's weight, so the entries between two saves grow with it too. */
const SAVE_AFTER = { entries: 200, perWord: 1 / 2 };
/** How many entries of the answer log one transaction takes in. */
const ENTRIES_AT_ONCE = 30;

interface Cached {
  schedule: ReviewSchedule;
  /** How many entries the saved schedule includes. */
  saved: number;
  /**
   * The answer log's stamps for the entries that `schedule` took in last. A node may have read any one of them from a
   * stale cache, so the last stamp alone would not do.
   */
  stamps: string[];
}

function weightOf({ size, reviews }: ReviewSchedule): number {
  return size + Math.floor(reviews / REVIEWS_PER_WORD);
}

/** Everyone's review schedules, each brought up to date with its user's answer log when it is wanted. */
export class ReviewSchedules implements UserData {
  readonly #log: AnswerLog;
  readonly #saved: Table<SavedSchedule>;
  readonly #cache = new WorkingSetCache<Cached>({
    ...CACHED_WORDS,
    sizeOf: ({ schedule }) => weightOf(schedule) + 10,
  });

  constructor(records: Records, log: AnswerLog) {
    this.#log = log;
    this.#saved = tableIn(records, 'schedule');
  }

  /** Throws `NotReady` if there is much to read first. */
  of(user: string): ReviewSchedule {
    const cached = this.#current(user);
    if (!cached) throw new NotReady(this.#load(user));
    return cached.schedule;
  }

  /** Never has to wait, so that results are stored in their order. A schedule that is not loaded is saved another time. */
  record(user: string, entry: AnswerLogEntry): void {
    const { at, deck, attempts, ...extras } = entry;
    if (attempts.length === 0 && !Object.values(extras).some(Boolean)) return;
    const cached = this.#current(user);
    this.#log.add(user, entry);
    if (!cached) return;
    const { schedule, saved } = cached;
    if (schedule.learnt - saved < SAVE_AFTER.entries + weightOf(schedule) * SAVE_AFTER.perWord) return;
    this.#saved.set(user, schedule.save(at));
    cached.saved = schedule.learnt;
  }

  /** The saved schedule goes before the answer log is cut, since it would be ahead of the log. */
  forgetPart(user: string): boolean {
    const isSaved = this.#saved.get(user) !== undefined;
    this.forgetUser(user);
    return isSaved;
  }

  forgetUser(user: string): void {
    if (this.#saved.get(user)) this.#saved.set(user, undefined);
    this.#cache.delete(user);
  }

  /** The user's up-to-date schedule, unless that would take reading a saved one, or many entries. */
  #current(user: string): Cached | undefined {
    const cached = this.#cached(user) ?? { schedule: new ReviewSchedule(), saved: 0, stamps: [] };
    const behind = this.#log.countOf(user) - cached.schedule.learnt;
    if (behind > ENTRIES_AT_ONCE) return undefined;
    if (behind > 0) this.#learnMore(user, cached);
    return cached;
  }

  *#load(user: string): Work {
    let cached = yield* step(() => this.#cached(user));
    if (!cached) {
      const { saved, stamp } = yield* step(() => {
        const stored = this.#saved.get(user);
        const saved = stored?.histories && stored;
        return { saved, stamp: this.#log.stampOf(user, saved?.learnt ?? 0) };
      });
      const schedule = saved ? yield* ReviewSchedule.restore(saved) : new ReviewSchedule();
      cached = { schedule, saved: schedule.learnt, stamps: [stamp] };
    }
    const loading = cached;
    while (yield* step(() => this.#fitsLog(user, loading) && this.#learnMore(user, loading)));
  }

  /** Returns whether more entries are left. */
  #learnMore(user: string, cached: Cached): boolean {
    const { schedule } = cached;
    const { learnt } = schedule;
    const entries = this.#log.range(user, learnt, ENTRIES_AT_ONCE);
    // In a cluster any read may throw, so all come before the schedule changes.
    if (entries.length > 0) cached.stamps = entries.map((_, at) => this.#log.stampOf(user, learnt + at + 1));
    for (const entry of entries) schedule.learn(entry);
    this.#cache.set(user, cached);
    return entries.length === ENTRIES_AT_ONCE;
  }

  #cached(user: string): Cached | undefined {
    const cached = this.#cache.get(user);
    return cached && this.#fitsLog(user, cached) ? cached : undefined;
  }

  #fitsLog(user: string, { schedule, stamps }: Cached): boolean {
    const before = schedule.learnt - stamps.length;
    return stamps.every((stamp, at) => stamp === this.#log.stampOf(user, before + at + 1));
  }
}
