import type { Duplex } from 'node:stream';
import { QuizzleError } from '../protocol/errors.js';
import {
  type Frame,
  FrameReader,
  FramingError,
  MAX_GUEST_REQUEST_BYTES,
  type OutgoingFrame,
} from '../protocol/frame.js';
import { encodeFrames } from '../protocol/frame-buffer.js';
import { ERROR } from '../protocol/messages.js';
import type { Caller } from './callers.js';
import { Sender } from './sender.js';

// Past either limit the server stops reading from the client, whose further requests wait in the kernel's buffers.
const MAX_UNANSWERED = 128;
const MAX_OUTBOX_BYTES = 256 * 1024;
/** Events cannot wait, so a client that leaves this much unread is dropped. */
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;
/** A handler that holds its connection works on after an `await`, where it cannot be timed, so it uses this much more of the slice. */
const HELD_REQUEST_MS = 0.25;
/** How long a closing connection has to deliver its last frames before its socket is destroyed. */
export const CLOSE_GRACE_MS = 1000;

/** Time-outs are counted in sweeps, not by the clock, so that a pause of the server itself drops no client. */
export const SWEEP_MS = 2500;
/** How long a client may take to finish a frame, to read what it was sent, or to log in. */
export const STALL_TIMEOUT_MS = 30_000;
const PROBE_AFTER_MS = 10_000;
const DEAD_AFTER_MS = 20_000;

const WRITE_BUFFER_BYTES = 64 * 1024;
/** All connections encode into this buffer, since the kernel nearly always copies a write out of it at once. */
let writeBuffer = Buffer.allocUnsafeSlow(WRITE_BUFFER_BYTES);
const bufferFor = (size: number) => (size > writeBuffer.length ? Buffer.allocUnsafeSlow(size) : writeBuffer);

/** What a connection writes to: a TCP socket, a UDP tunnel or a WebSocket. */
export interface Transport {
  /** How many unused bytes `write` wants before the frames, for a header of its own. */
  headroom?: number;
  /** It must be done with the bytes once the socket has nothing left to write. */
  write(bytes: Buffer): unknown;
  pause(): unknown;
  resume(): unknown;
  end(): unknown;
  /** Sends a WebSocket ping, which every client answers. */
  ping?(): unknown;
  isMidMessage?(): boolean;
}

/** The server's side of one connection. */
export interface FrameHandler {
  /** Each frame must get exactly one `Connection.reply`. */
  receive(frame: Frame): void;
  /** Whose share of the event loop its requests use. A login changes it. */
  sender(): Sender;
  closed(): void;
}

export type Accept = (connection: Connection) => FrameHandler;

/** One client's frames, over any transport: read in order, and written once per turn of the event loop. */
export class Connection {
  static #unflushed: Connection[] = [];

  static #flushAll(): void {
    const connections = Connection.#unflushed;
    Connection.#unflushed = [];
    for (const connection of connections) {
      connection.#flush();
      connection.#readFrames();
    }
  }

  readonly caller: Caller;
  readonly #socket: Duplex;
  readonly #transport: Transport;
  readonly #handler: FrameHandler;
  readonly #reader = new FrameReader(MAX_GUEST_REQUEST_BYTES);
  #outbox: OutgoingFrame[] | undefined;
  #outboxBytes = 0;
  #unanswered = 0;
  #held = false;
  /** Whether it waits for its sender's next turn. */
  #queued = false;
  #congested = false;
  #paused = false;
  #closed = false;
  #sinceReceivedMs = 0;
  #sinceSentMs = 0;
  #stalledMs = 0;

  constructor(socket: Duplex, transport: Transport, caller: Caller, accept: Accept) {
    this.caller = caller;
    this.#socket = socket;
    this.#transport = transport;
    this.#handler = accept(this);
    socket.on('error', ignore);
    // A bound method is half the size of a closure and its scope.
    socket.on('close', this.#markClosed.bind(this));
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  /** Whether `holdFor` is keeping requests waiting. */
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

  markAlive(): void {
    this.#sinceReceivedMs = 0;
  }

  /** Drops a client that has stalled or died. `heartbeat` is given if the client has promised to answer heartbeats. */
  sweep(heartbeat: OutgoingFrame | undefined): void {
    const isMidFrame =
      this.#mayRead() && (this.#reader.buffered > 0 || this.#transport.isMidMessage?.() === true);
    this.#stalledMs = this.#congested || isMidFrame ? this.#stalledMs + SWEEP_MS : 0;
    this.#sinceReceivedMs = this.#paused ? 0 : this.#sinceReceivedMs + SWEEP_MS;
    this.#sinceSentMs += SWEEP_MS;
    const isDead = (heartbeat || this.#transport.ping) && this.#sinceReceivedMs > DEAD_AFTER_MS;
    if (isDead || (this.#congested && this.#stalledMs > STALL_TIMEOUT_MS)) this.#socket.destroy();
    else if (this.#stalledMs > STALL_TIMEOUT_MS)
      this.closeWith(new QuizzleError('timeout', 'frame-unfinished'));
    else if (heartbeat && Math.max(this.#sinceReceivedMs, this.#sinceSentMs) >= PROBE_AFTER_MS)
      this.send(heartbeat);
    else if (this.#sinceReceivedMs >= PROBE_AFTER_MS) this.#transport.ping?.();
  }

  receive(bytes: Uint8Array): void {
    if (this.#closed) return;
    this.markAlive();
    this.#reader.push(bytes);
    this.#readFrames();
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
      queueMicrotask(() => this.#readFrames());
    }
  }

  /** Sends the frames that are waiting, then closes. */
  close(): void {
    if (this.#closed) return;
    this.#flush();
    this.#transport.end();
    // Closing with input unread would reset the connection and lose the frames that were just sent.
    this.#transport.resume();
    setTimeout(() => this.#socket.destroy(), CLOSE_GRACE_MS).unref();
    this.#markClosed();
  }

  closeWith(error: QuizzleError, id = 0): void {
    this.send({ type: ERROR, id, payload: JSON.stringify(error) });
    this.close();
  }

  #readFrames(): void {
    try {
      if (this.#mayRead() && this.#reader.buffered > 0) this.#readFramesAs(this.#handler.sender());
    } catch (error) {
      if (!(error instanceof FramingError)) throw error;
      // The requests before the bad frame get their replies first; this runs again after each reply is written.
      if (this.#unanswered === 0) this.closeWith(error, error.id);
    }
    const isFull = this.#reader.buffered > 2 * this.maxFrameBytes;
    if (this.#closed || isFull === this.#paused) return;
    this.#paused = isFull;
    if (isFull) this.#transport.pause();
    else this.#transport.resume();
  }

  #readFramesAs(sender: Sender): void {
    let since = performance.now();
    Sender.current = sender;
    try {
      while (this.#mayRead() && this.#reader.buffered > 0) {
        if (!sender.mayGoOn) {
          this.#queueAt(sender);
          return;
        }
        const frame = this.#reader.next();
        if (!frame) return;
        this.#unanswered++;
        this.#stalledMs = 0;
        this.#handler.receive(frame);
        const now = performance.now();
        sender.spend(now - since + (this.#held ? HELD_REQUEST_MS : 0));
        since = now;
      }
    } finally {
      Sender.current = undefined;
    }
  }

  #queueAt(sender: Sender): void {
    this.#queued = true;
    sender.wait(() => {
      this.#queued = false;
      this.#readFrames();
    });
  }

  #mayRead(): boolean {
    if (this.#closed || this.#held || this.#queued || this.#congested) return false;
    return this.#unanswered < MAX_UNANSWERED && this.#outboxBytes < MAX_OUTBOX_BYTES;
  }

  #flush(): void {
    const frames = this.#outbox;
    this.#outbox = undefined;
    this.#outboxBytes = 0;
    if (!frames || this.#closed) return;
    this.#sinceSentMs = 0;
    this.#write(frames);
    if (this.#socket.writableLength > MAX_UNREAD_BYTES) this.#socket.destroy();
    if (this.#congested || !this.#socket.writableNeedDrain) return;
    this.#congested = true;
    this.#socket.once('drain', () => {
      this.#congested = false;
      this.#stalledMs = 0;
      this.#readFrames();
    });
  }

  #write(frames: OutgoingFrame[]): void {
    const bytes = encodeFrames(frames, bufferFor, this.#transport.headroom);
    this.#transport.write(bytes);
    if (this.#socket.writableLength === 0 || bytes.buffer !== writeBuffer.buffer) return;
    // The socket still holds these bytes, so later writes must go elsewhere.
    const rest = writeBuffer.subarray(bytes.length);
    writeBuffer = rest.length >= WRITE_BUFFER_BYTES / 2 ? rest : Buffer.allocUnsafeSlow(WRITE_BUFFER_BYTES);
  }

  #markClosed(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#handler.closed();
  }
}

/** A listener for socket errors. Each is followed by `close`, which is where it is handled. */
export function ignore(): void {}
