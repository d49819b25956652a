import type { Socket } from 'node:net';
import { addressOf, type Callers, networkOf } from './callers.js';

export const DEFAULT_MAX_CONNECTIONS = 20_000;
/** Room for a school behind one address, with a terminal and a browser each. */
const MAX_PER_NETWORK = 2000;
/** Past this much silence the kernel probes the other end, and gives it up after about ten seconds more. */
const KEEP_ALIVE_MS = 15_000;

/** Counts the sockets of both ports, from before their first byte. */
export class Gate {
  readonly #callers: Callers;
  readonly #max: number;
  readonly #maxPerNetwork: number;
  readonly #sockets = new Set<Socket>();
  readonly #byNetwork = new Map<string, number>();

  constructor(callers: Callers, maxConnections: number, rateLimits: boolean) {
    this.#callers = callers;
    this.#max = maxConnections;
    this.#maxPerNetwork = rateLimits ? MAX_PER_NETWORK : Number.POSITIVE_INFINITY;
  }

  admits(socket: Socket): boolean {
    const address = addressOf(socket);
    const network = networkOf(address);
    const fromThere = this.#byNetwork.get(network) ?? 0;
    if (
      this.#sockets.size >= this.#max ||
      (fromThere >= this.#maxPerNetwork && !this.#callers.isProxy(address))
    )
      return false;
    this.#sockets.add(socket);
    this.#byNetwork.set(network, fromThere + 1);
    socket.setKeepAlive(true, KEEP_ALIVE_MS);
    socket.on('close', () => {
      this.#sockets.delete(socket);
      const left = (this.#byNetwork.get(network) as number) - 1;
      if (left > 0) this.#byNetwork.set(network, left);
      else this.#byNetwork.delete(network);
    });
    return true;
  }

  destroyAll(): void {
    for (const socket of this.#sockets) socket.destroy();
  }
}
