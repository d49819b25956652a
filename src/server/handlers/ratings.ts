import type { Services } from '../services.js';
import type { Handlers } from './handler.js';

export function ratingHandlers({ store, date }: Services): Handlers<'standings' | 'records'> {
  return {
    async standings(session, { by, all }, reply) {
      reply.ok(await store.standings(session.loggedIn().name, by, all, date()));
    },

    async records(session, _request, reply) {
      reply.ok(await store.records(session.loggedIn().name));
    },
  };
}
