import { QuizzleError } from '../../protocol/errors.js';
import type { Services } from '../services.js';
import { closedDeckNames } from './closed-decks.js';
import type { Handlers } from './handler.js';

export function transferHandlers(
  services: Services,
): Handlers<'importReviews' | 'pastAnswers' | 'pastResults'> {
  const { store, date } = services;
  /** A page may show any deck's answers, and a download with a gap would pass for a whole one. */
  const checkAllOpen = async (name: string) => {
    const [deck] = await closedDeckNames(services, name);
    if (deck !== undefined) throw new QuizzleError('busy', 'deck-closed', { deck });
  };

  return {
    async importReviews(session, request, reply) {
      reply.ok({ added: await store.importReviews(session.loggedIn().name, request, date()) });
    },

    async pastAnswers(session, { offset }, reply) {
      const { name } = session.loggedIn();
      const page = await store.pastAnswers(name, offset);
      await checkAllOpen(name);
      reply.ok(page);
    },

    async pastResults(session, { offset }, reply) {
      const { name } = session.loggedIn();
      const page = await store.pastResults(name, offset);
      await checkAllOpen(name);
      reply.ok(page);
    },
  };
}
