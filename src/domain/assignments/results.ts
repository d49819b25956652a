import { inSteps, type Work } from '../../base/work.js';
import { failedFirst, type PupilResult, type WordResult } from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import { type Pupil, type SchoolClass, withMovedPupils } from '../classes/classes.js';
import type { Features } from '../features.js';
import { type Assignment, showsAnswers } from './assignment.js';
import { finishedAt, firstMarks, isBegun, markOf, type Paper, UNANSWERED } from './paper.js';

const PUPILS_AT_ONCE = 50;

type Owners = Pick<Features, 'assignments'>;

/** Unless they have begun it, a pupil owes no work after they were moved away, nor any that was set and due before they came. */
export function isExpected(
  { dueAt, setAt = dueAt }: Assignment,
  { moved, joinedAt = 0 }: Pupil,
  paper: Paper,
): boolean {
  const cameAfter = setAt < joinedAt && dueAt <= joinedAt;
  return isBegun(paper) || !(moved || cameAfter);
}

export function resultOf(
  assignment: Assignment,
  { name, realName, moved }: Pupil,
  paper: Paper,
  now: number,
): PupilResult {
  const finished = finishedAt(assignment, paper, now);
  return {
    pupil: realName,
    name,
    moved,
    ...markOf(assignment, paper, now),
    marks: firstMarks(paper),
    typed: paper.typed,
    finishedAt: finished === undefined ? undefined : new Date(finished).toISOString(),
    extraMinutes: paper.extraMinutes,
  };
}

export function papersOf(
  { assignments }: Owners,
  assignment: Assignment,
  pupils: readonly Pupil[],
): Work<Paper[]> {
  return inSteps(pupils, PUPILS_AT_ONCE, (some) => assignments.papers.ofPupils(assignment, some));
}

/** How the class did on each card. A word that a pupil did not reach says nothing about it. */
export function* columnsOf(cards: Card[], papers: Pick<Paper, 'marks'>[]): Work<WordResult[]> {
  const columns: WordResult[] = [];
  for (const [place, { word, answers }] of cards.entries()) {
    const column = { word, answers, right: 0, asked: 0 };
    for (const { marks } of papers) {
      if (marks[place] !== UNANSWERED) column.asked++;
      if (marks[place] === 'r') column.right++;
    }
    columns.push(column);
    yield;
  }
  return columns;
}

/** The cards that the class fails, the worst first. They are for the class to see, so a test must have been released. */
export function* failedCards(
  owners: Owners,
  { assignment, group, cards }: { assignment: Assignment; group: SchoolClass; cards: Card[] },
): Work<Card[]> {
  if (!showsAnswers(assignment)) throw new QuizzleError('refused', 'test-not-released');
  const columns = yield* columnsOf(cards, yield* papersOf(owners, assignment, withMovedPupils(group).pupils));
  const failed = failedFirst(columns.map((column, place) => ({ place, ...column })));
  if (failed.length === 0) throw new QuizzleError('invalid-request', 'no-failed-words');
  return failed.map(({ place }) => cards[place] as Card);
}
