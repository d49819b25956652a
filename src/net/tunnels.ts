import { channelOf, type Datagrams, type UdpAddress, type UdpKeys } from '../protocol/datagram.js';
import { Tunnel } from '../protocol/tunnel.js';
import { type Caller, networkOf, unmapped } from './callers.js';
import { type Accept, Connection } from './connection.js';
import { type ConnectionLimit, TOO_MANY_CONNECTIONS } from './connection-limit.js';

/** Asking for a tunnel costs the client next to nothing, and all that go unused must be closed in one sweep. */
const MAX_UNUSED_PER_NETWORK = 500;

/** Connections that run over UDP. A client asks for a tunnel, and gets its key, over a connection that it already has. */
export class Tunnels {
  readonly #connectionLimit: ConnectionLimit;
  readonly #accept: Accept;
  readonly #datagrams: Datagrams;
  readonly #byChannel = new Map<string, (datagram: Buffer, from: UdpAddress) => void>();
  readonly #unusedByNetwork = new Map<string, Set<Tunnel>>();

  constructor(connectionLimit: ConnectionLimit, accept: Accept, datagrams: Datagrams) {
    this.#connectionLimit = connectionLimit;
    this.#accept = accept;
    this.#datagrams = datagrams;
  }

  get size(): number {
    return this.#byChannel.size;
  }

  open(caller: Caller): UdpKeys {
    const network = networkOf(caller.address);
    const unused = this.#unusedByNetwork.get(network) ?? new Set();
    if (unused.size >= MAX_UNUSED_PER_NETWORK) throw TOO_MANY_CONNECTIONS;
    const keys = this.#datagrams.newKeys();
    let peer: UdpAddress | undefined;
    const tunnel = new Tunnel(keys, 'server', (datagram) => peer && this.#datagrams.send(datagram, peer));
    if (!this.#connectionLimit.admits(tunnel, caller.address)) throw TOO_MANY_CONNECTIONS;
    this.#unusedByNetwork.set(network, unused.add(tunnel));
    const stopCounting = () => {
      if (unused.delete(tunnel) && unused.size === 0) this.#unusedByNetwork.delete(network);
    };
    this.#byChannel.set(keys.channel, (datagram, from) => {
      // Only the client's own address counts, or a forged sender could direct the stream at somebody else.
      if (unmapped(from.address) !== caller.address) return;
      tunnel.receive(datagram, () => {
        peer = from;
        stopCounting();
      });
    });
    const connection = new Connection(tunnel, tunnel, caller, this.#accept);
    tunnel.on('data', (bytes) => connection.receive(bytes));
    // The client may never acknowledge the tunnel's own end, so `close` sets a deadline.
    tunnel.on('end', () => connection.close());
    tunnel.on('close', () => this.#byChannel.delete(keys.channel));
    tunnel.on('close', stopCounting);
    return keys;
  }

  /** Passes a datagram to its tunnel. Returns false if it belongs to none. */
  receive(datagram: Buffer, from: UdpAddress): boolean {
    const receive = this.#byChannel.get(channelOf(datagram));
    receive?.(datagram, from);
    return receive !== undefined;
  }
}
