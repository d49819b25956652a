import { failedFirst, type PupilResult, type WordResult } from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import type { Pupil, SchoolClass } from '../classes/classes.js';
import type { Features } from '../features.js';
import type { Assignment } from './assignment.js';
import { finishedAt, firstMarks, markOf, type Paper, UNANSWERED } from './paper.js';

export function resultOf(
  assignment: Assignment,
  { name, realName }: Pupil,
  paper: Paper,
  now: number,
): PupilResult {
  const finished = finishedAt(assignment, paper, now);
  return {
    pupil: realName,
    name,
    ...markOf(assignment, paper, now),
    marks: firstMarks(paper),
    typed: paper.typed,
    finishedAt: finished === undefined ? undefined : new Date(finished).toISOString(),
    extraMinutes: paper.extraMinutes,
  };
}

/** How the class did on each card. A word that a pupil did not reach says nothing about it. */
export function columnsOf(cards: Card[], papers: Pick<Paper, 'marks'>[]): WordResult[] {
  return cards.map(({ word, answers }, place) => {
    const column = { word, answers, right: 0, asked: 0 };
    for (const { marks } of papers) {
      if (marks[place] !== UNANSWERED) column.asked++;
      if (marks[place] === 'r') column.right++;
    }
    return column;
  });
}

/** The cards that the class fails, the worst first. */
export function failedCards(
  { assignments }: Pick<Features, 'assignments'>,
  assignment: Assignment,
  { pupils }: SchoolClass,
): Card[] {
  const cards = assignments.cardsOf(assignment);
  const columns = columnsOf(cards, assignments.papers.ofPupils(assignment, pupils));
  const failed = failedFirst(columns.map((column, place) => ({ ...column, place })));
  if (failed.length === 0) throw new QuizzleError('invalid-request', 'no-failed-words');
  return failed.map(({ place }) => cards[place] as Card);
}
