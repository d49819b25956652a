import type { Duplex } from 'node:stream';
import { QuizzleError } from '../protocol/errors.js';
import {
  type Frame,
  FrameReader,
  FramingError,
  MAX_GUEST_REQUEST_BYTES,
  type OutgoingFrame,
  roomFor,
  writeFrames,
} from '../protocol/frame.js';
import { ERROR } from '../protocol/messages.js';
import type { Caller } from './callers.js';

// Past any of these a client's further requests wait, in the kernel's buffers rather than ours.
const MAX_UNANSWERED = 128;
const MAX_OUTBOX_BYTES = 256 * 1024;
/** Events cannot wait, so a client that leaves this much unread is dropped. */
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;
export const GOODBYE_MS = 1000;

/** Stalls are counted in sweeps, which spares each frame a look at the clock, and blames nobody for our own pauses. */
export const SWEEP_MS = 2500;
/** How long a client may take to finish a frame, to read what it was sent, or to log in. */
export const PATIENCE_MS = 30_000;
const PROBE_AFTER_MS = 10_000;
const DEAD_AFTER_MS = 20_000;

const DRAFT_BYTES = 64 * 1024;
/** Shared by all connections, since the kernel nearly always takes a write at once. If not, the socket keeps that part. */
let draft = Buffer.allocUnsafeSlow(DRAFT_BYTES);

/** The way bytes leave: a TCP socket itself, or a WebSocket on top of one. */
export interface Wire {
  /** It must not keep the bytes once the socket has none left to write. */
  write(bytes: Buffer): unknown;
  pause(): unknown;
  resume(): unknown;
  end(): unknown;
  /** Asks for a sign of life that every client gives. */
  ping?(): unknown;
  isMidMessage?(): boolean;
}

export interface Peer {
  /** Must lead to exactly one `reply`. */
  receive(frame: Frame): void;
  closed(): void;
}

export type Accept = (connection: Connection) => Peer;

/** One client's frames, over TCP or WebSocket: read in order, written once per turn of the loop. */
export class Connection {
  static #unflushed: Connection[] = [];

  static #flushAll(): void {
    const connections = Connection.#unflushed;
    Connection.#unflushed = [];
    for (const connection of connections) {
      connection.#flush();
      connection.#pump();
    }
  }

  readonly caller: Caller;
  readonly #socket: Duplex;
  readonly #wire: Wire;
  readonly #peer: Peer;
  readonly #reader = new FrameReader(MAX_GUEST_REQUEST_BYTES);
  #outbox: OutgoingFrame[] | undefined;
  #outboxBytes = 0;
  #unanswered = 0;
  #held = false;
  #congested = false;
  #paused = false;
  #closed = false;
  #silentMs = 0;
  #unspokenMs = 0;
  #stalledMs = 0;

  constructor(socket: Duplex, wire: Wire, caller: Caller, accept: Accept) {
    this.caller = caller;
    this.#socket = socket;
    this.#wire = wire;
    this.#peer = accept(this);
    socket.on('error', ignore);
    // A bound method is half the size of a closure and its scope.
    socket.on('close', this.#markClosed.bind(this));
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  get isBusy(): boolean {
    return this.#held;
  }

  /** Whether the client has yet to read what it was sent, beyond what the network holds. */
  get isCongested(): boolean {
    return this.#congested;
  }

  get maxFrameBytes(): number {
    return this.#reader.maxLength;
  }

  set maxFrameBytes(bytes: number) {
    this.#reader.maxLength = bytes;
  }

  heard(): void {
    this.#silentMs = 0;
  }

  /** Drops a client that has stalled or died. `heartbeat` is what this one has promised to answer, if anything. */
  sweep(heartbeat: OutgoingFrame | undefined): void {
    const isMidFrame = this.#mayRead() && (this.#reader.buffered > 0 || this.#wire.isMidMessage?.() === true);
    this.#stalledMs = this.#congested || isMidFrame ? this.#stalledMs + SWEEP_MS : 0;
    this.#silentMs = this.#paused ? 0 : this.#silentMs + SWEEP_MS;
    this.#unspokenMs += SWEEP_MS;
    const isDead = (heartbeat || this.#wire.ping) && this.#silentMs > DEAD_AFTER_MS;
    if (isDead || (this.#congested && this.#stalledMs > PATIENCE_MS)) this.#socket.destroy();
    else if (this.#stalledMs > PATIENCE_MS)
      this.closeWith(new QuizzleError('timeout', 'A frame was begun and not finished.'));
    else if (heartbeat && Math.max(this.#silentMs, this.#unspokenMs) >= PROBE_AFTER_MS) this.send(heartbeat);
    else if (this.#silentMs >= PROBE_AFTER_MS) this.#wire.ping?.();
  }

  receive(bytes: Uint8Array): void {
    if (this.#closed) return;
    this.heard();
    this.#reader.push(bytes);
    this.#pump();
  }

  reply(frame: OutgoingFrame): void {
    this.#unanswered--;
    this.send(frame);
  }

  send(frame: OutgoingFrame): void {
    if (this.#closed) return;
    this.#outboxBytes += frame.payload.length;
    if (this.#outbox) {
      this.#outbox.push(frame);
      return;
    }
    this.#outbox = [frame];
    if (Connection.#unflushed.push(this) === 1) setImmediate(Connection.#flushAll);
  }

  /** Keeps later requests waiting until `work` is done, because they depend on it. */
  async holdFor(work: Promise<void>): Promise<void> {
    this.#held = true;
    try {
      await work;
    } finally {
      this.#held = false;
      queueMicrotask(() => this.#pump());
    }
  }

  /** Sends what is waiting, then hangs up. */
  close(): void {
    if (this.#closed) return;
    this.#flush();
    this.#wire.end();
    // Closing with input unread would reset the connection and lose our last words.
    this.#wire.resume();
    setTimeout(() => this.#socket.destroy(), GOODBYE_MS).unref();
    this.#markClosed();
  }

  closeWith(error: QuizzleError, id = 0): void {
    this.send({ type: ERROR, id, payload: JSON.stringify(error) });
    this.close();
  }

  #pump(): void {
    try {
      while (this.#mayRead()) {
        const frame = this.#reader.next();
        if (!frame) break;
        this.#unanswered++;
        this.#stalledMs = 0;
        this.#peer.receive(frame);
      }
    } catch (error) {
      if (!(error instanceof FramingError)) throw error;
      // The requests before the bad frame get their replies first; each reply brings us back here.
      if (this.#unanswered === 0) this.closeWith(error, error.id);
    }
    const isFull = this.#reader.buffered > 2 * this.maxFrameBytes;
    if (this.#closed || isFull === this.#paused) return;
    this.#paused = isFull;
    if (isFull) this.#wire.pause();
    else this.#wire.resume();
  }

  #mayRead(): boolean {
    if (this.#closed || this.#held || this.#congested) return false;
    return this.#unanswered < MAX_UNANSWERED && this.#outboxBytes < MAX_OUTBOX_BYTES;
  }

  #flush(): void {
    const frames = this.#outbox;
    this.#outbox = undefined;
    this.#outboxBytes = 0;
    if (!frames || this.#closed) return;
    this.#unspokenMs = 0;
    this.#write(frames);
    if (this.#socket.writableLength > MAX_UNREAD_BYTES) this.#socket.destroy();
    if (this.#congested || !this.#socket.writableNeedDrain) return;
    this.#congested = true;
    this.#socket.once('drain', () => {
      this.#congested = false;
      this.#stalledMs = 0;
      this.#pump();
    });
  }

  #write(frames: OutgoingFrame[]): void {
    const room = roomFor(frames);
    const bytes = room > draft.length ? Buffer.allocUnsafeSlow(room) : draft;
    const end = writeFrames(frames, bytes, 0);
    this.#wire.write(bytes.subarray(0, end));
    if (bytes !== draft || this.#socket.writableLength === 0) return;
    draft = draft.length - end >= DRAFT_BYTES / 2 ? draft.subarray(end) : Buffer.allocUnsafeSlow(DRAFT_BYTES);
  }

  #markClosed(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#peer.closed();
  }
}

/** For socket errors: the `close` that follows one says all we need. */
export function ignore(): void {}
