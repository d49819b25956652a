import { noReplay } from '../../domain/results/replay.js';
import { modeSummaries } from '../../games/modes.js';
import { attemptAt } from '../../words/attempt.js';
import { judgingFor } from '../../workers/lexicons.js';
import { exclusive, type Handlers, type Services } from './handler.js';

type Names =
  | 'practice'
  | 'review'
  | 'stats'
  | 'history'
  | 'appeal'
  | 'appeals'
  | 'settleAppeals'
  | 'modes'
  | 'dismiss'
  | 'replay';

export function studyHandlers({ store, pool, replays, dealer, clock }: Services): Handlers<Names> {
  return {
    async practice(session, { deck, level, words }, reply) {
      reply.ok(
        await store.practice(
          { user: session.loggedIn().name, deck, level },
          words,
          clock.now(),
          dealer.translates,
        ),
      );
    },

    review: exclusive<'review'>(async (session, { deck, word, text }, reply) => {
      const { name } = session.loggedIn();
      const { id, card: listed, ...languages } = await store.question(name, deck, word);
      const [card, judging] = await Promise.all([dealer.askable(listed, languages), judgingFor(languages)]);
      const attempt = attemptAt(card, text, judging);
      const dueInMs = await store.recordReview(name, id, attempt, clock.now());
      reply.ok({ verdict: attempt.verdict, spelling: attempt.spelling, answers: card.answers, dueInMs });
    }),

    async stats(session, { utcOffsetMinutes }, reply) {
      reply.ok(await store.stats(session.loggedIn().name, utcOffsetMinutes, clock.now()));
    },

    // One at a time, since a reply can be long.
    history: exclusive<'history'>(async (session, { limit, offset }, reply) => {
      reply.ok(await store.history(session.loggedIn().name, limit, offset, clock.now()));
    }),

    // One at a time, as a search may read every log that is kept.
    replay: exclusive<'replay'>(async (session, request, reply) => {
      const { name } = session.anyone();
      const match = request.match.trim().toLowerCase();
      const line = /^[\da-f]{12}$/.test(match) ? await replays.find(match) : undefined;
      if (line === undefined) throw noReplay(request.match);
      reply.ok(await (await pool.games()).replay(match, name, line));
    }),

    async dismiss(session, notice, reply) {
      await store.dismiss(session.loggedIn().name, notice);
      reply.ok({});
    },

    modes: (_session, _request, reply) => reply.ok({ modes: modeSummaries() }),

    async appeal(session, { word }, reply) {
      reply.ok(await store.appeal(session.loggedIn().name, word));
    },

    appeals: exclusive<'appeals'>(async (session, { accepted }, reply) => {
      reply.ok({ appeals: await store.appeals(session.deckOwner(), accepted) });
    }),

    async settleAppeals(session, { ids, accept }, reply) {
      reply.ok({ appeals: await store.settleAppeals(session.deckOwner(), ids, accept) });
    },
  };
}
