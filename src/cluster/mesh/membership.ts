import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { type Log, messageOf } from '../../base/failure.js';
import type { StoreAddress } from '../../storage/redis/address.js';
import { checkStore } from '../../storage/redis/connection.js';
import { initializeFormat } from '../../storage/redis/format.js';
import { KEYS, NODE_ID_LENGTH } from '../../storage/redis/keys.js';
import { type LeaseTiming, leaseTiming } from '../../storage/redis/lease.js';
import { Bus, type Command } from './bus.js';
import type { Message } from './messages.js';

const REJOIN_MS = 200;

/** What a node does as its lease comes and goes. */
export interface Member {
  /** Is called before the node joins under this id. Returns the claims that outlast a lease. */
  joining(id: string): string[];
  /** `online` is the hash `wq:online` as a flat list: each name, then its value. */
  joined(online: string[]): void;
  lost(): void;
  beat(): void;
  receive(from: string, message: Message): void;
}

/** Holds this node's lease, takes a new one whenever the store was lost, and takes over from nodes whose lease ran out. */
export class Membership {
  readonly bus: Bus;
  /** Whether it inherits the matches of dead nodes. An admin command's node does not, nor one that is stopping. */
  takesOver = true;
  #nodes = new Set<string>();
  readonly #redis: Redis;
  readonly #address: StoreAddress;
  readonly #log: Log;
  readonly #timing: LeaseTiming;
  #member!: Member;
  #checkWorker!: () => Promise<unknown>;
  #formerId = '';
  /** Since when the store has answered without a break. */
  #steadySince = 0;
  #heartbeat: NodeJS.Timeout | undefined;
  #hasLeft = false;

  constructor(redis: Redis, address: StoreAddress, log: Log) {
    this.#redis = redis;
    this.#address = address;
    this.#log = log;
    this.#timing = leaseTiming(address.leaseMs);
    this.bus = new Bus(redis, {
      receive: (from, message) => {
        if (message.kind === 'joined') this.#nodes.add(from);
        else if (message.kind === 'gone') this.#nodes.delete(message.node);
        this.#member.receive(from, message);
      },
      failed: (error) => this.#rejoin(error),
    });
  }

  get nodes(): ReadonlySet<string> {
    return this.#nodes;
  }

  isLive(node: string): boolean {
    return this.#nodes.has(node);
  }

  /** `checkWorker` rejects until the store worker's own connection leads to the primary too. */
  async start(member: Member, checkWorker: () => Promise<unknown>): Promise<void> {
    this.#checkWorker = checkWorker;
    this.#member = member;
    await this.#join();
    this.#heartbeat = setInterval(() => this.#beat(), this.#timing.heartbeatMs);
    await this.#beat();
  }

  /** Gives up the lease, so that the next node to send a heartbeat inherits the matches. */
  async leave(): Promise<void> {
    this.#hasLeft = true;
    clearInterval(this.#heartbeat);
    const { bus } = this;
    await bus.ask('ZADD', KEYS.leases, 0, bus.id).catch(() => {});
    bus.close();
  }

  async #join(): Promise<void> {
    await checkStore(this.#redis, this.#address);
    await this.#checkWorker();
    await initializeFormat(this.#redis);
    const epoch = await this.#redis.incr(KEYS.epoch);
    const id = epoch.toString(16).padStart(NODE_ID_LENGTH, '0').slice(-NODE_ID_LENGTH);
    const claims = this.#member.joining(id).map((claim): Command => ['HSET', KEYS.claims, claim, id]);
    await this.bus.open(id, [['join', this.#formerId], ...claims], ([joined]) => {
      const [nodes, online] = joined as [string[], string[]];
      this.#nodes = new Set(nodes);
      this.#formerId = id;
      this.#steadySince = performance.now();
      this.#member.joined(online);
    });
  }

  async #rejoin(cause: unknown): Promise<void> {
    if (this.#hasLeft) return;
    this.#log(`The store was lost, so requests are refused until it is back: ${messageOf(cause)}`, {
      level: 'error',
      event: 'store-lost',
    });
    this.#member.lost();
    let lastRefusal = '';
    for (await sleep(REJOIN_MS); !this.#hasLeft; await sleep(REJOIN_MS)) {
      if (this.#redis.status !== 'ready') continue;
      try {
        await this.#join();
        this.#log('The store is back.', { level: 'info', event: 'store-back' });
        return;
      } catch (error) {
        if (messageOf(error) !== lastRefusal)
          this.#log(messageOf(error), { level: 'error', event: 'store-refused' });
        lastRefusal = messageOf(error);
      }
    }
  }

  /** Renews the lease and takes over from dead nodes. After a break the others get a whole lease to come back, as they may have had the same break. */
  async #beat(): Promise<void> {
    if (!this.bus.id) return;
    this.#member.beat();
    const { leaseMs, steadyGapMs } = this.#timing;
    const isSteady = performance.now() - this.#steadySince > leaseMs;
    const from = !this.takesOver ? 'none' : isSteady ? 'silent' : 'retired';
    const gap = await this.bus.ask<number>('beat', from, leaseMs, steadyGapMs).catch(() => 0);
    if (gap >= steadyGapMs) this.#steadySince = performance.now();
  }
}
