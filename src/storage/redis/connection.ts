import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { messageOf } from '../../base/failure.js';
import { QuizzleError } from '../../protocol/errors.js';
import { FORMAT } from '../format.js';
import type { StoreAddress } from './address.js';
import { parseFormat } from './format.js';
import { KEYS } from './keys.js';
import { leaseTiming } from './lease.js';
import { missingRules } from './permissions.js';

const RECONNECT_MS = 200;
const ACL_RULES = '~wq:* &wq:* +@all -@dangerous +info +config|get';

/** With any other value the store could lose, or evict, what it has acknowledged. */
const DURABLE_SETTINGS = {
  appendonly: 'yes',
  appendfsync: 'always',
  'no-appendfsync-on-rewrite': 'no',
  'maxmemory-policy': 'noeviction',
};

export function storeDown(): QuizzleError {
  return new QuizzleError('storage-failed', 'store-unreachable');
}

/** The store's URL without its user and password, so that it can be logged. */
export function storeName(store: string): string {
  const url = URL.canParse(store) ? new URL(store) : undefined;
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^(?:\/\d*)?$/.test(url.pathname) ||
    url.search ||
    url.hash
  )
    throw new Error(
      '--store takes a URL such as redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS. Percent-encode any / ? # or % in a password.',
    );
  return `${url.protocol}//${url.host}${url.pathname}`;
}

/** The connection comes back by itself after a break. Meanwhile commands fail at once, and none is ever sent twice. */
export async function connectToStore(
  { store, leaseMs }: StoreAddress,
  { isSlowWork = false } = {},
): Promise<Redis> {
  const name = storeName(store);
  const { silenceMs } = leaseTiming(leaseMs);
  const { protocol, hostname } = new URL(store);
  const isNamed = !hostname.startsWith('[') && !isIP(hostname);
  const redis = new Redis(store, {
    // Hosted stores that share an address tell their customers apart by this name.
    ...(protocol === 'rediss:' && { tls: isNamed ? { servername: hostname } : {} }),
    // A failover has made this server a replica, and the address may lead to the new primary by now.
    reconnectOnError: ({ message }) => /^(?:READONLY|MASTERDOWN)\b/.test(message),
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    autoResubscribe: false,
    maxRetriesPerRequest: 0,
    connectTimeout: silenceMs,
    socketTimeout: isSlowWork ? undefined : silenceMs,
    retryStrategy: () => RECONNECT_MS,
  });
  let cause: unknown;
  redis.on('error', (error) => {
    cause ??= error;
  });
  try {
    await redis.connect();
    // Such as a database that does not exist, in place of which the client would use the first.
    if (cause) throw cause;
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new Error(`Cannot use the store at ${name}: ${messageOf(cause ?? error).replace(/\.?$/, '.')}`);
  }
}

/** Lends a connection without a time limit, since Redis is silent for a while when it copies a large store. */
export async function withStore<Result>(
  address: StoreAddress,
  work: (redis: Redis) => Promise<Result>,
): Promise<Result> {
  const redis = await connectToStore(address, { isSlowWork: true });
  return work(redis).finally(() => redis.disconnect());
}

/** Throws if the connection leads to a replica, and has it made anew. Reads alone would never show that. */
export async function requirePrimary(redis: Redis): Promise<void> {
  // Unlike ROLE and INFO, HELLO needs no permission.
  const fields = (await redis.call('HELLO')) as unknown[];
  if (fields[fields.indexOf('role') + 1] !== 'replica') return;
  redis.disconnect(true);
  throw new Error('The store is a replica. Its address must lead to the primary.');
}

/** Throws, naming what to change, unless the store takes every command and keeps all that it acknowledges. */
export async function checkStore(redis: Redis, { store, assumeDurable }: StoreAddress): Promise<void> {
  const name = storeName(store);
  await requirePrimary(redis);
  const missing = await missingRules(redis);
  if (missing.length > 0)
    throw new Error(
      `The user of the store at ${name} lacks permissions. Grant it ${missing.join(' ')} with ACL SETUSER. These rules cover all that it needs: ${ACL_RULES}`,
    );
  const format = await redis.get(KEYS.format);
  if (!(parseFormat(format) <= FORMAT))
    throw new Error(`The store at ${name} has format ${format}, which only a newer WordQuizzle reads.`);
  const faults: string[] = [];
  for (const [setting, wanted] of Object.entries(DURABLE_SETTINGS)) {
    const [, value] = await (redis.config('GET', setting) as Promise<string[]>).catch((error) => {
      if (error.name === 'ReplyError') return [];
      throw error;
    });
    if (value === undefined && !assumeDurable)
      throw new Error(
        `The store at ${name} does not show its setting ${setting}. An ACL user needs +config|get for that. If the store keeps every write through a crash, and evicts nothing, add --assume-durable.`,
      );
    if (value !== undefined && value !== wanted)
      faults.push(`${setting} is "${value}" and must be "${wanted}"`);
  }
  if (faults.length > 0)
    throw new Error(`The store at ${name} could lose what it has acknowledged: ${faults.join('; ')}.`);
}

export type Script<Result> = (args: (string | number)[]) => Promise<Result>;

export function scriptOn<Result>(redis: Redis, name: string, lua: string): Script<Result> {
  redis.defineCommand(name, { lua, numberOfKeys: 0 });
  return (redis as unknown as Record<string, Script<Result>>)[name]?.bind(redis) as Script<Result>;
}
