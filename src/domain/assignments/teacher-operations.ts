import { inSteps, step, type Work } from '../../base/work.js';
import type { AssignmentSummary } from '../../protocol/assignments.js';
import { forwardOf } from '../../protocol/deck-names.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, CheckedRequest } from '../../protocol/messages.js';
import type { Languages } from '../../words/languages.js';
import { tidy } from '../../words/spelling.js';
import { checkNotArchived, type Pupil, type SchoolClass, withMovedPupils } from '../classes/classes.js';
import { pupilNamed } from '../classes/roster.js';
import type { Features } from '../features.js';
import { type Assignment, summaryOf } from './assignment.js';
import type { NamedAssignment } from './assignments.js';
import { type Asker, checkOpen } from './closed-decks.js';
import { cardsIn } from './deck-part.js';
import { endOfDay } from './due-date.js';
import { finishedAt, type Paper, withRuling } from './paper.js';
import { failedCards } from './results.js';
import { reschedule, saveTestPaper } from './scheduling.js';

/** Keeps the one record that holds an assignment's cards quick to read. */
const MAX_CHARACTERS = 500_000;
const PUPILS_AT_ONCE = 5;

type Assign = CheckedRequest<'assign'>;
type TimeLimit = Pick<Assign, 'minutes' | 'extraTime'>;

/** The cards that were chosen for an assignment, and the id of their deck. */
export interface Choice extends Languages {
  deck: string;
  letters: string;
  strict: boolean;
  cards: Card[];
}

export function teacherOperations(features: Features) {
  const { assignments, classes, decks, lentDecks } = features;
  const { papers } = assignments;

  const summaryFor = (user: string, assignment: Assignment, group: SchoolClass) =>
    summaryOf(assignment, group.name, decks.nameFor(user, assignment.deck));
  const changeable = (user: string, named: NamedAssignment) => {
    const found = assignments.taughtBy(user, named);
    checkNotArchived(found.group);
    return found;
  };
  const grantExtraTime = (assignment: Assignment, group: SchoolClass, { extraTime }: TimeLimit) => {
    for (const { name: typed, minutes } of extraTime) {
      const { name } = pupilNamed(group, typed);
      papers.save(assignment, name, { ...papers.of(assignment, name), extraMinutes: minutes || undefined });
    }
  };

  return {
    /** Refuses now what `addAssignment` would refuse after the cards were translated. */
    *chooseCards(asker: Asker, request: Assign): Work<Choice & { leftOut: string[] }> {
      const { user } = asker;
      const { test, strict = test, minutes, extraTime } = request;
      endOfDay(request.due, request);
      checkTimeLimit({ kind: test ? 'test' : 'homework', minutes }, extraTime);
      const { id, deck } = yield* step(() => {
        checkNotArchived(classes.taughtBy(user, request.class));
        const id = decks.idOf(user, request.deck);
        checkOpen(features, asker, id);
        return { id, deck: decks.openAt(id, request.level) };
      });
      const { from, to, letters } = deck;
      return { deck: id, from, to, letters, strict, ...(yield* cardsIn(deck, request, strict)) };
    },

    addAssignment(
      { user, now }: Asker,
      id: string,
      request: Assign,
      { cards, ...choice }: Choice,
    ): AssignmentSummary {
      const group = classes.taughtBy(user, request.class);
      checkNotArchived(group);
      if (cards.length === 0) throw new QuizzleError('invalid-request', 'assignment-empty');
      if (JSON.stringify(cards).length > MAX_CHARACTERS)
        throw new QuizzleError('quota-exceeded', 'assignment-too-large', { most: MAX_CHARACTERS });
      const { due, minutes } = request;
      const assignment: Assignment = {
        ...choice,
        id,
        classId: group.id,
        kind: request.test ? 'test' : 'homework',
        title: tidy(request.title ?? '') || forwardOf(decks.nameFor(user, choice.deck)),
        loan: decks.exists(choice.deck) ? lentDecks.keyFor(choice.deck, id) : undefined,
        words: cards.length,
        due,
        dueAt: endOfDay(due, request),
        setAt: now,
        minutes,
      };
      assignments.add(assignment, cards);
      grantExtraTime(assignment, group, request);
      return summaryFor(user, assignment, group);
    },

    *assignFailed(
      { user, now }: Asker,
      id: string,
      request: CheckedRequest<'assignFailed'>,
    ): Work<AssignmentSummary> {
      const failed = yield* step(() => {
        const found = changeable(user, request);
        return { ...found, cards: assignments.cardsOf(found.assignment) };
      });
      const cards = yield* failedCards(features, failed);
      return yield* step(() => {
        const { assignment: earlier, group } = changeable(user, request);
        const homework: Assignment = {
          ...earlier,
          id,
          kind: 'homework',
          title: tidy(request.title ?? '') || earlier.title,
          words: cards.length,
          due: request.due,
          dueAt: endOfDay(request.due, request),
          setAt: now,
          minutes: undefined,
          releasedAt: undefined,
        };
        assignments.add(homework, cards);
        return summaryFor(user, homework, group);
      });
    },

    changeAssignment(user: string, request: CheckedRequest<'changeAssignment'>): AssignmentSummary {
      const { assignment: before, group } = changeable(user, request);
      const { due, minutes = before.minutes } = request;
      const assignment = {
        ...before,
        ...(due !== undefined && { due, dueAt: endOfDay(due, request) }),
        title: tidy(request.title ?? '') || before.title,
        minutes,
      };
      checkTimeLimit(assignment, request.extraTime);
      assignments.save(assignment);
      grantExtraTime(assignment, group, request);
      return summaryFor(user, assignment, group);
    },

    deleteAssignment(user: string, named: NamedAssignment): void {
      const { assignment, group } = assignments.taughtBy(user, named);
      assignments.delete(group, assignment.id);
    },

    /** All papers are collected in the step that lets the answers out. A release that is cut off can be repeated. */
    *releaseTest({ user, now }: Asker, named: NamedAssignment): Work<AssignmentSummary> {
      const { test, group } = yield* step(() => {
        const { assignment, group: present } = assignments.taughtBy(user, named);
        const group = withMovedPupils(present);
        if (assignment.kind !== 'test')
          throw new QuizzleError('invalid-request', 'other-kind-of-assignment', { kind: assignment.kind });
        if (assignment.releasedAt !== undefined) return { test: assignment, group };
        const test = { ...assignment, releasedAt: now };
        assignments.save(test);
        for (const [at, paper] of papers.ofPupils(test, group.pupils).entries()) {
          if (paper.startedAt === undefined || paper.endedAt !== undefined) continue;
          const endedAt = finishedAt(test, paper, now) ?? now;
          papers.save(test, (group.pupils[at] as Pupil).name, { ...paper, endedAt });
        }
        return { test, group };
      });
      const names = group.pupils.map(({ name }) => name);
      yield* inSteps(names, PUPILS_AT_ONCE, (some) => {
        for (const name of some) {
          const paper = papers.of(test, name);
          if (paper.endedAt !== undefined && !paper.isScheduled)
            saveTestPaper(features, test, name, paper, now);
        }
        return [];
      });
      return yield* step(() => summaryFor(user, test, group));
    },

    /** Returns how many papers it changed. */
    overrule({ user, now }: Asker, request: CheckedRequest<'overrule'>): number {
      const { word, right, all } = request;
      const { assignment, group: present } = changeable(user, request);
      const group = withMovedPupils(present);
      const pupil = pupilNamed(group, request.name);
      const place = assignments.placeOf(assignment, word);
      const typed = papers.of(assignment, pupil.name).typed[place];
      if (!typed)
        throw new QuizzleError('invalid-request', 'nothing-to-overrule', { name: pupil.realName, word });
      if (all) assignments.addRuling(assignment, [place, typed, right]);
      const pupils = all ? group.pupils : [pupil];
      const before = papers.ofPupils(assignment, pupils);
      let changed = 0;
      for (const [at, { name }] of pupils.entries()) {
        const paper = before[at] as Paper;
        const ruled = paper.typed[place] === typed ? withRuling(assignment, paper, place, right) : paper;
        if (ruled === paper) continue;
        papers.save(assignment, name, ruled);
        reschedule(features, assignment, name, paper, request, now);
        changed++;
      }
      return changed;
    },
  };
}

function checkTimeLimit(
  { kind, minutes }: Pick<Assignment, 'kind' | 'minutes'>,
  extraTime: Assign['extraTime'],
): void {
  if (minutes && kind !== 'test') throw new QuizzleError('invalid-request', 'time-limit-needs-test');
  if (!minutes && extraTime.length > 0) throw new QuizzleError('invalid-request', 'extra-time-needs-limit');
}
