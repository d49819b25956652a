import { Encoded } from '../../protocol/payload.js';
import type { Handlers, Services } from './handler.js';

type Names = 'addFriend' | 'removeFriend' | 'friends' | 'score' | 'ranking';

export function friendHandlers({ store, lobby: { presence, deliverMail } }: Services): Handlers<Names> {
  return {
    async addFriend(session, request, reply) {
      const { name } = session.loggedIn();
      const friend = await store.addFriend(name, request.name);
      reply.ok({});
      presence.tellAbout(name, friend);
    },

    async removeFriend(session, request, reply) {
      const friend = await store.removeFriend(session.loggedIn().name, request.name);
      reply.ok({});
      deliverMail(friend);
    },

    async friends(session, _request, reply) {
      const names = await store.friends(session.loggedIn().name);
      // A name holds nothing that JSON escapes, and joining strings is quicker than encoding objects.
      const rows = names.map((name) => `{"name":"${name}","online":${presence.find(name) !== undefined}}`);
      reply.ok(new Encoded(`{"friends":[${rows.join(',')}]}`));
    },

    async score(session, _request, reply) {
      reply.ok({ score: await store.score(session.loggedIn().name) });
    },

    async ranking(session, { all }, reply) {
      const { name } = session.loggedIn();
      reply.ok(await (all ? store.leaderboard(name) : store.ranking(name)));
    },
  };
}
