import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { type Log, messageOf } from '../../base/failure.js';
import { type DeckSettings, loadBuiltInDecks } from '../built-in-decks.js';
import { timestamp } from '../folder/disk.js';
import { keepDraft, withDraft } from '../folder/drafts.js';
import { FORMAT } from '../format.js';
import type { StoreAddress } from '../redis/address.js';
import { storeName, withStore } from '../redis/connection.js';
import { FORMAT_LUA, parseFormat } from '../redis/format.js';
import { KEYS } from '../redis/keys.js';
import { leaseTiming } from '../redis/lease.js';
import { download } from '../transfer/download.js';
import { SWAP_LUA, upload } from '../transfer/upload.js';
import { loadStepTo } from './steps.js';

export interface UpgradeOptions extends StoreAddress, DeckSettings {
  /** The folder in which the backup is made. */
  data?: string;
  /** It serves one admin command, so it must not stop nodes that it cannot replace. */
  isTransient: boolean;
  log: Log;
}

/**
 * Stops the older nodes from writing, and marks `wq:format`, so that they say why. A mark that a crashed upgrade left
 * is taken over. Arguments: a new mark, and the length of a lease if no node may be running. Returns `wq:format`.
 */
const BEGIN_SCRIPT = `${FORMAT_LUA}
local format = redis.call('GET', KEY.format)
if not tonumber(format) or tonumber(format) >= ${FORMAT} then return format end
if ARGV[2] ~= '' and isAnyNodeRunning(ARGV[2]) then
  return redis.error_reply('Nodes of an older version are running on it. Start a node of this version first.')
end
fenceOutFormat1()
redis.call('SET', KEY.format, format .. ARGV[1])
return format .. ARGV[1]
`;

/** Lets the older nodes back in. Arguments: the marked format, and the format alone. */
const ABORT_SCRIPT = `${FORMAT_LUA}
if redis.call('GET', KEY.format) ~= ARGV[1] then return end
if ARGV[2] == '1' then
  redis.call('DEL', FORMAT_1_LEASES)
  if redis.call('EXISTS', KEY.leases) == 1 then redis.call('RENAME', KEY.leases, FORMAT_1_LEASES) end
end
redis.call('SET', KEY.format, ARGV[2])
`;

/**
 * Does nothing if the mark is gone, since the data may then have changed. Arguments: the marked format; as JSON, the
 * keys to swap in; as JSON, each match's key and new opening. The first node to start inherits the matches.
 */
const COMMIT_SCRIPT = `${SWAP_LUA}
if redis.call('GET', KEY.format) ~= ARGV[1] then return 0 end
swapIn(cjson.decode(ARGV[2]))
for _, match in ipairs(cjson.decode(ARGV[3])) do redis.call('LSET', match[1], 0, match[2]) end
for _, node in ipairs(redis.call('ZRANGE', KEY.leases, 0, -1)) do redis.call('ZADD', KEY.leases, 0, node) end
return 1
`;

/**
 * Returns once the store has the current format. Of several nodes that start at once, one does the work. The lock only
 * saves effort: if it runs out and two do the work, the first to commit wins.
 */
export function upgradeStore(options: UpgradeOptions): Promise<void> {
  const { leaseMs, heartbeatMs } = leaseTiming(options.leaseMs);
  const name = storeName(options.store);
  options.log(`The store at ${name} needs an upgrade to format ${FORMAT}.`, {
    level: 'info',
    event: 'upgrading',
  });
  return withStore(options, async (redis) => {
    while (parseFormat(await redis.get(KEYS.format)) < FORMAT) {
      if (!(await redis.set(KEYS.upgradeLock, '', 'PX', leaseMs, 'NX'))) {
        await sleep(heartbeatMs);
        continue;
      }
      const renewal = setInterval(
        () => redis.pexpire(KEYS.upgradeLock, leaseMs).catch(() => {}),
        heartbeatMs,
      );
      try {
        await tryUpgrade(redis, options, leaseMs);
      } catch (error) {
        throw new Error(`The store at ${name} could not be upgraded: ${messageOf(error)}`);
      } finally {
        clearInterval(renewal);
        await redis.del(KEYS.upgradeLock).catch(() => {});
      }
    }
  });
}

async function tryUpgrade(redis: Redis, options: UpgradeOptions, leaseMs: number): Promise<void> {
  const { data = 'data', isTransient, log } = options;
  const mark = ` (in upgrade ${randomUUID().slice(0, 8)})`;
  const marked = (await redis.eval(BEGIN_SCRIPT, 0, mark, isTransient ? leaseMs : '')) as string;
  const from = parseFormat(marked);
  if (from >= FORMAT) return;
  try {
    const builtInDecks = await loadBuiltInDecks({ ...options, translates: true }, () => {});
    // The backup stays a draft until the last step, so that tries which fail or are killed do not pile up copies.
    await withDraft(data, async (draft) => {
      await download(redis, draft, 'all');
      await upload(redis, draft, builtInDecks, async (keys) => {
        const openings = await convertedOpenings(redis, from, marked);
        const backup = resolve(data, `before-upgrade-${timestamp()}`);
        await keepDraft(draft, backup);
        log(`The store is backed up in ${backup}, which the former version can open.`, {
          event: 'upgrade-backup',
          folder: backup,
        });
        if (await redis.eval(COMMIT_SCRIPT, 0, marked, JSON.stringify(keys), JSON.stringify(openings)))
          log(`The store now has format ${FORMAT}.`, { level: 'info', event: 'upgraded' });
      });
    });
  } catch (error) {
    await redis.eval(ABORT_SCRIPT, 0, marked, from).catch(() => {});
    throw error;
  }
}

async function convertedOpenings(
  redis: Redis,
  from: number,
  marked: string,
): Promise<[key: string, json: string][]> {
  const nodes = await redis.zrange(KEYS.leases, 0, -1);
  const matches = await Promise.all(nodes.map((node) => redis.hkeys(KEYS.owned + node)));
  const keys = matches.flat().map((match) => KEYS.match + match);
  let lines = await Promise.all(keys.map((key) => redis.lindex(key, 0)));
  // If another node has committed meanwhile, these are converted already.
  if ((await redis.get(KEYS.format)) !== marked) return [];
  for (let format = from + 1; format <= FORMAT; format++) {
    const { convertMatchOpening } = await loadStepTo(format);
    lines = lines.map((line) => line && JSON.stringify(convertMatchOpening(JSON.parse(line))));
  }
  return keys.flatMap((key, at) => (lines[at] ? [[key, lines[at]]] : []));
}
