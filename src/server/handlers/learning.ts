import { attemptAt } from '../../words/attempt.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import { checkDeckOpen, closedDeckNames } from './closed-decks.js';
import type { Handlers } from './handler.js';

type Names = 'practice' | 'review' | 'stats';

export function learningHandlers(services: Services): Handlers<Names> {
  const { store, cardTranslator, date } = services;
  return {
    async practice(session, { deck, level, words }, reply) {
      reply.ok(
        await store.practice(
          { user: session.loggedIn().name, deck, level },
          words,
          date(),
          cardTranslator.translates,
        ),
      );
    },

    async review(session, { deck, word, text }, reply) {
      const { name } = session.loggedIn();
      const { id, card: listed, ...languages } = await store.question(name, deck, word);
      const [card, judging] = await Promise.all([
        cardTranslator.askable(listed, languages, name),
        judgingFor(languages),
        checkDeckOpen(services, session, deck),
      ]);
      const attempt = attemptAt(card, text, judging);
      const dueInMs = await store.recordReview(name, id, attempt, date());
      reply.ok({ verdict: attempt.verdict, spelling: attempt.spelling, answers: card.answers, dueInMs });
    },

    async stats(session, { utcOffsetMinutes, timeZone }, reply) {
      const { name } = session.loggedIn();
      const stats = await store.stats(name, utcOffsetMinutes, date(), timeZone);
      const closed = await closedDeckNames(services, name);
      reply.ok({ ...stats, weakest: stats.weakest.filter(({ deck }) => !closed.includes(deck)) });
    },
  };
}
