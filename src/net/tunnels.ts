import { channelOf, type Datagrams, type UdpAddress, type UdpKeys } from '../protocol/datagram.js';
import { Tunnel } from '../protocol/tunnel.js';
import { type Caller, unmapped } from './callers.js';
import { type Accept, Connection } from './connection.js';
import { type Gate, TOO_MANY_CONNECTIONS } from './gate.js';

/** Connections that run over UDP. Each is asked for over another one, which hands over its key. */
export class Tunnels {
  readonly #gate: Gate;
  readonly #accept: Accept;
  readonly #datagrams: Datagrams;
  readonly #byChannel = new Map<string, (datagram: Buffer, from: UdpAddress) => void>();

  constructor(gate: Gate, accept: Accept, datagrams: Datagrams) {
    this.#gate = gate;
    this.#accept = accept;
    this.#datagrams = datagrams;
  }

  get size(): number {
    return this.#byChannel.size;
  }

  open(caller: Caller): UdpKeys {
    const keys = this.#datagrams.newKeys();
    let peer: UdpAddress | undefined;
    const tunnel = new Tunnel(keys, 'server', (datagram) => peer && this.#datagrams.send(datagram, peer));
    if (!this.#gate.admits(tunnel, caller.address)) throw TOO_MANY_CONNECTIONS;
    this.#byChannel.set(keys.channel, (datagram, from) => {
      // Or a forged sender could aim the stream at somebody else.
      if (unmapped(from.address) !== caller.address) return;
      tunnel.receive(datagram, () => {
        peer = from;
      });
    });
    const connection = new Connection(tunnel, tunnel, caller, this.#accept);
    tunnel.on('data', (bytes) => connection.receive(bytes));
    // Unlike a socket's end, a goodbye may never be answered.
    tunnel.on('end', () => connection.close());
    tunnel.on('close', () => this.#byChannel.delete(keys.channel));
    return keys;
  }

  /** Returns whether it was a tunnel's. */
  take(datagram: Buffer, from: UdpAddress): boolean {
    const receive = this.#byChannel.get(channelOf(datagram));
    receive?.(datagram, from);
    return receive !== undefined;
  }
}
