import type { Redis } from 'ioredis';
import { messageOf } from '../../base/failure.js';

/** The commands that nodes and admin commands send or run in scripts, by a number of arguments that each takes. */
const COMMANDS = [
  'exec multi ping time unsubscribe',
  'del exists get hgetall hkeys hlen incr lpop persist pttl subscribe type unlink zcard',
  'copy decrby expire hdel hget hmget hscan hstrlen incrby lindex mset pexpire publish rename rpush set setnx zrem zscore',
  'hset hsetnx lrange lset zadd zcount zrange zrangebyscore',
];

const DENIED_SCRIPT = `
local denied = {}
for _, command in ipairs(cjson.decode(ARGV[1])) do
  if not redis.acl_check_cmd(unpack(command)) then denied[#denied + 1] = '+' .. command[1] end
end
return denied
`;

/** The ACL rules that the connection's user lacks. It changes nothing in the store. */
export async function missingRules(redis: Redis): Promise<string[]> {
  // It serves as a key and as a channel, whose name holds the database's number.
  const name = `wq:${redis.options.db ?? 0}:check`;
  const lacking = (probe: Promise<unknown>, pattern = '') =>
    probe.then(
      () => [],
      (error) => {
        if (!messageOf(error).startsWith('NOPERM')) return [];
        const command = /'([\w|]+)' command/.exec(messageOf(error))?.[1];
        return [command ? `+${command}` : pattern];
      },
    );
  const probes = await Promise.all([
    lacking(redis.set(name, '', 'XX', 'GET'), '~wq:*'),
    lacking(redis.publish(name, ''), '&wq:*'),
    lacking(redis.eval('return', 0)),
    lacking(redis.evalsha('0'.repeat(40), 0)),
  ]);
  // Without the keys or the channels, every command on them would be listed too.
  if (probes.flat().length > 0) return probes.flat();
  const commands = COMMANDS.flatMap((line, count) =>
    line.split(' ').map((each) => [each, ...Array(count).fill(name)]),
  );
  // A hosted store may lack the function. It then names a missing command when that is first used.
  return (redis.eval(DENIED_SCRIPT, 0, JSON.stringify(commands)) as Promise<string[]>).catch(() => []);
}
