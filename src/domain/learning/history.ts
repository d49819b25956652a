import { step, type Work } from '../../base/work.js';
import { MAX_REVIEWS_OF_WORD, type PastReview } from '../../protocol/requests/transfer.js';
import type { Amendment } from './answer-log.js';
import type { ReviewSchedules } from './review-schedules.js';
import { timeOf } from './reviews.js';

// What other features do with a user's past reviews. `deck` is always an id.

/** About how many imported reviews one transaction stores. */
const IMPORTED_AT_ONCE = 500;
/** About how many one entry of the answer log holds. Entries are read back dozens at a time, without a pause. */
const IMPORTED_IN_ENTRY = 60;

export interface Learner {
  user: string;
  deck: string;
}

/**
 * Makes a wrong answer count as right. `at` is that of its entry in the answer log. It never waits for the schedule, and
 * changes nothing if there is no such answer or it counts already.
 */
export function correctAnswer(
  schedules: ReviewSchedules,
  { user, deck }: Learner,
  amendment: Amendment & { kind: 'claimed' | 'accepted' },
  now: number,
): void {
  schedules.record(user, { at: now, deck, attempts: [], amendment });
}

/**
 * Brings in reviews of any age, in any order, and returns how many were new. A review is known by its word and time.
 * `check` runs in each transaction, and throws if the user or the deck is gone.
 */
export function* importReviews(
  schedules: ReviewSchedules,
  { user, deck }: Learner,
  words: Iterable<readonly [word: string, reviews: readonly PastReview[]]>,
  now: number,
  check?: () => void,
): Work<number> {
  let added = 0;
  let batch = new Map<string, readonly PastReview[]>();
  let size = 0;
  const store = () => {
    check?.();
    const known = schedules.of(user).decks.get(deck)?.words;
    const imported = [...batch].flatMap(([word, reviews]): [string, PastReview[]][] => {
      const fresh = newAmong(reviews, known?.get(word)?.reviews.map(timeOf) ?? [], now);
      return fresh.length > 0 ? [[word, fresh]] : [];
    });
    for (const part of inEntries(imported))
      schedules.record(user, { at: now, deck, attempts: [], imported: part });
    return imported.reduce((sum, [, reviews]) => sum + reviews.length, 0);
  };
  for (const [word, reviews] of words) {
    batch.set(word, [...(batch.get(word) ?? []), ...reviews]);
    size += reviews.length + 1;
    if (size < IMPORTED_AT_ONCE) continue;
    added += yield* step(store);
    batch = new Map();
    size = 0;
  }
  return added + (yield* step(store));
}

function* inEntries(imported: [string, PastReview[]][]): Generator<[string, PastReview[]][]> {
  let [start, size] = [0, 0];
  for (const [at, [, reviews]] of imported.entries()) {
    size += reviews.length;
    if (size < IMPORTED_IN_ENTRY && at < imported.length - 1) continue;
    yield imported.slice(start, at + 1);
    [start, size] = [at + 1, 0];
  }
}

/** Those of a word's reviews that its memory lacks and would keep. One from the future would hide all later answers. */
function newAmong(reviews: readonly PastReview[], known: number[], now: number): PastReview[] {
  const byTime = new Map(reviews.map(([at, rating]) => [Math.floor(at), rating]));
  for (const at of known) byTime.delete(at);
  const fresh = [...byTime].filter(([at]) => at > 0 && at <= now).sort(([a], [b]) => a - b);
  const oldestKept = Float64Array.from([...known, ...fresh.map(([at]) => at)])
    .sort()
    .at(-MAX_REVIEWS_OF_WORD);
  return fresh.filter(([at]) => at >= (oldestKept ?? 0));
}
