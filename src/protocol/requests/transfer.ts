import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';
import type { Report, Verdict } from '../types.js';
import { request, shape } from './declare.js';
import { flag, list, offset, record, text, whole } from './fields.js';

// Bringing a history in from another program, and taking one's own away.

/** A word's schedule rests on its latest reviews only. */
export const MAX_REVIEWS_OF_WORD = 500;
export const MAX_WORDS_WITH_REVIEWS = 2000;
const GRADES = [1, 2, 3, 4] as const;

/** A time in milliseconds since 1970, and one of the four buttons: Again, Hard, Good or Easy. */
export type PastReview = [at: number, grade: (typeof GRADES)[number]];

/** One row of a user's answers. docs/your-data.md explains each `kind`. */
export type PastAnswer = {
  time: string;
  deck: string;
  word: string;
  kind:
    | 'game'
    | 'typed'
    | 'graded'
    | 'imported'
    | 'claimed'
    | 'accepted'
    | 'undone'
    | 'suspended'
    | 'unsuspended';
  verdict?: Verdict;
  typed?: string;
  spelling?: string;
  grade?: number;
};

const grade = v.picklist(GRADES, fieldFault('field-not-a-choice', { choices: GRADES.join(', ') }));
const review = v.tuple([whole(1, Number.MAX_SAFE_INTEGER), grade], fieldFault('field-not-list'));

export const transfer = {
  /**
   * Replies `{added}`: how many reviews were new. For a deck of your own, it takes up to 2,000 `{word, reviews: [[time,
   * grade]], suspended?}`. With `NAME:reverse`, `word` is still the entry's own.
   */
  importReviews: request(
    160,
    {
      deck: text(),
      words: list(
        record({ word: text(), reviews: list(review, MAX_REVIEWS_OF_WORD), suspended: flag(false) }),
        MAX_WORDS_WITH_REVIEWS,
      ),
    },
    shape<{ added: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /**
   * Replies `{answers: [{time, deck, word, kind, verdict?, typed?, spelling?, grade?}], next, total}`. Ask again with `next`
   * as the `offset` until it is `total`.
   */
  pastAnswers: request(161, { offset }, shape<{ answers: PastAnswer[]; next: number; total: number }>(), {
    cost: 20,
    retry: 'repeat',
  }),
  /** Replies `{results, next, total}`, paged likewise: the `report` of each of your matches, the newest first. */
  pastResults: request(162, { offset }, shape<{ results: Report[]; next: number; total: number }>(), {
    cost: 20,
    retry: 'repeat',
  }),
};
