import type { Rating } from '../../protocol/study.js';

export const [AGAIN, HARD, GOOD] = [1, 2, 3] as const;

/**
 * Where a review came from. `played` is a game, `typed` practice or homework, and `graded` the learner's own rating: a
 * flashcard, an import or "I was right". `listed` is no answer: it makes due a word that a report lists as missed.
 */
export type Source = (typeof SOURCES)[number];
const SOURCES = ['played', 'typed', 'graded', 'listed'] as const;

/** A review's time, rating, source and whether it was revision, in one number, since a user may have 200,000. */
export type Review = number;
const [SOURCE_UNIT, REVISION_UNIT, TIME_UNIT] = [4, 16, 32];

export function reviewOf(at: number, rating: Rating, source: Source, isRevision = false): Review {
  const kind = Number(isRevision) * REVISION_UNIT + SOURCES.indexOf(source) * SOURCE_UNIT;
  return Math.floor(at) * TIME_UNIT + kind + rating - 1;
}

export const timeOf = (review: Review) => Math.floor(review / TIME_UNIT);
// Masks see only a number's low 32 bits, which is enough here, and are much faster than remainders of large numbers.
export const ratingOf = (review: Review) => ((review & (SOURCE_UNIT - 1)) + 1) as Rating;
export const sourceOf = (review: Review) =>
  SOURCES[(review & (REVISION_UNIT - SOURCE_UNIT)) / SOURCE_UNIT] as Source;
export const isRevision = (review: Review) => (review & REVISION_UNIT) !== 0;
export const isAnswer = (review: Review) => sourceOf(review) !== 'listed';
export const isRight = (review: Review) => ratingOf(review) !== AGAIN;
