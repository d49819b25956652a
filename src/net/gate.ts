import type { Duplex } from 'node:stream';
import { QuizzleError } from '../protocol/errors.js';
import { type Callers, networkOf } from './callers.js';

export const DEFAULT_MAX_CONNECTIONS = 20_000;
/** Room for a school behind one address, with a terminal and a browser each. */
const MAX_PER_NETWORK = 2000;
export const TOO_MANY_CONNECTIONS = new QuizzleError(
  'rate-limited',
  'The server has too many connections, in all or from your address.',
);

/** Counts the sockets of both ports, and the tunnels, from before their first byte. */
export class Gate {
  readonly #callers: Callers;
  readonly #max: number;
  readonly #maxPerNetwork: number;
  /** Each with its network. */
  readonly #sockets = new Map<Duplex, string>();
  /** One listener for all, since a closure for each socket adds up. */
  readonly #onClose: (this: Duplex) => void;
  readonly #byNetwork = new Map<string, number>();

  constructor(callers: Callers, maxConnections: number, rateLimits: boolean) {
    this.#callers = callers;
    this.#max = maxConnections;
    this.#maxPerNetwork = rateLimits ? MAX_PER_NETWORK : Number.POSITIVE_INFINITY;
    const release = this.#release.bind(this);
    this.#onClose = function () {
      release(this);
    };
  }

  admits(socket: Duplex, address: string): boolean {
    const network = networkOf(address);
    const fromThere = this.#byNetwork.get(network) ?? 0;
    if (
      this.#sockets.size >= this.#max ||
      (fromThere >= this.#maxPerNetwork && !this.#callers.isProxy(address))
    )
      return false;
    this.#sockets.set(socket, network);
    this.#byNetwork.set(network, fromThere + 1);
    socket.on('close', this.#onClose);
    return true;
  }

  destroyAll(): void {
    for (const socket of this.#sockets.keys()) socket.destroy();
  }

  #release(socket: Duplex): void {
    const network = this.#sockets.get(socket) as string;
    this.#sockets.delete(socket);
    const left = (this.#byNetwork.get(network) as number) - 1;
    if (left > 0) this.#byNetwork.set(network, left);
    else this.#byNetwork.delete(network);
  }
}
