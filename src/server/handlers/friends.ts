import { Encoded } from '../../protocol/payload.js';
import { publishSeparation } from '../friend-notices.js';
import type { Services } from '../services.js';
import type { Handlers } from './handler.js';

type Names = 'addFriend' | 'removeFriend' | 'friends' | 'score' | 'ranking' | 'block' | 'unblock' | 'blocked';

export function friendHandlers({ store, limits, presence }: Services): Handlers<Names> {
  const { publish } = presence;
  return {
    async addFriend(session, request, reply) {
      const { name } = session.loggedIn();
      limits?.befriending.take(name);
      const friend = await store.addFriend(name, request.name);
      reply.ok({});
      publish({ kind: 'presence', name, listeners: [friend] });
      publish({ kind: 'inbox', name: friend });
    },

    async removeFriend(session, request, reply) {
      const { name } = session.loggedIn();
      publishSeparation(publish, name, await store.removeFriend(name, request.name));
      reply.ok({});
    },

    async block(session, request, reply) {
      const { name } = session.loggedIn();
      publishSeparation(publish, name, await store.block(name, request.name));
      reply.ok({});
    },

    async unblock(session, request, reply) {
      await store.unblock(session.loggedIn().name, request.name);
      reply.ok({});
    },

    async blocked(session, _request, reply) {
      reply.ok({ blocked: await store.blocked(session.loggedIn().name) });
    },

    async friends(session, _request, reply) {
      const names = await store.friendsAsText(session.loggedIn().name);
      // A name holds nothing that JSON escapes, and joining strings is quicker than encoding objects.
      let rows = '';
      for (let start = 0; start < names.length; ) {
        const space = names.indexOf(' ', start);
        const end = space < 0 ? names.length : space;
        const name = names.slice(start, end);
        rows += start === 0 ? '{"name":"' : ',{"name":"';
        rows += name;
        rows += presence.isOnline(name) ? '","online":true}' : '","online":false}';
        start = end + 1;
      }
      reply.ok(new Encoded(`{"friends":[${rows}]}`));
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
