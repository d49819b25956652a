import { FORMAT } from '../../storage/format.js';
import { LUA_PRELUDE, NODE_ID_LENGTH } from '../../storage/redis/keys.js';

/**
 * Arguments: node, the channel of all nodes; then each command as its count of words, and the words. A command is
 * the store's own, or one of those below. Nothing is done for a node that has lost its lease. Returns their results.
 */
export const BUS_SCRIPT = `${LUA_PRELUDE}
local me, everyone = ARGV[1], ARGV[2]
if ARGV[4] ~= 'join' and not isLive(me) then return redis.error_reply('EVICTED The others took this node for dead.') end

local function broadcast(message) redis.call('PUBLISH', everyone, cjson.encode({ me, message })) end

local function takeOver(node)
  if redis.call('ZREM', KEY.leases, node) == 0 then return end
  local owned = redis.call('HGETALL', KEY.owned .. node)
  for at = 1, #owned, 2 do
    redis.call('HSET', KEY.owned .. me, owned[at], owned[at + 1])
    for _, claim in ipairs(cjson.decode(owned[at + 1])) do
      if redis.call('HGET', KEY.claims, claim) == node then redis.call('HSET', KEY.claims, claim, me) end
    end
  end
  redis.call('DEL', KEY.owned .. node)
  broadcast({ kind = 'gone', node = node })
end

local commands = {}

function commands.join(former)
  if redis.call('GET', KEY.format) ~= '${FORMAT}' then
    error({ err = 'The format of the store has changed. Restart this node.' })
  end
  redis.call('ZADD', KEY.leases, now(), me)
  broadcast({ kind = 'joined' })
  takeOver(former)
  return { redis.call('ZRANGE', KEY.leases, 0, -1), redis.call('HGETALL', KEY.online) }
end

function commands.beat(takesOver, leaseMs, steadyGapMs)
  local time = now()
  local gap = time - redis.call('ZSCORE', KEY.leases, me)
  redis.call('ZADD', KEY.leases, time, me)
  if takesOver == 'none' then return gap end
  local before = (takesOver == 'silent' and gap < tonumber(steadyGapMs)) and time - leaseMs or 0
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', KEY.leases, 0, before)) do takeOver(node) end
  return gap
end

function commands.owner(claim)
  local node = redis.call('HGET', KEY.claims, claim)
  return isLive(node) and node or ''
end

function commands.acquire(claim)
  local node = commands.owner(claim)
  if node ~= '' then return node end
  redis.call('HSET', KEY.claims, claim, me)
  return me
end

function commands.release(claim)
  if redis.call('HGET', KEY.claims, claim) == me then redis.call('HDEL', KEY.claims, claim) end
end

function commands.releaseDead(cursor)
  local page = redis.call('HSCAN', KEY.claims, cursor, 'COUNT', 1000)
  for at = 1, #page[2], 2 do
    if not isLive(page[2][at + 1]) then redis.call('HDEL', KEY.claims, page[2][at]) end
  end
  return page[1]
end

function commands.arrive(name, expected, tag)
  local previous = redis.call('HGET', KEY.online, name) or ''
  if previous ~= expected and isLive(string.sub(previous, 1, ${NODE_ID_LENGTH})) then return previous end
  redis.call('HSET', KEY.online, name, tag)
  broadcast({ kind = 'arrived', name = name, tag = tag, previous = previous })
end

function commands.depart(name, tag)
  if redis.call('HGET', KEY.online, name) ~= tag then return end
  redis.call('HDEL', KEY.online, name)
  broadcast({ kind = 'departed', name = name })
end

function commands.spend(key, ms)
  local debt = math.max(0, redis.call('PTTL', KEY.limit .. key)) + ms
  if debt <= 0 then redis.call('DEL', KEY.limit .. key)
  elseif ms ~= '0' then redis.call('SET', KEY.limit .. key, '', 'PX', debt) end
  return debt
end

function commands.keepReplay(match, json, mostBytes)
  if redis.call('HSETNX', KEY.replays, match, json) == 0 then return end
  redis.call('RPUSH', KEY.replayOrder, match)
  local bytes = redis.call('INCRBY', KEY.replayBytes, #json)
  while bytes > tonumber(mostBytes) do
    local oldest = redis.call('LPOP', KEY.replayOrder)
    if not oldest then break end
    bytes = redis.call('DECRBY', KEY.replayBytes, redis.call('HSTRLEN', KEY.replays, oldest))
    redis.call('HDEL', KEY.replays, oldest)
  end
end

local results, at = {}, 3
while at <= #ARGV do
  local last = at + ARGV[at]
  local command = commands[ARGV[at + 1]]
  if command then results[#results + 1] = command(unpack(ARGV, at + 2, last)) or ''
  else results[#results + 1] = redis.call(unpack(ARGV, at + 1, last)) or '' end
  at = last + 1
end
return results
`;
