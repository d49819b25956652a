import type { Redis } from 'ioredis';
import { type Script, scriptOn, storeDown } from '../../storage/redis/connection.js';
import { BUS_SCRIPT } from './bus-script.js';
import type { Message, ToHost } from './messages.js';

/**
 * A round trip, with its fsync, costs the store as much as some thirty commands. So after a burst a node makes only one in
 * each interval, which carries all that has gathered. A verdict may wait for two, and should still take under 20 ms.
 */
export const ROUND_TRIPS = { everyMs: 8, burst: 50 };

export type Command = [name: string, ...args: (string | number)[]];
type Batch = [from: string, ...messages: Message[]];

interface Queued {
  command: Command;
  resolve?(result: unknown): void;
  reject?(error: unknown): void;
}

export interface BusListener {
  receive(from: string, message: Message): void;
  /** Something may not have been written, or heard. The bus is closed. */
  failed(error: unknown): void;
}

/**
 * A node's way to the store and to the other nodes. All that has gathered goes as one script, which does
 * nothing without the node's lease; and no message arrives, even here, before what was written ahead of it is on disk.
 */
export class Bus {
  /** Of this node, while the bus is open; otherwise empty. It is never used again, so it is also the lease's epoch. */
  id = '';
  readonly #redis: Redis;
  readonly #script: Script<unknown[]>;
  readonly #listener: BusListener;
  /** Starts each channel's name. It holds the database's number, since all databases of a server share their channels. */
  readonly #channels: string;
  #queued: Queued[] = [];
  #outboxes = new Map<string, Message[]>();
  #hasWrites = false;
  #isUrgent = false;
  #isTurnEnding = false;
  #flushTimer: NodeJS.Timeout | undefined;
  /** When the next round trip is allowed. It lies in the past while some of the burst is left. */
  #nextTripAt = Number.NEGATIVE_INFINITY;
  /** Requests to our own lobby. They rest on no write, and so wait for none. */
  #ownRequests: ToHost[] = [];
  /** Our messages to ourselves, each batch behind the writes that came before it. */
  #own: { messages: Message[]; isDue: boolean }[] = [];
  /** The batches that arrive while the node is still joining, which are passed on afterwards. */
  #early: Batch[] | undefined;

  constructor(redis: Redis, listener: BusListener) {
    this.#redis = redis;
    this.#script = scriptOn(redis, 'bus', BUS_SCRIPT);
    this.#listener = listener;
    this.#channels = `wq:${redis.options.db ?? 0}:`;
    redis.on('message', (_channel, json) => this.#receive(JSON.parse(json)));
    redis.on('close', () => this.#fail(this.id, new Error('the connection was lost')));
  }

  /** Runs the commands, the first of which takes the lease. `opened` gets their results before any message is received. */
  async open(id: string, commands: Command[], opened: (results: unknown[]) => void): Promise<void> {
    const early: Batch[] = [];
    this.#early = early;
    try {
      await this.#redis.unsubscribe();
      await this.#redis.subscribe(this.#channels, this.#channels + id);
      const results = await this.#run(id, commands);
      if (this.#redis.status !== 'ready') throw storeDown();
      this.id = id;
      opened(results);
    } finally {
      this.#early = undefined;
    }
    for (const batch of early) this.#receive(batch);
  }

  close(): void {
    this.id = '';
    for (const { reject } of this.#queued) reject?.(storeDown());
    this.#queued = [];
    this.#outboxes.clear();
    this.#own = [];
    this.#ownRequests = [];
    this.#hasWrites = false;
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
  }

  ask<Result>(...command: Command): Promise<Result> {
    if (!this.id) return Promise.reject(storeDown());
    return new Promise((resolve, reject) => {
      this.#queued.push({ command, resolve, reject });
      this.#flushSoon();
    });
  }

  write(...command: Command): void {
    if (!this.id) return;
    this.#queued.push({ command });
    this.#hasWrites = true;
    this.#flushSoon();
  }

  /** Sends a message to one node or, if none is named, to every node including this one. */
  send(message: Message, node = ''): void {
    if (!this.id) return;
    const outbox = this.#outboxes.get(node);
    if (outbox) outbox.push(message);
    else this.#outboxes.set(node, [message]);
    this.#flushSoon();
  }

  sendToHost(message: ToHost, node: string): void {
    if (node !== this.id) this.send(message, node);
    else if (this.#ownRequests.push(message) === 1) this.#flushSoon();
  }

  /** Sends all that has gathered at the end of this turn of the loop, for a game in which milliseconds count. */
  hurry(): void {
    this.#isUrgent = true;
  }

  #flushSoon(): void {
    if (this.#isTurnEnding) return;
    this.#isTurnEnding = true;
    setImmediate(() => this.#endTurn());
  }

  #endTurn(): void {
    while (this.#ownRequests.length > 0) this.#receive([this.id, ...this.#ownRequests.splice(0)]);
    const isUrgent = this.#isUrgent;
    this.#isUrgent = false;
    this.#isTurnEnding = false;
    if (!this.#hasWrites) this.#closeOwnBatch(true);
    if (this.#queued.length > 0 || this.#outboxes.size > 0) {
      const waitMs = Math.min(ROUND_TRIPS.everyMs, this.#nextTripAt - performance.now());
      if (isUrgent || waitMs <= 0) this.#flush();
      else this.#flushTimer ??= setTimeout(() => this.#flush(), Math.ceil(waitMs));
    }
    this.#deliverOwn();
  }

  #closeOwnBatch(isDue: boolean) {
    const batch = { messages: this.#outboxes.get(this.id) ?? [], isDue };
    this.#outboxes.delete(this.id);
    this.#own.push(batch);
    return batch;
  }

  async #flush(): Promise<void> {
    const { id } = this;
    const { everyMs, burst } = ROUND_TRIPS;
    const now = performance.now();
    this.#nextTripAt = Math.min(now, Math.max(this.#nextTripAt, now - (burst - 1) * everyMs)) + everyMs;
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    const queued = this.#queued;
    const own = this.#closeOwnBatch(!this.#hasWrites);
    for (const [node, messages] of this.#outboxes)
      queued.push({ command: ['PUBLISH', this.#channels + node, JSON.stringify([id, ...messages])] });
    this.#queued = [];
    this.#outboxes.clear();
    this.#hasWrites = false;
    const commands = queued.map(({ command }) => command);
    const results = await this.#run(id, commands).catch((error) => this.#fail(id, error));
    for (const [at, { resolve, reject }] of queued.entries()) {
      if (results && this.id === id) resolve?.(results[at]);
      else reject?.(storeDown());
    }
    own.isDue = true;
    this.#deliverOwn();
  }

  #run(id: string, commands: Command[]): Promise<unknown[]> {
    const args: (string | number)[] = [id, this.#channels];
    for (const command of commands) args.push(command.length, ...command);
    return this.#script(args);
  }

  #deliverOwn(): void {
    while (this.#own[0]?.isDue) this.#receive([this.id, ...(this.#own.shift()?.messages ?? [])]);
  }

  #receive(batch: Batch): void {
    const [from, ...messages] = batch;
    if (this.#early) this.#early.push(batch);
    else for (const message of messages) if (this.id) this.#listener.receive(from, message);
  }

  #fail(id: string, error: unknown): void {
    if (!id || id !== this.id) return;
    this.close();
    this.#listener.failed(error);
  }
}
