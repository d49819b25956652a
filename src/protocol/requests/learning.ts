import * as v from 'valibot';
import {
  DEFAULT_PRACTICE_WORDS,
  type Exercise,
  type Judgement,
  MAX_ANSWER_LENGTH,
  MAX_PRACTICE_WORDS,
  type Stats,
} from '../types.js';
import { request, shape } from './declare.js';
import { level, text, whole } from './fields.js';

/** Where the player's days begin. A `timeZone` that the server knows goes before the offset. */
export const localTime = {
  utcOffsetMinutes: v.optional(whole(-1440, 1440), 0),
  timeZone: v.optional(text()),
};

export const learning = {
  /** Replies `{exercises: [{deck, from, to, letters, word, isNew}], due}`. */
  practice: request(
    60,
    {
      deck: v.optional(text()),
      level,
      words: v.optional(whole(1, MAX_PRACTICE_WORDS), DEFAULT_PRACTICE_WORDS),
    },
    shape<{ exercises: Exercise[]; due: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies `{verdict, spelling?, answers, dueInMs}`. `text` is the answer to an exercise. */
  review: request(
    61,
    { deck: text(), word: text(), text: text(MAX_ANSWER_LENGTH) },
    shape<Judgement & { answers: string[]; dueInMs: number }>(),
    { serial: true },
  ),
  /**
   * Replies `{seen, known, due, streak, days: [{date, answered, right}], weakest: [{deck, word, answers, right,
   * wrong}]}`. Days are those of `timeZone`, such as `Europe/Rome`, or else of the offset.
   */
  stats: request(62, localTime, shape<Stats>(), {
    cost: 10,
    retry: 'repeat',
  }),
};
