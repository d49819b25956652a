import type { Store } from '../store/store.js';
import type { Player } from './session.js';

/** Who is online, and the way to reach them. */
export class Presence {
  readonly #store: Store;
  readonly #online = new Map<string, Player>();

  constructor(store: Store) {
    this.#store = store;
  }

  get size(): number {
    return this.#online.size;
  }

  find(name: string): Player | undefined {
    return this.#online.get(name);
  }

  arrive(player: Player): void {
    this.#online.set(player.name, player);
    this.#announce(player);
  }

  leave(player: Player): void {
    this.#online.delete(player.name);
    this.#announce(player);
  }

  /** Tells `listener`, if they are online, whether `name` is. */
  tellAbout(name: string, listener: string): void {
    this.find(listener)?.tell({ event: 'presence', name, online: this.#online.has(name) });
  }

  #announce({ name, isGuest }: Player): void {
    if (isGuest) return;
    this.#store.friends(name).then(
      (friends) => {
        for (const friend of friends) this.tellAbout(name, friend);
      },
      // The store has stopped, or the account is gone, whose friends `Lobby.forget` tells.
      () => {},
    );
  }
}
