import type { Exercise } from './study.js';
import type { Card, Verdict } from './types.js';

// The limits and shapes of the messages about homework and tests.

export const MAX_ASSIGNMENT_WORDS = 1000;
export const MAX_CLASS_ASSIGNMENTS = 500;
export const MAX_TITLE_LENGTH = 60;
export const MAX_TEST_MINUTES = 600;
export const DEFAULT_ASSIGNMENTS = 20;

/** `live` is what was played in a room for the class. */
export type AssignmentKind = 'homework' | 'test' | 'live';
/** `late` work is finished, and `overdue` work is not. An `absent` pupil was not in the room. */
export type WorkStatus = 'waiting' | 'started' | 'done' | 'late' | 'overdue' | 'absent';

export type AssignmentSummary = {
  assignment: string;
  /** The class's name. */
  class: string;
  kind: AssignmentKind;
  /** The teacher's, or else the deck's name. */
  title: string;
  deck: string;
  from: string;
  to: string;
  /** The last day, in the teacher's time zone. */
  due: string;
  words: number;
  strict: boolean;
  /** A test's time limit. A pupil's includes their extra time. */
  minutes?: number;
  /** Whether the pupils may see a test's marks. */
  released?: boolean;
};

/** `progress` counts the words of homework that have been got right, or those of a test that have been answered. */
export type WorkProgress = { status: WorkStatus; progress: number };
/** `right` counts first tries. A pupil gets it for a test only once that is released. */
export type OwnAssignment = AssignmentSummary & WorkProgress & { right?: number };

export type TestQuestion = { index: number; word: string };
/** It has no `question` once the test is over. */
export type TestState = { question?: TestQuestion; remainingMs?: number };
type MarkedCard = Card & { typed: string; verdict: Verdict };
/** An assignment as its pupil may see it now. */
export type OpenAssignment = OwnAssignment &
  TestState & {
    letters: string;
    /** The next of the words of homework that are still to be got right. */
    exercises?: Exercise[];
    /** A finished test, once it is released. */
    marked?: MarkedCard[];
  };

/** `right` and `wrong` count first tries. A skipped word is wrong, and so is one that a finished test did not reach. */
export type Mark = WorkProgress & { right: number; wrong: number };
/** `pupil` is the real name, and `name` the account's. One who has `moved` is in another class now. */
export type PupilName = { pupil: string; name: string; moved?: true };
export type PupilResult = PupilName &
  Mark & {
    /** A letter for each word's first try: `r` for right, `w` for wrong, `s` for skipped, `-` for none. */
    marks: string;
    typed: string[];
    finishedAt?: string;
    extraMinutes?: number;
  };
/** `right` of the `asked` pupils got the word at their first try. */
export type WordResult = { word: string; answers: string[]; right: number; asked: number };
export type AssignmentResults = AssignmentSummary & {
  classId: string;
  columns: WordResult[];
  pupils: PupilResult[];
};
export type ClassAssignment = AssignmentSummary & { finished: number; pupils: number };
/** Each pupil has a mark for each of the `assignments`, which stand in the order in which they were set. It is `null` for work that they did not begin, if they have moved or it was due before they came. */
export type MarkBook = {
  assignments: AssignmentSummary[];
  pupils: (PupilName & { marks: (Mark | null)[] })[];
};
export type PupilTerm = PupilName & {
  assignments: (AssignmentSummary & Mark)[];
  /** The words that they missed most often. */
  weakest: { word: string; answers: string[]; from: string; to: string; missed: number }[];
};

export const VERDICT_OF_MARK: Record<string, Verdict | undefined> = { r: 'right', w: 'wrong', s: 'skipped' };

export function isFinished({ status }: Pick<WorkProgress, 'status'>): boolean {
  return status === 'done' || status === 'late';
}

/** A class fails a word if this share of those who were asked missed it. */
const FAILING_SHARE = 1 / 4;

/** The words that the class fails, the worst first. If there are none, those that anyone missed. */
export function failedFirst<Word extends WordResult>(words: Word[]): Word[] {
  const shareOf = ({ right, asked }: Word) => 1 - right / asked;
  const missed = words.filter(({ right, asked }) => right < asked).sort((a, b) => shareOf(b) - shareOf(a));
  const failed = missed.filter((word) => shareOf(word) >= FAILING_SHARE);
  return failed.length > 0 ? failed : missed;
}
