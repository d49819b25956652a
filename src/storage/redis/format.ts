import type { Redis } from 'ioredis';
import { FORMAT } from '../format.js';
import { LUA_PRELUDE } from './keys.js';

/**
 * Every script with which format 1 writes begins with the sorted set `wq:nodes`, and none checks `wq:format`. A string
 * in its place makes them all fail, even those of a node that is frozen just now. Later formats check when they join.
 */
export const FORMAT_LUA = `${LUA_PRELUDE}
local FORMAT_1_LEASES = 'wq:nodes'
local function hasFormat1Leases() return redis.call('TYPE', FORMAT_1_LEASES).ok == 'zset' end
local function fenceOutFormat1()
  if hasFormat1Leases() then redis.call('RENAME', FORMAT_1_LEASES, KEY.leases) end
  redis.call('SET', FORMAT_1_LEASES, 'See ' .. KEY.leases)
end
local function isAnyNodeRunning(leaseMs)
  return redis.call('ZCOUNT', hasFormat1Leases() and FORMAT_1_LEASES or KEY.leases, now() - leaseMs, '+inf') > 0
end
`;

const INITIALIZE_SCRIPT = `${FORMAT_LUA}
if redis.call('EXISTS', KEY.format) == 0 then
  fenceOutFormat1()
  redis.call('MSET', KEY.format, ${FORMAT}, KEY.header, '{"version":${FORMAT}}')
end
return redis.call('GET', KEY.format)
`;

/** Gives an empty store the current format. Returns the store's format. */
export async function initializeFormat(redis: Redis): Promise<number> {
  return parseFormat((await redis.eval(INITIALIZE_SCRIPT, 0)) as string);
}

/** Reads `wq:format`, in which a remark follows the number during an upgrade. */
export function parseFormat(text: string | null): number {
  return text === null ? FORMAT : Number.parseInt(text, 10);
}
