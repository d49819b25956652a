import type { EventName, EventPayload, Reply, Request, RequestName } from '../../src/protocol/messages.js';

export type OnReply = (bytes: Uint8Array) => void;

/**
 * A thin stand-in for a server's own client library, whose cost would hide the server's. It decodes only
 * what is asked for. A refusal or a lost connection throws, and ends the benchmark.
 */
export abstract class Client {
  /** Received so far, without TCP's and WebSocket's headers. */
  bytes = 0;
  /** The one error code that passes for a reply. */
  expectedRefusal: string | undefined;
  readonly #listeners = new Map<string, (payload: never) => void>();

  abstract send<Name extends RequestName>(name: Name, payload: Request<Name>, onReply: OnReply): void;
  abstract close(): void;

  decode(bytes: Uint8Array): unknown {
    return JSON.parse(textOf(bytes) || '{}');
  }

  request<Name extends RequestName>(name: Name, payload: Request<Name>): Promise<Reply<Name>> {
    return new Promise((resolve) =>
      this.send(name, payload, (bytes) => resolve(this.decode(bytes) as Reply<Name>)),
    );
  }

  /** Replaces the event's last listener. */
  on<Name extends EventName>(name: Name, listener: (payload: EventPayload<Name>) => void): void {
    this.#listeners.set(name, listener);
  }

  protected emit(name: string, bytes: Uint8Array): void {
    this.#listeners.get(name)?.(this.decode(bytes) as never);
  }
}

/** For protocols whose replies carry their request's id. */
export class PendingReplies {
  readonly #byId = new Map<number, OnReply>();
  #lastId = 0;

  add(onReply: OnReply): number {
    this.#byId.set(++this.#lastId, onReply);
    return this.#lastId;
  }

  settle(id: number, bytes: Uint8Array): void {
    const onReply = this.#byId.get(id);
    if (!onReply) throw new Error(`A reply came to request ${id}, which is not open.`);
    this.#byId.delete(id);
    onReply(bytes);
  }
}

const decoder = new TextDecoder();

export const textOf = (bytes: Uint8Array) => decoder.decode(bytes);
