import { randomUUID } from 'node:crypto';
import { inSlices, type Work } from '../../base/work.js';
import type { NewDeck } from '../../domain/decks/operations.js';
import { holdersOfStrayAnswers, withoutAccepted } from '../../domain/decks/without-accepted.js';
import type { Sender } from '../../net/sender.js';
import { randomCode } from '../../play/codes.js';
import { parseCode } from '../../protocol/codes.js';
import type { Card, Reply, Request } from '../../protocol/messages.js';
import { type Judging, judge } from '../../words/judge.js';
import type { Languages } from '../../words/languages.js';
import { judgingFor } from '../../workers/lexicons.js';
import type { Services } from '../services.js';
import { Uploads } from '../uploads.js';
import { checkDeckOpen } from './closed-decks.js';
import type { Handlers } from './handler.js';

type Names =
  | 'decks'
  | 'deck'
  | 'check'
  | 'translate'
  | 'importDeck'
  | 'deleteDeck'
  | 'renameDeck'
  | 'shareDeck'
  | 'addDeck';

type Verdicts = Reply<'check'>['verdicts'];

const CODE_LENGTH = 8;
const UNKNOWN_WORD = { verdict: 'unknown-word', spelling: undefined } as const;

export function deckHandlers(services: Services): Handlers<Names> {
  const { store, cardTranslator, sessions, clock } = services;
  const uploads = new Uploads(clock);

  /** Keeps the answers that were accepted on appeal out of a deck that is saved again, even where their word is respelt. */
  const apartFromAccepted = async (sender: Sender, deck: NewDeck, given: Card[][]) => {
    const accepted = deck.replace ? await sender.runCostly(() => store.acceptedAnswers(deck)) : [];
    if (accepted.length === 0) return { pages: given, respellings: [] };
    const holders = await inSlices(holdersOfStrayAnswers(given, accepted), sender);
    const respellings =
      holders.length > 0 ? await sender.runCostly(() => store.respellings(deck, holders)) : [];
    const words = new Map(respellings.map(({ id, word }) => [id, word]));
    const respelt = accepted.map((each) => ({ ...each, word: words.get(each.id) ?? each.word }));
    return { pages: await inSlices(withoutAccepted(given, respelt), sender), respellings };
  };

  const save = async (sender: Sender, deck: NewDeck & Languages, given: Card[][]) => {
    const { pages, respellings } = await apartFromAccepted(sender, deck, given);
    if (pages.length === 1)
      return sender.runCostly(() => store.saveDeck(deck, pages[0] as Card[], respellings));
    const draft = randomUUID();
    try {
      for (const [page, cards] of pages.entries())
        await sender.runCostly(() => store.saveDeckPage(deck.user, draft, page, cards));
      return await sender.runCostly(() => store.saveDeck(deck, draft, respellings));
    } catch (error) {
      // A draft that cannot be deleted now makes way for later ones.
      await store.deleteDraft(deck.user, draft).catch(() => {});
      throw error;
    }
  };

  return {
    async decks(session, _request, reply) {
      reply.ok({ decks: await store.decks({ user: session.user?.name }) });
    },

    async deck(session, { deck, level, offset }, reply) {
      const page = await store.deckPage({ user: session.user?.name, deck, level }, offset);
      await checkDeckOpen(services, session, deck);
      reply.ok(page);
    },

    async check(session, { deck, answers, strict }, reply) {
      const sender = sessions.senderOf(session);
      const user = session.user?.name;
      const verdicts: Verdicts = [];
      do {
        const rest = answers.slice(verdicts.length);
        const words = rest.map(({ word }) => word);
        const { cards, ...languages } = await sender.runCostly(() => store.lookUp({ user, deck }, words));
        const completing = cardTranslator.completeAll(cards, languages, user ?? session.network);
        const [judging, completed] = await Promise.all([
          judgingFor({ ...languages, strict }),
          cardTranslator.translates ? sender.waitOutside(completing) : completing,
        ]);
        verdicts.push(...(await inSlices(judgeAll(rest, completed, judging), sender)));
      } while (verdicts.length < answers.length && !session.connection.isClosed);
      await checkDeckOpen(services, session, deck);
      reply.ok({ verdicts });
    },

    async translate(session, { words, ...languages }, reply) {
      const { name } = session.loggedIn();
      await store.checkNotTestedIn(name, languages, services.date());
      reply.ok({ entries: await cardTranslator.translateAll(words, languages, name) });
    },

    async importDeck(session, { entries, offset, more, ...deck }, reply) {
      const player = session.loggedIn();
      const newDeck = { ...deck, user: player.name };
      const sender = sessions.senderOf(session);
      const upload = uploads.take(player, deck.deck, offset, deck);
      if (offset === 0) await store.checkNewDeck(newDeck);
      await inSlices(upload.add(entries), sender);
      if (!more) return reply.ok(await save(sender, newDeck, await inSlices(upload.pages(), sender)));
      uploads.keep(player, upload);
      reply.ok({ deck: deck.deck, entries: upload.entries });
    },

    async deleteDeck(session, { deck }, reply) {
      await store.deleteDeck(session.loggedIn().name, deck);
      reply.ok({});
    },

    async renameDeck(session, { deck, name }, reply) {
      reply.ok(await store.renameDeck(session.loggedIn().name, deck, name));
    },

    async shareDeck(session, { deck, stop, renew }, reply) {
      reply.ok(
        await store.shareDeck(
          session.loggedIn().name,
          deck,
          stop ? null : asCode(randomCode(CODE_LENGTH)),
          renew,
        ),
      );
    },

    async addDeck(session, { code }, reply) {
      reply.ok(await store.addDeck(session.loggedIn().name, asCode(code)));
    },
  };
}

/** Judges as many of the answers as there are cards. */
function* judgeAll(
  answers: Request<'check'>['answers'],
  cards: (Card | null)[],
  judging: Judging,
): Work<Verdicts> {
  const verdicts: Verdicts = [];
  for (const [at, { word, text }] of answers.slice(0, cards.length).entries()) {
    const card = cards[at];
    const { verdict, spelling } = card?.answers.length ? judge(text, card, judging) : UNKNOWN_WORD;
    verdicts.push({ word, verdict: verdict === 'skipped' ? 'wrong' : verdict, spelling });
    yield;
  }
  return verdicts;
}

/** A deck's code in the form `ABCD-EFGH`, however it was typed. */
function asCode(text: string): string {
  const letters = parseCode(text).code;
  return `${letters.slice(0, CODE_LENGTH / 2)}-${letters.slice(CODE_LENGTH / 2)}`;
}
