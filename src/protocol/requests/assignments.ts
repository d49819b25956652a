import * as v from 'valibot';
import {
  type AssignmentResults,
  type AssignmentSummary,
  type ClassAssignment,
  DEFAULT_ASSIGNMENTS,
  MAX_ASSIGNMENT_WORDS,
  MAX_CLASS_ASSIGNMENTS,
  MAX_TEST_MINUTES,
  MAX_TITLE_LENGTH,
  type MarkBook,
  type OpenAssignment,
  type OwnAssignment,
  type PupilTerm,
  type TestState,
} from '../assignments.js';
import {
  type Card,
  type CardBack,
  DEFAULT_PRACTICE_WORDS,
  type Empty,
  type Judgement,
  MAX_ANSWER_LENGTH,
  MAX_CARDS,
} from '../types.js';
import { request, shape } from './declare.js';
import { flag, level, list, record, text, whole, yesOrNo } from './fields.js';
import { localTime } from './learning.js';

const assignment = text();
/** A teacher who names the class is refused another class's assignment. */
const taught = { assignment, class: v.optional(text()) };
const answer = { assignment, word: text(), text: text(MAX_ANSWER_LENGTH) };
const minutes = v.optional(whole(1, MAX_TEST_MINUTES));
const extraTime = v.optional(list(record({ name: text(), minutes: whole(0, MAX_TEST_MINUTES) }), 200), []);
const title = v.optional(text(MAX_TITLE_LENGTH));
const place = v.optional(whole(1, MAX_CARDS));

export const assignments = {
  /**
   * Replies `{assignment, class, kind, title, deck, from, to, due, words, strict, minutes?, released?, leftOut}`; sets
   * [homework or a test](assignments.md). `level`, `tag`, `first`, `last` and `words` choose a part of the deck.
   * `extraTime` is a list of `{name, minutes}`. `leftOut` has the chosen words that make no question.
   */
  assign: request(
    200,
    {
      class: text(),
      deck: text(),
      due: text(),
      ...localTime,
      test: flag(false),
      strict: v.optional(yesOrNo),
      title,
      minutes,
      extraTime,
      level,
      tag: v.optional(text()),
      first: place,
      last: place,
      words: v.optional(list(text(), MAX_ASSIGNMENT_WORDS)),
    },
    shape<AssignmentSummary & { leftOut: string[] }>(),
    { cost: 20 },
  ),
  /** Replies as `assign` does, without `leftOut`; sets the words that the class failed as homework. A test must have been released. */
  assignFailed: request(201, { ...taught, due: text(), ...localTime, title }, shape<AssignmentSummary>(), {
    cost: 20,
  }),
  /** Replies the assignment, with its new `due`, `title`, `minutes` or `extraTime`. */
  changeAssignment: request(
    202,
    { ...taught, due: v.optional(text()), ...localTime, title, minutes, extraTime },
    shape<AssignmentSummary>(),
    { cost: 2, retry: 'repeat' },
  ),
  /** Replies `{}`; deletes it with the pupils' answers. */
  deleteAssignment: request(203, taught, shape<Empty>(), { cost: 20 }),
  /** Replies `{assignments, total}`: a class's, the latest first, each with how many of its `pupils` have `finished`. */
  classAssignments: request(
    204,
    { class: text(), limit: v.optional(whole(1, MAX_CLASS_ASSIGNMENTS), DEFAULT_ASSIGNMENTS) },
    shape<{ assignments: ClassAssignment[]; total: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /**
   * Replies the assignment with `columns: [{word, answers, right, asked}]` and `pupils: [{pupil, name, status, progress,
   * right, wrong, marks, typed}]`. `marks` has a letter for each word: `r`, `w`, `s` for skipped, or `-`.
   */
  assignmentResults: request(205, taught, shape<AssignmentResults>(), {
    cost: 20,
    retry: 'repeat',
  }),
  /** Replies the assignment with its `cards`, for a teacher. */
  worksheet: request(206, taught, shape<AssignmentSummary & { cards: Card[] }>(), {
    cost: 10,
    retry: 'repeat',
  }),
  /** Replies the test; ends it for those who are sitting it, and lets the pupils see their marks. */
  releaseTest: request(207, taught, shape<AssignmentSummary>(), { cost: 20, retry: 'repeat' }),
  /** Replies `{changed}`; gives the verdict to this pupil's answer, or with `all` to everyone who types the same. */
  overrule: request(
    208,
    { ...taught, name: text(), word: text(), right: yesOrNo, all: flag(false) },
    shape<{ changed: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies `{assignments, pupils: [{pupil, name, marks: [{status, progress, right, wrong}]}]}`. A pupil who has `moved` has `null` for work that they had not begun. */
  markBook: request(209, { class: text() }, shape<MarkBook>(), { cost: 100, retry: 'repeat' }),
  /** Replies `{pupil, name, assignments, weakest}`: one pupil's work for this class. */
  pupilTerm: request(210, { class: text(), name: text() }, shape<PupilTerm>(), { cost: 20, retry: 'repeat' }),

  /** Replies `{assignments}`: yours, each with its `status`, and those still to do first. */
  homework: request(211, {}, shape<{ assignments: OwnAssignment[] }>(), { cost: 2, retry: 'repeat' }),
  /**
   * Replies one of your assignments, with the next `words` of homework as `exercises`, the `question` and `remainingMs` of
   * a test that you are sitting, or the `marked` cards of one that is released. `start` starts a test. With `teach`, a
   * word that you have never answered has its `card` and `choices`.
   */
  openAssignment: request(
    212,
    {
      assignment,
      start: flag(false),
      teach: flag(false),
      words: v.optional(whole(1, MAX_ASSIGNMENT_WORDS), DEFAULT_PRACTICE_WORDS),
    },
    shape<OpenAssignment>(),
    {
      cost: 2,
      retry: 'repeat',
    },
  ),
  /** Replies `{verdict, spelling?, answers, left}`, with the card's details. `left` counts the words still to get right. */
  answerHomework: request(213, answer, shape<Judgement & CardBack & { left: number }>(), { serial: true }),
  /** Replies `{question?, remainingMs?}`, and no verdict. A word keeps its first answer. */
  answerTest: request(214, answer, shape<TestState>(), { serial: true, retry: 'repeat' }),
  /** Replies `{}`; ends your test before its last word. */
  handIn: request(215, { assignment }, shape<Empty>(), { serial: true, retry: 'repeat' }),
};
