import type { Redis } from 'ioredis';
import { type Script, scriptOn, storeDown } from '../../storage/redis/connection.js';
import { BUS_SCRIPT } from './bus-script.js';
import type { Message } from './messages.js';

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
 * A node's way to the store and to the other nodes. All of one turn of the loop goes as one script, which does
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
  #isFlushDue = false;
  /** Our messages to ourselves, each batch behind the writes of its turn. */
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

  #flushSoon(): void {
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    setImmediate(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const { id } = this;
    const queued = this.#queued;
    const own = { messages: this.#outboxes.get(id) ?? [], isDue: !this.#hasWrites };
    for (const [node, messages] of this.#outboxes)
      if (node !== id)
        queued.push({ command: ['PUBLISH', this.#channels + node, JSON.stringify([id, ...messages])] });
    this.#queued = [];
    this.#outboxes.clear();
    this.#hasWrites = false;
    this.#isFlushDue = false;
    if (!id) return;
    this.#own.push(own);
    const running =
      queued.length > 0 &&
      this.#run(
        id,
        queued.map(({ command }) => command),
      );
    this.#deliverOwn();
    if (!running) return;
    const results = await running.catch((error) => this.#fail(id, error));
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
