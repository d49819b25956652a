import { type Cipher, createCipheriv, createHmac } from 'node:crypto';
import { Duplex } from 'node:stream';
import { openDatagram, sealDatagram, type UdpKeys } from './datagram.js';
import { SEGMENT } from './messages.js';

// A segment's payload: u32 number, from 1, or 0 if it only acknowledges | u32 how many have arrived in order | bytes.
// A numbered segment without bytes ends the stream.
const HEADER_BYTES = 8;
const SEGMENT_BYTES = 1100;
/** How many segments may be sent and not yet acknowledged. */
const WINDOW = 64;
const RESEND_MS = 100;
/** Unacknowledged segments are resent at each of the first `eager` intervals, then less often, up to `most`. */
const TRIES = { eager: 15, thenEvery: 5, most: 200 };
const NO_BYTES = Buffer.alloc(0);

type Side = 'client' | 'server';

/**
 * A stream over signed datagrams: each byte arrives once and in order, however they are lost, repeated or
 * shuffled. It is encrypted, as it carries a login.
 */
export class Tunnel extends Duplex {
  readonly #send: (datagram: Buffer) => void;
  /** Each direction has its own keys, so a datagram that is reflected to its sender fails the signature check. */
  readonly #outward: { keys: UdpKeys; cipher: Cipher };
  readonly #inward: { keys: UdpKeys; cipher: Cipher };
  /** The segments still to be sent or acknowledged, in order. */
  #unacknowledged: Buffer[] = [];
  #acknowledged = 0;
  #sent = 0;
  #received = 0;
  readonly #outOfOrder = new Map<number, Uint8Array>();
  #lastId = 0;
  #newestId = 0;
  #tries = 0;
  #resending: NodeJS.Timeout | undefined;
  #pendingWrite: { maxUnacknowledged: number; done(): void } | undefined;

  constructor(keys: UdpKeys, side: Side, send: (datagram: Buffer) => void) {
    super({ allowHalfOpen: false });
    this.#send = send;
    this.#outward = directionFrom(side, keys);
    this.#inward = directionFrom(side === 'client' ? 'server' : 'client', keys);
  }

  /** Calls `onNewest` first if the datagram is genuine and not replayed, so that replies can follow its sender's address. */
  receive(datagram: Buffer, onNewest?: () => void): void {
    const frame = openDatagram(this.#inward.keys, datagram);
    if (frame?.type !== SEGMENT || frame.payload.length < HEADER_BYTES || this.destroyed) return;
    if (frame.id > this.#newestId) onNewest?.();
    this.#newestId = Math.max(this.#newestId, frame.id);
    const segment = Buffer.from(frame.payload);
    const number = segment.readUInt32BE(0);
    // While the reader is behind, new segments go unacknowledged, which slows the sender.
    const hasRoom = this.readableLength < this.readableHighWaterMark;
    if (hasRoom && number > this.#received && number <= this.#received + WINDOW)
      this.#outOfOrder.set(number, segment.subarray(HEADER_BYTES));
    for (
      let bytes = this.#outOfOrder.get(this.#received + 1);
      bytes;
      bytes = this.#outOfOrder.get(this.#received + 1)
    ) {
      this.#outOfOrder.delete(++this.#received);
      if (bytes.length === 0) this.#outOfOrder.clear();
      if (this.readable) this.push(bytes.length > 0 ? this.#inward.cipher.update(bytes) : null);
    }
    if (number > 0) this.#transmit(0, NO_BYTES);
    this.#onAcknowledged(segment.readUInt32BE(4));
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    const bytes = this.#outward.cipher.update(chunk);
    for (let at = 0; at < bytes.length; at += SEGMENT_BYTES)
      this.#unacknowledged.push(bytes.subarray(at, at + SEGMENT_BYTES));
    this.#pendingWrite = { maxUnacknowledged: WINDOW, done };
    this.#sendPending();
  }

  override _final(done: () => void): void {
    this.#unacknowledged.push(NO_BYTES);
    this.#pendingWrite = { maxUnacknowledged: 0, done };
    this.#sendPending();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearInterval(this.#resending);
    done(error);
  }

  #onAcknowledged(count: number): void {
    if (count <= this.#acknowledged || count > this.#sent) return;
    this.#unacknowledged = this.#unacknowledged.slice(count - this.#acknowledged);
    this.#acknowledged = count;
    this.#tries = 0;
    clearInterval(this.#resending);
    this.#resending = undefined;
    this.#sendPending();
  }

  #sendPending(): void {
    if (this.destroyed) return;
    this.#sendFrom(this.#sent);
    if (this.#unacknowledged.length > 0) this.#resending ??= setInterval(() => this.#resend(), RESEND_MS);
    const waiting = this.#pendingWrite;
    if (!waiting || this.#unacknowledged.length > waiting.maxUnacknowledged) return;
    this.#pendingWrite = undefined;
    waiting.done();
  }

  #resend(): void {
    if (++this.#tries > TRIES.most) this.destroy();
    else if (this.#tries <= TRIES.eager || this.#tries % TRIES.thenEvery === 0)
      this.#sendFrom(this.#acknowledged);
  }

  #sendFrom(first: number): void {
    this.#sent = this.#acknowledged + Math.min(WINDOW, this.#unacknowledged.length);
    for (let at = first; at < this.#sent; at++)
      this.#transmit(at + 1, this.#unacknowledged[at - this.#acknowledged] as Buffer);
  }

  #transmit(number: number, bytes: Buffer): void {
    const payload = Buffer.concat([Buffer.alloc(HEADER_BYTES), bytes]);
    payload.writeUInt32BE(number, 0);
    payload.writeUInt32BE(this.#received, 4);
    this.#send(sealDatagram(this.#outward.keys, { type: SEGMENT, id: ++this.#lastId, payload }));
  }
}

/** A tunnel's key is used once, so the counter can start at 0. In CTR mode one cipher both encrypts and decrypts. */
function directionFrom(side: Side, { channel, key }: UdpKeys): { keys: UdpKeys; cipher: Cipher } {
  const derived = (purpose: string) =>
    createHmac('sha256', Buffer.from(key, 'hex')).update(`${side} ${purpose}`).digest();
  return {
    keys: { channel, key: derived('signs').toString('hex') },
    cipher: createCipheriv('aes-256-ctr', derived('encrypts'), Buffer.alloc(16)),
  };
}
