import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';
import { type Exercise, MAX_NEW_PER_DAY, type Rating, type StudyProgress } from '../study.js';
import {
  type CardBack,
  type Empty,
  type Judgement,
  MAX_ANSWER_LENGTH,
  MAX_PRACTICE_WORDS,
  type Stats,
} from '../types.js';
import { request, shape } from './declare.js';
import { flag, level, list, text, whole } from './fields.js';

/** Where the player's days begin. A `timeZone` that the server knows goes before the offset. */
export const localTime = {
  utcOffsetMinutes: v.optional(whole(-1440, 1440), 0),
  timeZone: v.optional(text()),
};

const BACKS = ['new', 'all'] as const;
const RATINGS: Rating[] = [1, 2, 3, 4];
const choice = <const Option extends string | number>(options: readonly Option[]) =>
  v.picklist(options, fieldFault('field-not-a-choice', { choices: options.join(', ') }));
const exercise = { deck: text(), word: text() };

export const learning = {
  /**
   * Replies `{exercises: [{deck, from, to, letters, word, isNew, card?, choices?}], due, newLeft}`. `all`, `tag`, `missed`
   * and `only` (a list of words) [revise](learning.md#revising). With `backs` as `new`, a new word has its `card` and
   * `choices: {texts, right}`; as `all`, every word has its `card`.
   */
  practice: request(
    60,
    {
      deck: v.optional(text()),
      level,
      words: v.optional(whole(1, MAX_PRACTICE_WORDS)),
      strict: flag(false),
      all: flag(false),
      tag: v.optional(text()),
      missed: flag(false),
      only: v.optional(list(text(), MAX_PRACTICE_WORDS)),
      backs: v.optional(choice(BACKS)),
      ...localTime,
    },
    shape<{ exercises: Exercise[]; due: number; newLeft: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /**
   * Replies `{verdict, spelling?, answers, dueInMs}` and the card's details. `text` is the answer to an exercise. Under
   * `revision`, a right answer to a word that is not due leaves its schedule alone.
   */
  review: request(
    61,
    { ...exercise, text: text(MAX_ANSWER_LENGTH), strict: flag(false), revision: flag(false) },
    shape<Judgement & CardBack & { dueInMs: number }>(),
    { serial: true },
  ),
  /** Replies `{dueInMs}`. `rating` is a flashcard's grade: 1 to 4 for Again, Hard, Good and Easy. */
  grade: request(
    140,
    { ...exercise, rating: choice(RATINGS), revision: flag(false) },
    shape<{ dueInMs: number }>(),
    {
      serial: true,
    },
  ),
  /** Replies `{}`. Takes back the word's latest `review` or `grade`, but no earlier one. */
  undoReview: request(141, exercise, shape<Empty>(), { cost: 2, retry: 'repeat' }),
  /** Replies `{}`. Counts the wrong answer `typed` in practice as right, for your own schedule. */
  claimReview: request(142, { ...exercise, typed: text(MAX_ANSWER_LENGTH) }, shape<Empty>(), {
    cost: 2,
    retry: 'repeat',
  }),
  /** Replies `{deck, word}`. Leaves a word out of practice, or with `stop` brings it back. */
  suspend: request(143, { ...exercise, stop: flag(false) }, shape<{ deck: string; word: string }>(), {
    cost: 2,
    retry: 'repeat',
  }),
  /** Replies `{words: [{deck, from, word}], total}`, with 1,000 words at most. */
  suspended: request(
    144,
    {},
    shape<{ words: { deck: string; from: string; word: string }[]; total: number }>(),
    {
      cost: 5,
      retry: 'repeat',
    },
  ),
  /** Replies `{tags: [{tag, words}]}`, with a deck's first 1,000 tags. */
  tags: request(145, { deck: text() }, shape<{ tags: { tag: string; words: number }[] }>(), {
    cost: 5,
    retry: 'repeat',
  }),
  /** Replies `{newPerDay, timeZone?}`, after setting the daily number of new words if it is given. */
  studySettings: request(
    146,
    { newPerDay: v.optional(whole(0, MAX_NEW_PER_DAY)) },
    shape<{ newPerDay: number; timeZone?: string }>(),
    { retry: 'repeat' },
  ),
  /** Replies `{decks: [{deck, from, to, new, learning, known, suspended}], forecast: [{date, due}]}`, for 28 days. */
  progress: request(147, localTime, shape<StudyProgress>(), { cost: 10, retry: 'repeat' }),
  /**
   * Replies `{seen, known, due, streak, days: [{date, answered, right}], weakest: [{deck, word, answers, right,
   * wrong}]}`. Days turn at 04:00 in `timeZone`, such as `Europe/Rome`, or else at the offset.
   */
  stats: request(62, localTime, shape<Stats>(), {
    cost: 10,
    retry: 'repeat',
  }),
};
