import { charactersIn } from '../../domain/decks/user-decks.js';
import { randomCode } from '../../play/codes.js';
import type { Player } from '../../play/player.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Card, MAX_CARDS, MAX_DECK_BYTES } from '../../protocol/messages.js';
import { judge } from '../../words/judge.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import type { Handlers } from './handler.js';

type Names = 'decks' | 'deck' | 'check' | 'translate' | 'importDeck' | 'deleteDeck' | 'shareDeck' | 'addDeck';

const CODE_LENGTH = 8;

export function deckHandlers({ store, cardTranslator }: Services): Handlers<Names> {
  const uploads = new WeakMap<Player, { deck: string; entries: Card[]; characters: number }>();

  return {
    async decks(session, _request, reply) {
      reply.ok({ decks: await store.decks({ user: session.user?.name }) });
    },

    async deck(session, { deck, level, offset }, reply) {
      reply.ok(await store.deckPage({ user: session.user?.name, deck, level }, offset));
    },

    async check(session, { deck, answers }, reply) {
      const words = answers.map(({ word }) => word);
      const { cards, ...languages } = await store.lookUp({ user: session.user?.name, deck }, words);
      const [judging, completed] = await Promise.all([
        judgingFor(languages),
        cardTranslator.completeAll(cards, languages, session.user?.name ?? session.network),
      ]);
      const verdicts = answers.map(({ word, text }, at) => {
        const card = completed[at];
        if (!card?.answers.length) return { word, verdict: 'unknown-word' as const };
        return {
          word,
          verdict: judge(text, card, judging).verdict === 'right' ? ('right' as const) : ('wrong' as const),
        };
      });
      reply.ok({ verdicts });
    },

    async translate(session, { words, ...languages }, reply) {
      reply.ok({ entries: await cardTranslator.translateAll(words, languages, session.loggedIn().name) });
    },

    async importDeck(session, { entries, offset, more, ...deck }, reply) {
      const player = session.loggedIn();
      const newDeck = { ...deck, user: player.name };
      const earlier = uploads.get(player);
      uploads.delete(player);
      const upload = offset === 0 ? { deck: deck.deck, entries: [], characters: 0 } : earlier;
      if (upload?.entries.length !== offset || upload.deck !== deck.deck)
        throw new QuizzleError('invalid-request', 'upload-out-of-step', { offset });
      upload.entries.push(...entries);
      upload.characters += charactersIn(entries);
      if (upload.entries.length > MAX_CARDS || upload.characters > MAX_DECK_BYTES)
        throw new QuizzleError('too-large', 'deck-too-large', {
          entries: MAX_CARDS,
          characters: MAX_DECK_BYTES,
        });
      if (!more) return reply.ok(await store.saveDeck(newDeck, upload.entries));
      if (offset === 0) await store.checkNewDeck(newDeck);
      uploads.set(player, upload);
      reply.ok({ deck: deck.deck, entries: upload.entries.length });
    },

    async deleteDeck(session, { deck }, reply) {
      await store.deleteDeck(session.loggedIn().name, deck);
      reply.ok({});
    },

    async shareDeck(session, { deck, stop }, reply) {
      reply.ok(
        await store.shareDeck(session.loggedIn().name, deck, stop ? null : asCode(randomCode(CODE_LENGTH))),
      );
    },

    async addDeck(session, { code }, reply) {
      reply.ok(await store.addDeck(session.loggedIn().name, asCode(code)));
    },
  };
}

/** A deck's code in the form `ABCD-EFGH`, however it was typed. */
function asCode(text: string): string {
  const letters = parseCode(text).code;
  return `${letters.slice(0, CODE_LENGTH / 2)}-${letters.slice(CODE_LENGTH / 2)}`;
}
