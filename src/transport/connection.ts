import type { Duplex } from 'node:stream';
import type { QuizzleError } from '../protocol/errors.js';
import {
  encodeFrames,
  type Frame,
  FrameReader,
  FramingError,
  MAX_REQUEST_BYTES,
  type OutgoingFrame,
} from '../protocol/frame.js';
import { ERROR } from '../protocol/messages.js';

// Past any of these a client's further requests wait, in the kernel's buffers rather than ours.
const MAX_UNANSWERED = 128;
const MAX_OUTBOX_BYTES = 256 * 1024;
const MAX_INBOX_BYTES = 2 * MAX_REQUEST_BYTES;
/** Events cannot wait, so a client that leaves this much unread is dropped. */
const MAX_UNREAD_BYTES = 64 * 1024 * 1024;
const GOODBYE_MS = 1000;

/** The way bytes leave: a TCP socket itself, or a WebSocket on top of one. */
export interface Wire {
  write(bytes: Uint8Array): unknown;
  pause(): unknown;
  resume(): unknown;
  end(): unknown;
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

  readonly #socket: Duplex;
  readonly #wire: Wire;
  readonly #peer: Peer;
  readonly #reader = new FrameReader(MAX_REQUEST_BYTES);
  #outbox: OutgoingFrame[] | undefined;
  #outboxBytes = 0;
  #unanswered = 0;
  #held = false;
  #congested = false;
  #paused = false;
  #closed = false;

  constructor(socket: Duplex, wire: Wire, accept: Accept) {
    this.#socket = socket;
    this.#wire = wire;
    this.#peer = accept(this);
    socket.on('error', ignore);
    socket.on('close', () => this.#markClosed());
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  receive(bytes: Uint8Array): void {
    if (this.#closed) return;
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
        this.#peer.receive(frame);
      }
    } catch (error) {
      if (!(error instanceof FramingError)) throw error;
      // The requests before the bad frame get their replies first; each reply brings us back here.
      if (this.#unanswered === 0) this.closeWith(error, error.id);
    }
    const isFull = this.#reader.buffered > MAX_INBOX_BYTES;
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
    this.#wire.write(encodeFrames(frames));
    if (this.#socket.writableLength > MAX_UNREAD_BYTES) this.#socket.destroy();
    if (this.#congested || !this.#socket.writableNeedDrain) return;
    this.#congested = true;
    this.#socket.once('drain', () => {
      this.#congested = false;
      this.#pump();
    });
  }

  #markClosed(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#peer.closed();
  }
}

/** For socket errors: the `close` that follows one says all we need. */
export function ignore(): void {}
