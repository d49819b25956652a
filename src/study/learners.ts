import { LRUCache } from 'lru-cache';
import type { Diaries, DiaryEntry, MatchSummary } from './diary.js';
import { Learner, type SavedLearner } from './learner.js';
import { type Records, type Table, tableIn } from './records.js';

const CACHED_WORDS = 1_000_000;
/** Saving costs time in proportion to the words, so the entries between two saves grow with them too. */
const SAVE_AFTER = { entries: 200, perWord: 1 / 8 };

/** Everyone's schedules, each brought up to date with its diary when it is wanted. */
export class Learners {
  readonly #diaries: Diaries;
  readonly #saved: Table<SavedLearner>;
  readonly #cache = new LRUCache<string, { learner: Learner; saved: number }>({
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
    this.#diaries.add(user, entry.attempts.length > 0 ? entry : undefined, match);
    const { learner, saved } = this.#current(user);
    if (learner.learnt - saved < SAVE_AFTER.entries + learner.size * SAVE_AFTER.perWord) return;
    this.#saved.set(user, learner.save(entry.at));
    this.#cache.set(user, { learner, saved: learner.learnt });
  }

  forget(user: string): void {
    if (this.#saved.get(user)) this.#saved.set(user, undefined);
    this.#diaries.forget(user);
    this.#cache.delete(user);
  }

  dropCache(): void {
    this.#cache.clear();
  }

  #current(user: string): { learner: Learner; saved: number } {
    const cached = this.#cache.get(user);
    const learner = cached?.learner ?? new Learner(this.#saved.get(user));
    const current = { learner, saved: cached?.saved ?? learner.learnt };
    const { size } = learner;
    for (const entry of this.#diaries.entriesFrom(user, learner.learnt)) learner.learn(entry);
    // Setting it again lets the cache weigh it anew.
    if (!cached || learner.size !== size) this.#cache.set(user, current);
    return current;
  }
}
