import { parseCode } from '../../protocol/codes.js';
import type { Services } from '../services.js';
import { closedDeckNames } from './closed-decks.js';
import type { Handlers } from './handler.js';

type Names = 'appeal' | 'appeals' | 'settleAppeals' | 'myAppeals' | 'waitingAppeals';

export function announceAppeals(presence: Services['presence'], users: string[]): void {
  presence.publish({ kind: 'event', event: { event: 'appealsChanged' }, listeners: [...new Set(users)] });
}

export function appealHandlers(services: Services): Handlers<Names> {
  const { store, presence, date } = services;

  return {
    async appeal(session, request, reply) {
      const room = request.room && parseCode(request.room).code;
      const { name } = room || request.match ? session.anyone() : session.loggedIn();
      const { owner, ...filed } = await store.appeal(name, { ...request, room }, date());
      reply.ok(filed);
      announceAppeals(presence, [owner]);
    },

    async appeals(session, { accepted }, reply) {
      reply.ok({ appeals: await store.appeals(session.deckOwner(), accepted) });
    },

    async settleAppeals(session, { ids, accept }, reply) {
      const owner = session.deckOwner();
      const { appeals, players } = await store.settleAppeals(owner, ids, accept, date());
      reply.ok({ appeals });
      announceAppeals(presence, [owner, ...players]);
    },

    async myAppeals(session, _request, reply) {
      const { name } = session.loggedIn();
      const [appeals, closed] = await Promise.all([
        store.myAppeals(name, date()),
        closedDeckNames(services, name),
      ]);
      // An accepted appeal shows a right answer, so those on closed decks are left out.
      reply.ok({ appeals: appeals.filter(({ deck }) => !closed.includes(deck)) });
    },

    async waitingAppeals(session, _request, reply) {
      reply.ok(await store.waitingAppeals(session.deckOwner()));
    },
  };
}
