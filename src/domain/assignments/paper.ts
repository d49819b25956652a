import { Shuffle, seeded } from '../../base/random.js';
import { type Mark, VERDICT_OF_MARK, type WorkStatus } from '../../protocol/assignments.js';
import type { Card } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import type { Assignment } from './assignment.js';

const MINUTE_MS = 60_000;
export const UNANSWERED = '-';
/** A word of homework that was missed at first, and got right later. */
const CORRECTED = 'c';

/** One pupil's work on one assignment. */
export interface Paper {
  /** A letter for each card: `r`, `w` or `s` for the verdict on its first try, or `UNANSWERED` or `CORRECTED`. */
  marks: string;
  /** The first try at each card. */
  typed: string[];
  /** Absent on a paper that only holds extra time, which was granted before the pupil started. */
  startedAt?: number;
  answeredAt?: number;
  /** When a test was handed in, or collected by its release. */
  endedAt?: number;
  extraMinutes?: number;
  /** Shuffles a test's cards for this pupil. */
  seed?: number;
  /** A test's answers have gone into the pupil's review schedule. */
  isScheduled?: true;
}

export function blankPaper({ words }: Assignment): Paper {
  return { marks: UNANSWERED.repeat(words), typed: new Array(words).fill('') };
}

export function isBegun({ startedAt }: Paper): boolean {
  return startedAt !== undefined;
}

export function isLearnt({ marks }: Paper, place: number): boolean {
  return marks[place] === 'r' || marks[place] === CORRECTED;
}

/** The marks of the first tries alone. */
export function firstMarks({ marks, typed }: Paper): string {
  return marks.replaceAll(CORRECTED, (_, place: number) => (typed[place] ? 'w' : 's'));
}

/** Only a word's first try is kept. Of a later one it matters only whether it was right. */
export function withAttempt(
  paper: Paper,
  place: number,
  { verdict, typed = '' }: Attempt,
  at: number,
): Paper {
  if (isLearnt(paper, place)) return paper;
  const times = { startedAt: paper.startedAt ?? at, answeredAt: at };
  if (paper.marks[place] !== UNANSWERED)
    return verdict === 'right' ? { ...withMark(paper, place, CORRECTED), ...times } : paper;
  return { ...withMark(paper, place, verdict.charAt(0)), typed: paper.typed.with(place, typed), ...times };
}

/** A word of homework that was done stays done. */
export function withRuling({ kind }: Assignment, paper: Paper, place: number, isRight: boolean): Paper {
  if (isRight === (paper.marks[place] === 'r')) return paper;
  return withMark(paper, place, isRight ? 'r' : kind === 'homework' ? CORRECTED : 'w');
}

export function minutesFor({ minutes }: Assignment, paper: Paper): number | undefined {
  return minutes && minutes + (paper.extraMinutes ?? 0);
}

/** When a test's time is up, if it has a limit and has been started. */
export function deadlineOf(assignment: Assignment, paper: Paper): number | undefined {
  const minutes = minutesFor(assignment, paper);
  return minutes && paper.startedAt !== undefined ? paper.startedAt + minutes * MINUTE_MS : undefined;
}

/** When the work was finished, if it is. No timer ends a test: it counts as over once `now` is past its deadline. */
export function finishedAt(assignment: Assignment, paper: Paper, now: number): number | undefined {
  if (progressOf(assignment, paper) === assignment.words) return paper.answeredAt;
  const deadline = deadlineOf(assignment, paper);
  return paper.endedAt ?? (deadline !== undefined && deadline <= now ? deadline : undefined);
}

export function isSitting(assignment: Assignment, paper: Paper, now: number): boolean {
  return (
    assignment.kind === 'test' &&
    paper.startedAt !== undefined &&
    finishedAt(assignment, paper, now) === undefined
  );
}

/** The place of the card that a test asks next, and its number in this pupil's order. */
export function nextInTest({ marks, seed = 0 }: Paper): { place: number; index: number } | undefined {
  const order = new Shuffle(marks.length, seeded(seed));
  for (let index = 0; order.left > 0; index++) {
    const place = order.next();
    if (marks[place] === UNANSWERED) return { place, index };
  }
  return undefined;
}

export function markOf(assignment: Assignment, paper: Paper, now: number): Mark {
  const finished = finishedAt(assignment, paper, now);
  const right = countOf(paper, 'r');
  // In a room, a pupil who came late or missed a game was not asked every word.
  const isAskedAll = finished !== undefined && assignment.kind !== 'live';
  const asked = assignment.words - (isAskedAll ? 0 : countOf(paper, UNANSWERED));
  const progress = progressOf(assignment, paper);
  return { status: statusOf(assignment, paper, finished, now), progress, right, wrong: asked - right };
}

export function attemptsIn(paper: Paper, cards: Card[]): (Attempt | undefined)[] {
  return Array.from(firstMarks(paper), (mark, place) => {
    const verdict = VERDICT_OF_MARK[mark];
    return verdict && { word: (cards[place] as Card).word, verdict, typed: paper.typed[place] || undefined };
  });
}

/** A test that is begun after its release is late whatever the date, since the answers were out. */
function statusOf(
  { kind, dueAt, releasedAt = Number.POSITIVE_INFINITY }: Assignment,
  { startedAt }: Paper,
  finished: number | undefined,
  now: number,
): WorkStatus {
  if (kind === 'live') return finished === undefined ? 'absent' : 'done';
  if (finished !== undefined) return finished >= dueAt || (startedAt ?? 0) > releasedAt ? 'late' : 'done';
  if (now >= dueAt) return 'overdue';
  return startedAt === undefined ? 'waiting' : 'started';
}

function progressOf({ kind, words }: Assignment, paper: Paper): number {
  return kind === 'homework'
    ? countOf(paper, 'r') + countOf(paper, CORRECTED)
    : words - countOf(paper, UNANSWERED);
}

function countOf({ marks }: Paper, mark: string): number {
  const code = mark.charCodeAt(0);
  let count = 0;
  for (let at = 0; at < marks.length; at++) if (marks.charCodeAt(at) === code) count++;
  return count;
}

function withMark(paper: Paper, place: number, mark: string): Paper {
  return { ...paper, marks: paper.marks.slice(0, place) + mark + paper.marks.slice(place + 1) };
}
