import { networkOf } from '../net/callers.js';
import type { Relay } from '../net/listeners.js';
import {
  channelOf,
  MAX_DATAGRAM_BYTES,
  newUdpKeys,
  type SendDatagram,
  type UdpAddress,
} from '../protocol/datagram.js';
import type { Limits } from '../server/limits.js';
import { NODE_ID_LENGTH } from '../storage/redis/keys.js';
import type { Membership } from './mesh/membership.js';
import type { Relayed } from './mesh/messages.js';

/** A balancer may give a datagram to any node. It is passed to the one that has its key, and replies go back the way it came. */
export class DatagramRelay {
  readonly #membership: Membership;
  readonly #limits: Limits | undefined;
  #socket: { send: SendDatagram; receive: SendDatagram } | undefined;

  constructor(membership: Membership, limits: Limits | undefined) {
    this.#membership = membership;
    this.#limits = limits;
  }

  readonly attach: Relay = (send, receive) => {
    const { bus } = this.#membership;
    this.#socket = { send, receive };
    return {
      newKeys: () => newUdpKeys(bus.id),
      send: (datagram, to) => (to.via ? this.#pass(to.via, datagram, to, true) : send(datagram, to)),
      receive: (datagram, from) => {
        const node = channelOf(datagram).slice(0, NODE_ID_LENGTH);
        if (node === bus.id || !this.#membership.isLive(node)) return receive(datagram, from);
        // Only the node that has the key can tell a forged datagram, so those that are passed on have a limit.
        const isTooMany = this.#limits?.relayedDatagrams.tryTake(networkOf(from.address)) === false;
        if (!isTooMany && datagram.length <= MAX_DATAGRAM_BYTES) this.#pass(node, datagram, from, false);
      },
    };
  };

  receive(from: string, { bytes, peer, isOutward }: Relayed): void {
    const datagram = Buffer.from(bytes, 'base64');
    if (isOutward) this.#socket?.send(datagram, peer);
    else this.#socket?.receive(datagram, { ...peer, via: from });
  }

  #pass(node: string, datagram: Buffer, { address, port }: UdpAddress, isOutward: boolean): void {
    const bytes = datagram.toString('base64');
    this.#membership.bus.send({ kind: 'datagram', bytes, peer: { address, port }, isOutward }, node);
    // A tunnel may be carrying a real-time game.
    this.#membership.bus.hurry();
  }
}
