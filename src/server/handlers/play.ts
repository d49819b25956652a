import { QuizzleError } from '../../protocol/errors.js';
import { termsOf } from '../terms.js';
import { exclusive, type Handlers, type Services } from './handler.js';

export function playHandlers(services: Services): Handlers<'challenge' | 'respond' | 'answer' | 'resign'> {
  const { store, decks } = services;
  const { challenges, matches } = services.lobby;
  return {
    // Later requests wait until the invitation is out, not until it is answered.
    challenge: exclusive<'challenge'>(async (session, request, reply) => {
      const player = session.online();
      const terms = termsOf(request, decks);
      if (request.bot === (request.name !== undefined)) {
        throw new QuizzleError(
          'invalid-request',
          'A challenge takes either a friend\'s "name" or "bot": true.',
        );
      }
      if (request.name === undefined) return challenges.challengeBot(player, terms, reply);
      const friend = await store.opponent(player.name, request.name);
      if (session.player === player) challenges.challengeFriend(player, friend, terms, reply);
    }),

    respond(session, { invitation, accept }, reply) {
      challenges.respond(session.loggedIn(), invitation, accept);
      reply.ok({});
    },

    answer(session, { match, index, text }, reply) {
      matches.act(session.online(), match, { kind: 'answer', index, text }, (verdict) => reply.ok(verdict));
    },

    resign(session, { match }, reply) {
      matches.resign(session.online(), match);
      reply.ok({});
    },
  };
}
