import type { Services } from '../services.js';
import type { Session } from '../session.js';

/** Rejects while the player is in a rated duel or a quiz on that deck, on this connection or any other. */
export async function checkDeckOpen(
  { presence, store }: Pick<Services, 'presence' | 'store'>,
  { player, user }: Session,
  deck: string | undefined,
): Promise<void> {
  const closed = player ? await presence.closedDecksOf(player.name) : [];
  if (closed.length > 0) await store.checkDeckOpen({ user: user?.name, deck }, closed);
}
