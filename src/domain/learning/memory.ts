import { fsrs } from 'ts-fsrs';
import { DAY_MS, HOUR_MS } from '../../base/clock.js';
import { MAX_REVIEWS_OF_WORD } from '../../protocol/requests/transfer.js';
import type { Calendar } from './calendar.js';
import { isAnswer, isRevision, isRight, type Review, ratingOf, timeOf } from './reviews.js';

/** With FSRS's published weights, aiming at 90% recall. */
const scheduler = fsrs();
const KNOWN_RECALL = 0.8;
/** A word that was right just before the day turned waits this long all the same. */
const SHORTEST_WAIT_MS = 8 * HOUR_MS;

/** One user's past with one word. Its reviews are replaced, never edited. */
export interface Memory {
  /** The oldest first. */
  reviews: readonly Review[];
  right: number;
  wrong: number;
  /** The latest answer was not right. */
  isMissed: boolean;
  /** Kept by `estimateOf`, so that a duel need not run FSRS. */
  estimate: Estimate | undefined;
}

/** What FSRS makes of a word's reviews, in one calendar's days. */
export interface Estimate {
  dayOf: Calendar;
  stability: number;
  difficulty: number;
  /** The day of the latest answer that moved the schedule. */
  day: number;
  dueDay: number;
  /** A moment on `dueDay`, by which due words are ordered. */
  dueAt: number;
  notBefore: number;
}

export function memoryOf(reviews: readonly Review[], right: number, wrong: number): Memory {
  const latest = reviews.findLast(isAnswer);
  const isMissed = latest !== undefined && !isRight(latest);
  return { reviews, right, wrong, isMissed, estimate: undefined };
}

/** The memory with these reviews, each in its place in time. */
export function withReviews(before: Memory | undefined, added: Review[]): Memory {
  let { reviews = [], right = 0, wrong = 0 }: Partial<Memory> = before ?? {};
  for (const review of added) {
    if (isRight(review)) right++;
    else if (isAnswer(review)) wrong++;
  }
  const isInOrder = added.length === 1 && timeOf(added[0] as Review) >= timeOf(reviews.at(-1) ?? 0);
  reviews = reviews.concat(added);
  if (!isInOrder) reviews = reviews.toSorted((a, b) => timeOf(a) - timeOf(b));
  return memoryOf(
    reviews.length > MAX_REVIEWS_OF_WORD ? reviews.slice(-MAX_REVIEWS_OF_WORD) : reviews,
    right,
    wrong,
  );
}

/** A word that a match ended before has a memory, but has not been met. */
export const isMet = ({ right, wrong }: Memory) => right + wrong > 0;

/** Whether the last that was heard of the word is a miss, in practice or in a report. */
export const needsRepeating = ({ reviews }: Memory) => !isRight(reviews.at(-1) as Review);

export function estimateOf(memory: Memory, dayOf: Calendar): Estimate {
  if (memory.estimate?.dayOf === dayOf) return memory.estimate;
  const estimate: Estimate = {
    dayOf,
    stability: 0,
    difficulty: 0,
    day: 0,
    dueDay: -Infinity,
    dueAt: 0,
    notBefore: 0,
  };
  for (const review of memory.reviews) {
    const at = timeOf(review);
    const day = dayOf(at);
    if (isRevision(review) && isRight(review) && !isDue(estimate, at)) continue;
    if (isAnswer(review)) {
      const elapsed = Math.max(0, day - estimate.day);
      const { stability, difficulty } = scheduler.next_state(estimate, elapsed, ratingOf(review));
      estimate.stability = stability;
      estimate.difficulty = difficulty;
      estimate.day = day;
    }
    const interval = isRight(review) ? scheduler.next_interval(estimate.stability, 0) : 0;
    estimate.dueDay = day + interval;
    estimate.dueAt = at + interval * DAY_MS;
    estimate.notBefore = interval > 0 ? at + SHORTEST_WAIT_MS : 0;
  }
  memory.estimate = estimate;
  return estimate;
}

export function isDue({ dayOf, dueDay, notBefore }: Estimate, now: number): boolean {
  return now >= notBefore && dayOf(now) >= dueDay;
}

export function isKnown(memory: Memory, dayOf: Calendar, today: number): boolean {
  if (memory.isMissed || !isMet(memory)) return false;
  const { day, stability } = estimateOf(memory, dayOf);
  return scheduler.forgetting_curve(Math.max(0, today - day), stability) >= KNOWN_RECALL;
}
