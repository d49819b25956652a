import { LUA_PRELUDE } from './keys.js';

/** Starts the key of an account. Any other key is a record's. */
export const USER = 'user:';
export const FENCED = 'FENCED';

/**
 * Arguments: node, how many reads; (key, version, job) for each read; (job, key, version, JSON, rank) for each write.
 * Writes for the jobs before the first that read something stale, and returns that job, then (read, version, JSON)
 * for each stale read.
 */
export const COMMIT_SCRIPT = `${LUA_PRELUDE}
local function hashAndField(key)
  if string.sub(key, 1, ${USER.length}) == '${USER}' then return KEY.users, string.sub(key, ${USER.length + 1}) end
  return KEY.records, key
end

local reads = tonumber(ARGV[2])
local reply = { 1e9 }
for first = 0, reads - 1, 1000 do
  local keys = {}
  for read = first, math.min(reads, first + 1000) - 1 do keys[#keys + 1] = ARGV[3 + 3 * read] end
  for at, version in ipairs(redis.call('HMGET', KEY.versions, unpack(keys))) do
    local read = first + at - 1
    if (version or '') ~= ARGV[4 + 3 * read] then
      reply[1] = math.min(reply[1], tonumber(ARGV[5 + 3 * read]))
      reply[#reply + 1] = { read, version or '', redis.call('HGET', hashAndField(keys[at])) or '' }
    end
  end
end

for at = 3 + 3 * reads, #ARGV, 5 do
  if tonumber(ARGV[at]) >= reply[1] then break end
  if at == 3 + 3 * reads and not isLive(ARGV[1]) then return redis.error_reply('${FENCED} The node has lost its lease.') end
  local key, version, json, rank = unpack(ARGV, at + 1, at + 4)
  local hash, field = hashAndField(key)
  if json == '' then
    redis.call('HDEL', hash, field)
    redis.call('HDEL', KEY.versions, key)
    if hash == KEY.users then redis.call('ZREM', KEY.registered, field) end
  else
    local isNew = redis.call('HSET', hash, field, json) == 1
    redis.call('HSET', KEY.versions, key, version)
    if isNew and hash == KEY.users then redis.call('ZADD', KEY.registered, now(), field) end
  end
  if rank ~= '' then redis.call('ZADD', KEY.ranking, rank, field)
  elseif hash == KEY.users then redis.call('ZREM', KEY.ranking, field) end
end
return reply
`;
