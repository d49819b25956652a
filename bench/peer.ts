import { once } from 'node:events';
import { WebSocket } from 'ws';
import { decodeFrames, encodeFrames } from '../src/protocol/frame.js';
import {
  ERROR,
  EVENTS,
  REQUESTS,
  type Reply,
  type Request,
  type RequestName,
} from '../src/protocol/messages.js';
import type { RoomPhase, RoomView } from '../src/protocol/rooms.js';

interface Arrival {
  at: number;
  view: RoomView;
}

const decoder = new TextDecoder();

/** A thin client: a thousand share one event loop, and their work is part of what is timed. */
export class Peer {
  /** Received so far, without the WebSocket's own headers. */
  bytes = 0;
  readonly #socket: WebSocket;
  readonly #pending = new Map<number, (reply: never) => void>();
  #lastId = 0;
  #awaited: { phase: RoomPhase; resolve(arrival: Arrival): void } | undefined;

  private constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.on('message', (bytes: Buffer) => this.#receive(bytes));
  }

  static async open(port: number): Promise<Peer> {
    const peer = new Peer(new WebSocket(`ws://127.0.0.1:${port}/ws`));
    await once(peer.#socket, 'open');
    return peer;
  }

  /** A refusal ends the benchmark. */
  request<Name extends RequestName>(name: Name, payload: Request<Name>): Promise<Reply<Name>> {
    const id = ++this.#lastId;
    this.send(encodeFrames([{ type: REQUESTS[name].type, id, payload: JSON.stringify(payload) }]));
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  send(bytes: Uint8Array): void {
    this.#socket.send(bytes);
  }

  /** The next view in that phase, and when it had been parsed. */
  sees(phase: RoomPhase): Promise<Arrival> {
    return new Promise((resolve) => {
      this.#awaited = { phase, resolve };
    });
  }

  close(): void {
    this.#socket.terminate();
  }

  #receive(bytes: Buffer): void {
    this.bytes += bytes.length;
    for (const { type, id, payload } of decodeFrames(bytes)) {
      const body = JSON.parse(decoder.decode(payload) || '{}');
      if (type === ERROR) throw new Error(`The server refused: ${body.message}`);
      if (type === EVENTS.room.type && this.#awaited && body.phase === this.#awaited.phase) {
        this.#awaited.resolve({ at: performance.now(), view: body });
        this.#awaited = undefined;
      }
      this.#pending.get(id)?.(body as never);
      this.#pending.delete(id);
    }
  }
}
