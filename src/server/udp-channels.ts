import type { Cancel, Clock } from '../base/clock.js';
import { eventFrame, type Player } from '../play/player.js';
import {
  channelOf,
  type Datagrams,
  openDatagram,
  RESEND_MS,
  sealDatagram,
  UDP_FALLBACK_MS,
  type UdpAddress,
  type UdpKeys,
} from '../protocol/datagram.js';
import type { Frame, OutgoingFrame } from '../protocol/frame.js';
import type { ServerEvent } from '../protocol/messages.js';

export interface UdpChannel extends UdpKeys {
  player: Player;
  /** Where the latest new hello came from. */
  address: UdpAddress | undefined;
  lastHelloId: number;
  delivery: { invitation: string; stop: Cancel } | undefined;
}

/** Each login's keys and address for UDP, and the delivery of invitations over it. */
export class UdpChannels {
  readonly #clock: Clock;
  readonly #datagrams: Datagrams;
  readonly #byId = new Map<string, UdpChannel>();
  readonly #byPlayer = new Map<Player, UdpChannel>();

  constructor(clock: Clock, datagrams: Datagrams) {
    this.#clock = clock;
    this.#datagrams = datagrams;
  }

  open(player: Player): UdpKeys {
    const { channel, key } = this.#datagrams.newKeys();
    const state = { channel, key, player, address: undefined, lastHelloId: 0, delivery: undefined };
    this.#byId.set(channel, state);
    this.#byPlayer.set(player, state);
    return { channel, key };
  }

  close(player: Player): void {
    this.#byId.delete(this.#byPlayer.get(player)?.channel ?? '');
    this.#byPlayer.delete(player);
  }

  /** Returns a datagram's frame and channel, unless it was not signed by someone who is logged in. */
  authenticate(datagram: Buffer): { channel: UdpChannel; frame: Frame } | undefined {
    const channel = this.#byId.get(channelOf(datagram));
    const frame = channel && openDatagram(channel, datagram);
    return frame && { channel, frame };
  }

  /** Only a new hello moves the address, so replaying an old one cannot steal invitations. */
  greet(channel: UdpChannel, id: number, from: UdpAddress): void {
    if (id <= channel.lastHelloId) return;
    channel.lastHelloId = id;
    channel.address = from;
  }

  send(channel: UdpChannel, frame: OutgoingFrame, fallback?: UdpAddress): void {
    const address = channel.address ?? fallback;
    if (address) this.#datagrams.send(sealDatagram(channel, frame), address);
  }

  /** Repeats the invitation until it is acknowledged or the result is called. */
  deliver(player: Player, invitation: ServerEvent<'invitation'>): Cancel {
    const channel = this.#byPlayer.get(player);
    if (!channel?.address) {
      player.tell(invitation);
      return () => {};
    }
    const sentAt = this.#clock.now();
    let wentByConnection = false;
    let cancelResend: Cancel;
    const attempt = (waited: number) => {
      const event = { ...invitation, expiresInMs: Math.max(0, Math.round(invitation.expiresInMs - waited)) };
      this.send(channel, eventFrame(event));
      if (waited >= UDP_FALLBACK_MS && !wentByConnection) {
        wentByConnection = true;
        player.tell(event);
      }
      cancelResend = this.#clock.after(RESEND_MS, () => attempt(this.#clock.now() - sentAt));
    };
    attempt(0);
    channel.delivery = { invitation: invitation.invitation, stop: () => cancelResend() };
    return channel.delivery.stop;
  }

  acknowledge(channel: UdpChannel, invitation: unknown): void {
    if (channel.delivery && channel.delivery.invitation === invitation) channel.delivery.stop();
  }
}
