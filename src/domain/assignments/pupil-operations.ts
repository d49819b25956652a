import { excerpt } from '../../base/text.js';
import { inSteps, step, type Work } from '../../base/work.js';
import { CARDS_FOR_CHOICES } from '../../games/choices.js';
import {
  type AssignmentKind,
  isFinished,
  type OpenAssignment,
  type OwnAssignment,
  type TestState,
} from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Judgement } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import type { Languages } from '../../words/languages.js';
import { checkNotArchived, pupilIn, type SchoolClass } from '../classes/classes.js';
import type { Features } from '../features.js';
import { type Assignment, showsAnswers, summaryOf } from './assignment.js';
import { type Asker, checkOpen } from './closed-decks.js';
import {
  attemptsIn,
  deadlineOf,
  finishedAt,
  isLearnt,
  isSitting,
  markOf,
  minutesFor,
  nextInTest,
  type Paper,
  UNANSWERED,
  withAttempt,
} from './paper.js';
import { isExpected } from './results.js';
import { saveTestPaper } from './scheduling.js';

const ASSIGNMENTS_AT_ONCE = 50;

/** The cards of a sitting of homework, which of them the pupil has never answered, and other cards for wrong choices. */
export interface NextCards {
  cards: Card[];
  isNew: boolean[];
  others: Card[];
}

export function pupilOperations(features: Features) {
  const { assignments, classes, decks, schedules } = features;
  const { papers } = assignments;

  const ownView = (
    assignment: Assignment,
    group: SchoolClass,
    paper: Paper,
    { user, now }: Asker,
  ): OwnAssignment => {
    const { status, progress, right } = markOf(assignment, paper, now);
    return {
      ...summaryOf(assignment, group.name, decks.nameFor(user, assignment.deck)),
      minutes: minutesFor(assignment, paper),
      status,
      progress,
      right: showsAnswers(assignment) && isFinished({ status }) ? right : undefined,
    };
  };
  const stateOf = (test: Assignment, paper: Paper, now: number): TestState => {
    const next = isSitting(test, paper, now) ? nextInTest(paper) : undefined;
    if (!next) return {};
    const { word } = assignments.cardsOf(test)[next.place] as Card;
    const deadline = deadlineOf(test, paper);
    return { question: { index: next.index, word }, remainingMs: deadline && deadline - now };
  };
  /** For a request that changes the pupil's paper. */
  const workOn = (kind: AssignmentKind, user: string, id: string) => {
    const { assignment, group } = assignments.setFor(user, id);
    if (assignment.kind !== kind)
      throw new QuizzleError('invalid-request', 'other-kind-of-assignment', { kind: assignment.kind });
    checkNotArchived(group);
    return assignment;
  };
  const ruled = (assignment: Assignment, place: number, attempt: Attempt): Attempt => {
    const isRight = assignments.rulingOn(assignment, place, attempt.typed);
    if (isRight === undefined) return attempt;
    return { ...attempt, verdict: isRight ? 'right' : 'wrong', spelling: undefined };
  };

  const nextCards = (homework: Assignment, paper: Paper, asker: Asker, count: number): NextCards => {
    checkOpen(features, asker, homework.deck);
    const met = schedules.of(asker.user).decks.get(homework.deck)?.words;
    const all = assignments.cardsOf(homework);
    const cards = all.filter((_, place) => !isLearnt(paper, place)).slice(0, count);
    return {
      cards,
      isNew: cards.map(({ word }) => !met?.has(word)),
      others: all.slice(0, CARDS_FOR_CHOICES),
    };
  };
  const markedCards = (test: Assignment, paper: Paper, asker: Asker): OpenAssignment['marked'] => {
    if (!showsAnswers(test) || finishedAt(test, paper, asker.now) === undefined) return undefined;
    checkOpen(features, asker, test.deck);
    if (!paper.isScheduled) saveTestPaper(features, test, asker.user, paper, asker.now);
    const cards = assignments.cardsOf(test);
    return attemptsIn(paper, cards).map((attempt, place) => ({
      ...(cards[place] as Card),
      typed: attempt?.typed ?? '',
      verdict: attempt?.verdict ?? 'skipped',
    }));
  };

  return {
    /** What is still to do, the earliest first, and then what is finished, the latest first. */
    *homework(asker: Asker): Work<OwnAssignment[]> {
      const { user } = asker;
      const own: OwnAssignment[] = [];
      for (const classId of yield* step(() => classes.idsOf(user))) {
        const group = yield* step(() => classes.find(classId));
        const pupil = group && pupilIn(group, user);
        if (!group || group.archived || !pupil) continue;
        const set = yield* step(() => assignments.ofClass(classId).filter(({ kind }) => kind !== 'live'));
        const views = yield* inSteps(set, ASSIGNMENTS_AT_ONCE, (some) =>
          papers.ofAssignments(some, user).flatMap((paper, at) => {
            const assignment = some[at] as Assignment;
            return isExpected(assignment, pupil, paper) ? ownView(assignment, group, paper, asker) : [];
          }),
        );
        own.push(...views);
      }
      own.sort((a, b) => Date.parse(a.due) - Date.parse(b.due));
      return [...own.filter((each) => !isFinished(each)), ...own.filter(isFinished).reverse()];
    },

    /** With a `seed`, it starts a test that has not been started. */
    openAssignment(
      asker: Asker,
      id: string,
      words: number,
      seed: number | null,
    ): OpenAssignment & { next?: NextCards } {
      const { user, now } = asker;
      const { assignment, group } = assignments.setFor(user, id);
      let paper = papers.of(assignment, user);
      if (assignment.kind === 'test' && seed !== null && paper.startedAt === undefined) {
        checkNotArchived(group);
        if (asker.closed?.includes(assignment.deck)) throw new QuizzleError('busy', 'game-before-test');
        paper = { ...paper, startedAt: now, seed };
        papers.save(assignment, user, paper);
        papers.noteBegun(user, assignment.id);
      }
      const view = { ...ownView(assignment, group, paper, asker), letters: assignment.letters };
      return assignment.kind === 'homework'
        ? { ...view, next: nextCards(assignment, paper, asker, words) }
        : { ...view, ...stateOf(assignment, paper, now), marked: markedCards(assignment, paper, asker) };
    },

    /** What an answer to this word is judged by. */
    assignedCard(
      asker: Asker,
      kind: AssignmentKind,
      id: string,
      word: string,
    ): Languages & { strict: boolean; card: Card } {
      const assignment = workOn(kind, asker.user, id);
      const { deck, from, to, strict } = assignment;
      if (kind === 'homework') checkOpen(features, asker, deck);
      // Which words a test has is a secret too, so any but the open one and those answered is refused alike.
      else {
        const paper = papers.of(assignment, asker.user);
        const place = assignments.cardsOf(assignment).findIndex((card) => card.word === word);
        const isOpen = paper.startedAt !== undefined && nextInTest(paper)?.place === place;
        if (!isOpen && (paper.marks[place] ?? UNANSWERED) === UNANSWERED)
          throw new QuizzleError('invalid-request', 'test-word-not-asked', { word: excerpt(word) });
      }
      const card = assignments.cardsOf(assignment)[assignments.placeOf(assignment, word)] as Card;
      return { from, to, strict, card };
    },

    answerHomework({ user, now }: Asker, id: string, judged: Attempt): Judgement & { left: number } {
      const homework = workOn('homework', user, id);
      const place = assignments.placeOf(homework, judged.word);
      const attempt = ruled(homework, place, judged);
      const paper = withAttempt(papers.of(homework, user), place, attempt, now);
      papers.save(homework, user, paper);
      schedules.record(user, {
        at: now,
        deck: homework.deck,
        attempts: [attempt],
        source: 'typed',
        isRevision: true,
      });
      const left = homework.words - markOf(homework, paper, now).progress;
      return { verdict: attempt.verdict, spelling: attempt.spelling, left };
    },

    /** Only the first answer to a word counts, so a retry, or a second device, changes nothing. */
    answerTest({ user, now }: Asker, id: string, attempt: Attempt): TestState {
      const test = workOn('test', user, id);
      const place = assignments.placeOf(test, attempt.word);
      const before = papers.of(test, user);
      if (before.marks[place] !== UNANSWERED) return stateOf(test, before, now);
      if (!isSitting(test, before, now)) throw new QuizzleError('timeout', 'test-over');
      const paper = withAttempt(before, place, ruled(test, place, attempt), now);
      saveTestPaper(
        features,
        test,
        user,
        paper.marks.includes(UNANSWERED) ? paper : { ...paper, endedAt: now },
        now,
      );
      return stateOf(test, paper, now);
    },

    handIn({ user, now }: Asker, id: string): void {
      const test = workOn('test', user, id);
      const paper = papers.of(test, user);
      if (paper.startedAt === undefined) throw new QuizzleError('invalid-request', 'test-not-started');
      if (isSitting(test, paper, now)) saveTestPaper(features, test, user, { ...paper, endedAt: now }, now);
    },
  };
}
