import type { Duplex } from 'node:stream';
import { QuizzleError } from '../protocol/errors.js';
import { type Callers, networkOf } from './callers.js';

export const DEFAULT_MAX_CONNECTIONS = 20_000;
/** Room for a school behind one address, with a terminal and a browser each. */
const MAX_PER_NETWORK = 2000;
export const TOO_MANY_CONNECTIONS = new QuizzleError('rate-limited', 'too-many-connections');

/** Limits open connections, in all and by network. It counts the tunnels, and the sockets of both ports once accepted. */
export class ConnectionLimit {
  readonly #callers: Callers;
  readonly #max: number;
  readonly #maxPerNetwork: number;
  readonly #networkBySocket = new Map<Duplex, string>();
  /** All sockets share this listener, since a closure for each would add to the memory of every connection. */
  readonly #onClose: (this: Duplex) => void;
  readonly #countByNetwork = new Map<string, number>();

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
    const fromThere = this.#countByNetwork.get(network) ?? 0;
    if (
      this.#networkBySocket.size >= this.#max ||
      (fromThere >= this.#maxPerNetwork && !this.#callers.isProxy(address))
    )
      return false;
    this.#networkBySocket.set(socket, network);
    this.#countByNetwork.set(network, fromThere + 1);
    socket.on('close', this.#onClose);
    return true;
  }

  destroyAll(): void {
    for (const socket of this.#networkBySocket.keys()) socket.destroy();
  }

  #release(socket: Duplex): void {
    const network = this.#networkBySocket.get(socket) as string;
    this.#networkBySocket.delete(socket);
    const left = (this.#countByNetwork.get(network) as number) - 1;
    if (left > 0) this.#countByNetwork.set(network, left);
    else this.#countByNetwork.delete(network);
  }
}
