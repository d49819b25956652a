import type { DeckQuery, Lobby } from '../play/lobby.js';
import type { Membership } from './mesh/membership.js';
import type { AboutClosedDecks } from './mesh/messages.js';

/** A node that has died answers nothing, and practice must not wait until its lease has run out. */
const WAIT_MS = 500;

/** Asks every node's lobby which decks are closed to a player, or in play by them. Asking costs a duel nothing, as keeping a record would. */
export class ClosedDecks {
  readonly #membership: Membership;
  readonly #lobby: Lobby;
  readonly #waiting = new Map<number, (node: string, decks: string[]) => void>();
  #count = 0;

  constructor(membership: Membership, lobby: Lobby) {
    this.#membership = membership;
    this.#lobby = lobby;
  }

  async of(account: string, query: DeckQuery): Promise<string[]> {
    const { bus, nodes } = this.#membership;
    const closed = this.#lobby[query](account);
    const silent = new Set([...nodes].filter((node) => node !== bus.id));
    if (silent.size === 0 || !bus.id) return closed;
    const call = ++this.#count;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS);
      this.#waiting.set(call, (node, decks) => {
        closed.push(...decks);
        silent.delete(node);
        if (silent.size > 0) return;
        clearTimeout(timer);
        resolve();
      });
      bus.send({ kind: 'askClosedDecks', call, account, query });
    });
    this.#waiting.delete(call);
    return closed;
  }

  receive(from: string, message: AboutClosedDecks): void {
    const { bus } = this.#membership;
    const { call } = message;
    if (message.kind === 'closedDecks') this.#waiting.get(call)?.(from, message.decks);
    else if (from !== bus.id)
      bus.send({ kind: 'closedDecks', call, decks: this.#lobby[message.query](message.account) }, from);
  }
}
