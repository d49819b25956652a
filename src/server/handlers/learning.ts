import { inSlices } from '../../base/work.js';
import { learningChoices } from '../../games/learning-choices.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import { type Exercise, MAX_LISTED } from '../../protocol/study.js';
import { attemptAt } from '../../words/attempt.js';
import { lacksAnswers } from '../../words/deck.js';
import { backOf } from '../../words/marked.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import { announceAppeals } from './appeals.js';
import { checkDeckOpen, closedDeckNames } from './closed-decks.js';
import type { Handlers } from './handler.js';

type Names =
  | 'practice'
  | 'review'
  | 'grade'
  | 'undoReview'
  | 'claimReview'
  | 'suspend'
  | 'suspended'
  | 'tags'
  | 'studySettings'
  | 'stats'
  | 'progress';

const cardOf = ({ word, card }: Exercise): Card => ({ word, answers: [], ...card });

export function learningHandlers(services: Services): Handlers<Names> {
  const { store, cardTranslator, sessions, presence, date, random } = services;

  /** Fetches the answers that a list left out. A word that gets none is asked without being taught. */
  async function translateBacks(exercises: Exercise[], user: string): Promise<void> {
    const bare = exercises.filter((each) => each.card && lacksAnswers(cardOf(each)));
    for (const deck of new Set(bare.map((each) => each.deck))) {
      const own = bare.filter((each) => each.deck === deck);
      const { from, to } = own[0] as Exercise;
      const cards = await cardTranslator.completeAll(own.map(cardOf), { from, to }, user).catch((error) => {
        if (!(error instanceof QuizzleError)) throw error;
        return [];
      });
      for (const [at, exercise] of own.entries()) {
        const card = cards[at];
        exercise.card = card?.answers.length ? backOf(card) : undefined;
      }
    }
  }

  return {
    async practice(session, { words, utcOffsetMinutes, timeZone, ...wanted }, reply) {
      const user = session.loggedIn().name;
      const { others, ...sitting } = await store.practice(
        { ...wanted, user, place: { utcOffsetMinutes, timeZone } },
        words ?? null,
        date(),
        cardTranslator.translates,
      );
      if (!wanted.backs) return reply.ok(sitting);
      await translateBacks(sitting.exercises, user);
      for (const [deck, lenders] of others) {
        const taught = sitting.exercises.filter((each) => each.deck === deck && each.card);
        const [first] = taught;
        if (!first) continue;
        const work = learningChoices(taught.map(cardOf), lenders, await judgingFor(first), random);
        const choices = await inSlices(work, sessions.senderOf(session));
        for (const [at, exercise] of taught.entries()) exercise.choices = choices[at];
      }
      const closed = await closedDeckNames(services, user);
      const exercises = sitting.exercises.filter(({ deck }) => !closed.includes(deck));
      if (exercises.length === 0 && sitting.exercises[0])
        await checkDeckOpen(services, session, sitting.exercises[0].deck);
      reply.ok({ ...sitting, exercises });
    },

    async review(session, { deck, word, text, strict, revision }, reply) {
      const { name } = session.loggedIn();
      const { id, card: listed, ...languages } = await store.question(name, deck, word, strict);
      const [card, judging] = await Promise.all([
        cardTranslator.askable(listed, languages, name),
        judgingFor({ ...languages, strict }),
        checkDeckOpen(services, session, deck),
      ]);
      const attempt = attemptAt(card, text, judging);
      const dueInMs = await store.recordReview(name, id, attempt, date(), { revision });
      reply.ok({ verdict: attempt.verdict, spelling: attempt.spelling, ...backOf(card), dueInMs });
    },

    async grade(session, { deck, word, rating, revision }, reply) {
      const { name } = session.loggedIn();
      const { id } = await store.question(name, deck, word, true);
      const attempt = { word, verdict: rating === 1 ? 'wrong' : 'right' } as const;
      reply.ok({ dueInMs: await store.recordReview(name, id, attempt, date(), { rating, revision }) });
    },

    async undoReview(session, { deck, word }, reply) {
      const { name } = session.loggedIn();
      const owner = await store.undoReview(name, deck, word, date());
      reply.ok({});
      if (owner !== undefined) announceAppeals(presence, [owner, name]);
    },

    async claimReview(session, { deck, word, typed }, reply) {
      await store.claimReview(session.loggedIn().name, deck, word, typed, date());
      reply.ok({});
    },

    async suspend(session, { deck, word, stop }, reply) {
      reply.ok(await store.suspend(session.loggedIn().name, deck, word, stop, date()));
    },

    async suspended(session, _request, reply) {
      reply.ok(await store.suspended(session.loggedIn().name));
    },

    async tags(session, { deck }, reply) {
      reply.ok({ tags: await store.tags(session.loggedIn().name, deck, MAX_LISTED) });
    },

    async studySettings(session, { newPerDay }, reply) {
      reply.ok(await store.studySettings(session.loggedIn().name, { newPerDay }));
    },

    async stats(session, { utcOffsetMinutes, timeZone }, reply) {
      const { name } = session.loggedIn();
      const stats = await store.stats(name, utcOffsetMinutes, date(), timeZone);
      const closed = await closedDeckNames(services, name);
      reply.ok({ ...stats, weakest: stats.weakest.filter(({ deck }) => !closed.includes(deck)) });
    },

    async progress(session, place, reply) {
      reply.ok(await store.progress(session.loggedIn().name, place, date()));
    },
  };
}
