import { DECK_PAGE } from '../../protocol/messages.js';
import type { Handlers, Services } from './handler.js';

export function deckHandlers({ decks }: Services): Handlers<'decks' | 'deck'> {
  return {
    decks(_session, _request, reply) {
      reply.ok({
        decks: decks.all.map(({ name, from, to, cards }) => ({
          deck: name,
          from,
          to,
          entries: cards.length,
        })),
      });
    },

    deck(_session, { deck, offset }, reply) {
      const { cards } = decks.named(deck);
      reply.ok({ entries: cards.slice(offset, offset + DECK_PAGE), total: cards.length });
    },
  };
}
