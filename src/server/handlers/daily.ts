import { forwardOf, isReversed } from '../../protocol/deck-names.js';
import { DAILY_MODE, DAILY_WORDS } from '../../protocol/requests/daily.js';
import { attemptAt } from '../../words/attempt.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import { checkDeckOpen } from './closed-decks.js';
import type { Handlers } from './handler.js';

export function dailyHandlers(services: Services): Handlers<'daily' | 'dailyAnswer' | 'today'> {
  const { store, cardTranslator, date: now } = services;

  /** It has no seed, and the words do not exist before the day's first request. */
  const drawWords = async (user: string, deck: string, drawnAt: number) => {
    const { settings, candidates } = await store.drawForAnyone({
      user,
      now: drawnAt,
      deck,
      mode: DAILY_MODE,
      seconds: 0,
      usualWords: DAILY_WORDS,
      translatesAll: cardTranslator.translatesAll,
    });
    const cards = await cardTranslator.cardsFor(settings, candidates, () => true);
    const { from, to, letters } = settings;
    await store.addDailyDraw(settings.deck, { drawnAt, from, to, letters, cards });
  };

  return {
    async daily(session, { deck: named = '', date }, reply) {
      const user = session.loggedIn().name;
      const at = now();
      const deck = forwardOf(named) ? named : await store.usualDailyDeck(user, at, isReversed(named));
      const choice = { user, deck, date };
      await checkDeckOpen(services, session, deck);
      if (date === undefined && !(await store.hasDailyDraw(choice, at))) await drawWords(user, deck, at);
      reply.ok(await store.daily(choice, at));
    },

    async dailyAnswer(session, { deck, date, index, text }, reply) {
      const choice = { user: session.loggedIn().name, deck, date };
      const [{ card, ...languages }] = await Promise.all([
        store.dailyCard(choice, index, now()),
        checkDeckOpen(services, session, deck),
      ]);
      const attempt = attemptAt(card, text, await judgingFor(languages));
      reply.ok(await store.answerDaily(choice, index, attempt, now()));
    },

    async today(session, localTime, reply) {
      reply.ok(await store.today(session.loggedIn().name, localTime, now()));
    },
  };
}
