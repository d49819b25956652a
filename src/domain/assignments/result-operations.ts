import { step, type Work } from '../../base/work.js';
import { CARDS_FOR_CHOICES } from '../../games/choices.js';
import {
  type AssignmentResults,
  type ClassAssignment,
  isFinished,
  type Mark,
  type MarkBook,
  type PupilTerm,
} from '../../protocol/assignments.js';
import { MAX_WORDS, type Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { Draw, DrawRequest } from '../challenges/draw-operations.js';
import { type Pupil, type SchoolClass, withMovedPupils } from '../classes/classes.js';
import { pupilNamed } from '../classes/roster.js';
import type { Features } from '../features.js';
import { type Assignment, summaryOf } from './assignment.js';
import type { NamedAssignment } from './assignments.js';
import { type Asker, checkOpen } from './closed-decks.js';
import { firstMarks, markOf, type Paper } from './paper.js';
import { columnsOf, failedCards, isExpected, papersOf, resultOf } from './results.js';

const WEAKEST = 20;

/** What a class's teachers see of its work. */
export function assignmentResultOperations(features: Features) {
  const { assignments, classes, decks } = features;
  const { papers } = assignments;

  const summaryFor = (user: string, assignment: Assignment, group: SchoolClass) =>
    summaryOf(assignment, group.name, decks.nameFor(user, assignment.deck));
  const workOf = (user: string, typed: string) => {
    const group = classes.taughtBy(user, typed);
    return { group, set: assignments.ofClass(group.id) };
  };
  /** A teacher may be a pupil in another class, and sit a test on this deck. */
  const withCards = (asker: Asker, named: NamedAssignment) => {
    const { assignment, group } = assignments.taughtBy(asker.user, named);
    checkOpen(features, asker, assignment.deck);
    return { assignment, group, cards: assignments.cardsOf(assignment) };
  };
  function* marksOf(assignment: Assignment, pupils: readonly Pupil[], now: number): Work<(Mark | null)[]> {
    const marks: (Mark | null)[] = [];
    for (const [at, paper] of (yield* papersOf(features, assignment, pupils)).entries()) {
      marks.push(isExpected(assignment, pupils[at] as Pupil, paper) ? markOf(assignment, paper, now) : null);
      yield;
    }
    return marks;
  }

  return {
    *classAssignments({ user, now }: Asker, typed: string, limit: number): Work<Reply<'classAssignments'>> {
      const { group, set } = yield* step(() => workOf(user, typed));
      const listed: ClassAssignment[] = [];
      for (const assignment of set.slice(-limit).reverse()) {
        const marks = (yield* marksOf(assignment, withMovedPupils(group).pupils, now)).filter(
          (mark) => mark !== null,
        );
        const summary = yield* step(() => summaryFor(user, assignment, group));
        listed.push({ ...summary, finished: marks.filter(isFinished).length, pupils: marks.length });
      }
      return { assignments: listed, total: set.length };
    },

    *assignmentResults(asker: Asker, named: NamedAssignment): Work<Encoded<AssignmentResults>> {
      const { assignment, group, cards, summary } = yield* step(() => {
        const found = withCards(asker, named);
        return { ...found, summary: summaryFor(asker.user, found.assignment, found.group) };
      });
      const { pupils } = withMovedPupils(group);
      const all = yield* papersOf(features, assignment, pupils);
      const head = JSON.stringify({ ...summary, classId: group.id, columns: yield* columnsOf(cards, all) });
      const rows: string[] = [];
      for (const [at, pupil] of pupils.entries()) {
        const paper = all[at] as Paper;
        if (isExpected(assignment, pupil, paper))
          rows.push(JSON.stringify(resultOf(assignment, pupil, paper, asker.now)));
        yield;
      }
      return new Encoded(`${head.slice(0, -1)},"pupils":[${rows.join(',')}]}`);
    },

    worksheet(asker: Asker, named: NamedAssignment): Reply<'worksheet'> {
      const { assignment, group, cards } = withCards(asker, named);
      return { ...summaryFor(asker.user, assignment, group), cards };
    },

    *markBook({ user, now }: Asker, typed: string): Work<Encoded<MarkBook>> {
      const { group, set } = yield* step(() => workOf(user, typed));
      const summaries = yield* step(() => set.map((each) => summaryFor(user, each, group)));
      const { pupils } = withMovedPupils(group);
      const columns: (Mark | null)[][] = [];
      for (const assignment of set) columns.push(yield* marksOf(assignment, pupils, now));
      const rows: string[] = [];
      for (const [at, { name, realName, moved }] of pupils.entries()) {
        rows.push(JSON.stringify({ pupil: realName, name, moved, marks: columns.map((marks) => marks[at]) }));
        yield;
      }
      return new Encoded(`{"assignments":${JSON.stringify(summaries)},"pupils":[${rows.join(',')}]}`);
    },

    *pupilTerm({ user, now }: Asker, typed: string, typedName: string): Work<PupilTerm> {
      const { group, set } = yield* step(() => workOf(user, typed));
      const pupil = pupilNamed(withMovedPupils(group), typedName);
      const { name, realName, moved } = pupil;
      const closed = yield* step(() => assignments.satBy(user, now).length > 0);
      const term: PupilTerm['assignments'] = [];
      const weakest = new Map<string, PupilTerm['weakest'][number]>();
      for (const assignment of set) {
        const { paper, cards, summary } = yield* step(() => {
          const paper = papers.of(assignment, name);
          const cards = paper.answeredAt === undefined || closed ? [] : assignments.cardsOf(assignment);
          return { paper, cards, summary: summaryFor(user, assignment, group) };
        });
        if (isExpected(assignment, pupil, paper))
          term.push({ ...summary, ...markOf(assignment, paper, now) });
        const { from, to } = assignment;
        const marks = firstMarks(paper);
        for (const [place, { word, answers }] of cards.entries()) {
          if (marks[place] !== 'w' && marks[place] !== 's') continue;
          const key = `${from} ${to} ${word}`;
          weakest.set(key, { word, answers, from, to, missed: (weakest.get(key)?.missed ?? 0) + 1 });
        }
      }
      const latestFirst = [...weakest.values()].reverse();
      return {
        pupil: realName,
        name,
        moved,
        assignments: term.reverse(),
        weakest: latestFirst.sort((a, b) => b.missed - a.missed).slice(0, WEAKEST),
      };
    },

    /** Draws a quiz of the words that the class fails. It is unrated, since its players have seen the answers. */
    *drawFailed(
      { user, now, mode, seconds, words = MAX_WORDS, offersChoices }: DrawRequest,
      id: string,
    ): Work<Draw> {
      const found = yield* step(() => withCards({ user, now }, { assignment: id }));
      const { assignment, cards } = found;
      const candidates = (yield* failedCards(features, found)).slice(0, words);
      const { deck, from, to, letters } = assignment;
      const strict = assignment.strict || undefined;
      return {
        settings: { mode, deck, from, to, letters, strict, words: candidates.length, seconds, rated: false },
        candidates,
        others: offersChoices ? cards.slice(0, CARDS_FOR_CHOICES) : undefined,
      };
    },
  };
}
