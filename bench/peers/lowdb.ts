// Plain lowdb, with one `write()` for each change and no network in front. Prints one timed run as JSON.
import { JSONFilePreset } from 'lowdb/node';
import { Latencies } from '../harness/statistics.js';
import type { Run } from '../harness/throughput.js';

/** Writes that overlap share their trips to the disk, which is lowdb at its quickest. Each still encodes the file. */
const OVERLAPPING = 8;

const [path = '', seconds] = process.argv.slice(2);
const db = await JSONFilePreset<{ users: { name: string; friends: string[] }[] }>(path, { users: [] });

async function toggleFriendship(index: number, latencies: Latencies): Promise<void> {
  const startedAt = performance.now();
  const pair = db.data.users.slice(2 * index, 2 * index + 2);
  for (const user of pair) {
    const { name } = pair.find((other) => other !== user) ?? user;
    const others = user.friends.filter((friend) => friend !== name);
    user.friends = others.length < user.friends.length ? others : [...others, name];
  }
  await db.write();
  latencies.recordSince(startedAt);
}

await toggleFriendship(0, new Latencies());

const latencies = new Latencies();
const cpuBefore = process.cpuUsage();
const startedAt = performance.now();
do await Promise.all(Array.from({ length: OVERLAPPING }, (_, index) => toggleFriendship(index, latencies)));
while (performance.now() - startedAt < Number(seconds) * 1000);
const { user, system } = process.cpuUsage(cpuBefore);

const run: Omit<Run, 'generatorBusy'> = {
  perCpuSecond: (latencies.count * 1e6) / (user + system),
  perSecond: (latencies.count * 1000) / (performance.now() - startedAt),
  p50: latencies.percentile(50),
  p99: latencies.percentile(99),
};
console.log(JSON.stringify(run));
