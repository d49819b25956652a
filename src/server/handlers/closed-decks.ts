import { QuizzleError } from '../../protocol/errors.js';
import type { Services } from '../services.js';
import type { Session } from '../session.js';
import type { Handlers } from './handler.js';

// A deck is closed to a player who is in a rated duel or a quiz on it, or sits a test on it, on this connection or any other.

type Sources = Pick<Services, 'presence' | 'store' | 'date'>;

/** The lobbies know of duels and quizzes. Tests are in the store, so that they close their decks after a restart too. */
async function closedDeckIds({ presence, store, date }: Sources, account: string): Promise<string[]> {
  return (await Promise.all([presence.closedDecksOf(account), store.decksOfTests(account, date())])).flat();
}

/** `deck` is as the player typed it. */
export async function checkDeckOpen(
  services: Sources,
  { player, user }: Session,
  deck: string | undefined,
): Promise<void> {
  const closed = player ? await closedDeckIds(services, player.name) : [];
  if (closed.length > 0) await services.store.checkDeckOpen({ user: user?.name, deck }, closed);
}

/** By the names under which replies show them to that player. */
export async function closedDeckNames(services: Sources, account: string): Promise<string[]> {
  const ids = await closedDeckIds(services, account);
  return ids.length > 0 ? services.store.deckNames(account, ids) : [];
}

/** For a stored result, whose deck may be gone. */
export async function checkResultOpen(
  services: Services,
  account: string,
  { deck }: { deck: string },
): Promise<void> {
  if ((await closedDeckNames(services, account)).includes(deck))
    throw new QuizzleError('busy', 'deck-closed', { deck });
}

/** A host is shown each word's answers, so cannot open a room on a closed deck. */
export function roomOpeningHandlers(services: Services): Handlers<'openRoom'> {
  const { presence, sessions } = services;
  return {
    async openRoom(session, request, reply) {
      const sender = sessions.senderOf(session);
      if (!request.classic && !request.failedIn) await checkDeckOpen(services, session, request.deck);
      await sender.runCostly(() => presence.handlers.openRoom(session, request, reply));
    },
  };
}
