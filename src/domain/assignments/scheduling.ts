import type { Features } from '../features.js';
import { correctAnswer } from '../learning/history.js';
import { type Assignment, showsAnswers } from './assignment.js';
import { attemptsIn, finishedAt, type Paper } from './paper.js';

type Owners = Pick<Features, 'assignments' | 'schedules'>;

/**
 * Stores a test's paper. Its answers go into the pupil's answer log only once it is finished and released, since the
 * statistics, practice and appeals all give away the log's verdicts.
 */
export function saveTestPaper(
  features: Owners,
  test: Assignment,
  user: string,
  paper: Paper,
  now: number,
): void {
  const { assignments, schedules } = features;
  const isOver = finishedAt(test, paper, now) !== undefined;
  const isDue = isOver && showsAnswers(test) && !paper.isScheduled;
  if (isDue) {
    const attempts = attemptsIn(paper, assignments.cardsOf(test)).filter((each) => each !== undefined);
    schedules.record(user, {
      at: paper.answeredAt ?? now,
      deck: test.deck,
      attempts,
      source: 'typed',
      isRevision: true,
    });
  }
  // A test whose time is up stays noted until its release, since more time would let the pupil go on.
  if (isDue || paper.endedAt !== undefined) assignments.papers.noteOver(user, [test.id]);
  assignments.papers.save(
    test,
    user,
    isDue ? { ...paper, isScheduled: true, endedAt: finishedAt(test, paper, now) } : paper,
  );
}

/** Corrects the schedule for a verdict that was overruled after it went into the answer log. */
export function reschedule(
  { schedules }: Owners,
  { deck }: Assignment,
  user: string,
  { answeredAt: at = 0, isScheduled }: Paper,
  { word, right }: { word: string; right: boolean },
  now: number,
): void {
  if (!isScheduled) return;
  if (right) correctAnswer(schedules, { user, deck }, { kind: 'accepted', word, at }, now);
  else schedules.record(user, { at: now, deck, attempts: [], listed: [word] });
}
