import { inSlices } from '../../base/work.js';
import type { Asker } from '../../domain/assignments/closed-decks.js';
import type { NextCards } from '../../domain/assignments/pupil-operations.js';
import { learningChoices } from '../../games/learning-choices.js';
import type { Sender } from '../../net/sender.js';
import { newMatchId } from '../../play/codes.js';
import type { DeckQuery } from '../../play/lobby.js';
import type { AssignmentKind, OpenAssignment } from '../../protocol/assignments.js';
import type { Card, CheckedRequest } from '../../protocol/messages.js';
import type { assignments } from '../../protocol/requests/assignments.js';
import type { Exercise } from '../../protocol/study.js';
import { attemptAt } from '../../words/attempt.js';
import { backOf } from '../../words/marked.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import type { Session } from '../session.js';
import type { Handlers } from './handler.js';

export function assignmentHandlers(services: Services): Handlers<keyof typeof assignments> {
  const { store, presence, sessions, cardTranslator, date, random } = services;

  const askerOf = (session: Session): Asker => ({ user: session.loggedIn().name, now: date() });
  /** For a request that shows answers. */
  const readerOf = async (session: Session, query: DeckQuery = 'closedDecksOf'): Promise<Asker> => {
    const asker = askerOf(session);
    return { ...asker, closed: await presence[query](asker.user) };
  };
  const judged = async (asker: Asker, kind: AssignmentKind, request: CheckedRequest<'answerTest'>) => {
    const { card, ...terms } = await store.assignedCard(asker, kind, request.assignment, request.word);
    return { card, attempt: attemptAt(card, request.text, await judgingFor(terms)) };
  };
  const exercisesOf = async (homework: OpenAssignment, next: NextCards, teach: boolean, sender: Sender) => {
    const { deck, from, to, letters } = homework;
    const taught = next.cards.filter((_, at) => teach && next.isNew[at]);
    const judging = await judgingFor({ from, to });
    const choices = await inSlices(learningChoices(taught, next.others, judging, random), sender);
    return next.cards.map((card, at): Exercise => {
      const place = taught.indexOf(card);
      const teaching = place >= 0 && { card: backOf(card), choices: choices[place] };
      return { deck, from, to, letters, word: card.word, isNew: next.isNew[at] === true, ...teaching };
    });
  };

  return {
    async assign(session, request, reply) {
      const sender = sessions.senderOf(session);
      const asker = await readerOf(session);
      const { leftOut, ...choice } = await sender.runCostly(() => store.chooseCards(asker, request));
      const { from, to } = choice;
      const completed = cardTranslator.translates
        ? ((await sender.waitOutside(
            cardTranslator.completeAll(choice.cards, { from, to }, asker.user),
          )) as Card[])
        : choice.cards;
      const cards = completed.filter(({ answers }) => answers.length > 0);
      for (const { word, answers } of completed) if (answers.length === 0) leftOut.push(word);
      const added = await sender.runCostly(() =>
        store.addAssignment(asker, newMatchId(), request, { ...choice, cards }),
      );
      reply.ok({ ...added, leftOut });
    },

    async assignFailed(session, request, reply) {
      reply.ok(await store.assignFailed(askerOf(session), newMatchId(), request));
    },

    async changeAssignment(session, request, reply) {
      reply.ok(await store.changeAssignment(session.loggedIn().name, request));
    },

    async deleteAssignment(session, request, reply) {
      await store.deleteAssignment(session.loggedIn().name, request);
      reply.ok({});
    },

    async classAssignments(session, request, reply) {
      reply.ok(await store.classAssignments(askerOf(session), request.class, request.limit));
    },

    async assignmentResults(session, request, reply) {
      const sender = sessions.senderOf(session);
      const asker = await readerOf(session);
      reply.ok(await sender.runCostly(() => store.assignmentResults(asker, request)));
    },

    async worksheet(session, request, reply) {
      reply.ok(await store.worksheet(await readerOf(session), request));
    },

    async releaseTest(session, request, reply) {
      reply.ok(await store.releaseTest(askerOf(session), request));
    },

    async overrule(session, request, reply) {
      reply.ok({ changed: await store.overrule(askerOf(session), request) });
    },

    async markBook(session, request, reply) {
      reply.ok(await store.markBook(askerOf(session), request.class));
    },

    async pupilTerm(session, request, reply) {
      reply.ok(await store.pupilTerm(askerOf(session), request.class, request.name));
    },

    async homework(session, _request, reply) {
      reply.ok({ assignments: await store.homework(askerOf(session)) });
    },

    async openAssignment(session, { assignment, start, teach, words }, reply) {
      const sender = sessions.senderOf(session);
      const asker = await readerOf(session, start ? 'decksInPlayBy' : 'closedDecksOf');
      const { next, ...opened } = await sender.runCostly(() =>
        store.openAssignment(asker, assignment, words, start ? random() : null),
      );
      reply.ok({ ...opened, exercises: next && (await exercisesOf(opened, next, teach, sender)) });
    },

    async answerHomework(session, request, reply) {
      const asker = await readerOf(session);
      const { card, attempt } = await judged(asker, 'homework', request);
      reply.ok({ ...(await store.answerHomework(asker, request.assignment, attempt)), ...backOf(card) });
    },

    // An answer counts as of its arrival, however long judging and storing it take.
    async answerTest(session, request, reply) {
      const asker = askerOf(session);
      const { attempt } = await judged(asker, 'test', request);
      reply.ok(await store.answerTest(asker, request.assignment, attempt));
    },

    async handIn(session, { assignment }, reply) {
      await store.handIn(askerOf(session), assignment);
      reply.ok({});
    },
  };
}
