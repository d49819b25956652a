import type { Client } from '../clients/client.js';
import { OVER_TCP } from '../harness/contenders.js';
import { built, runNode } from '../harness/processes.js';
import { atLeast, atMost, FEW_USERS, isChosen, MANY_USERS, type Scenario } from '../harness/scenario.js';
import { nameOf, seedUsers } from '../harness/seed.js';
import type { Latencies } from '../harness/statistics.js';
import { RUN_HEADINGS, type Run, race, repeating } from '../harness/throughput.js';
import { whole } from '../report/format.js';

/** Long enough for a snapshot of the larger file to fall inside a round. */
const SECONDS = 6;
const LOWDB = { name: 'Plain lowdb', seconds: 1 };

/** Each user in turn drops and adds the next one. The server refuses either if the last did not take effect. */
function befriending(client: Client, user: number) {
  const friend = { name: nameOf(user + 1) };
  let areFriends = true;
  return async (latencies: Latencies) => {
    const sentAt = performance.now();
    await client.request(areFriends ? 'removeFriend' : 'addFriend', friend);
    latencies.recordSince(sentAt);
    areFriends = !areFriends;
  };
}

async function lowdbRuns(users: number, rounds: number): Promise<Run[]> {
  const args = [built('lowdb.js'), seedUsers(users), String(LOWDB.seconds)];
  const runs: Run[] = [];
  while (runs.length < rounds) runs.push({ ...JSON.parse(await runNode(args)), generatorBusy: Number.NaN });
  return runs;
}

export const changes: Scenario = {
  title: 'Durable changes',
  async run(options) {
    const { users: sizes = [FEW_USERS, MANY_USERS], seconds = SECONDS } = options;
    const table = [['Users', 'Store', ...RUN_HEADINGS]];
    const rates = new Map<number, { ours: number; lowdb: number }>();
    for (const users of sizes) {
      const standings = await race(
        { contenders: [OVER_TCP], users, seconds, loadOn: (clients) => repeating(clients.map(befriending)) },
        options,
      );
      if (isChosen(LOWDB.name, options))
        standings.runs.set(LOWDB.name, await lowdbRuns(users, options.rounds));
      table.push(...standings.rows.map((row) => [whole(users), ...row]));
      rates.set(users, {
        ours: standings.of(OVER_TCP, 'perSecond'),
        lowdb: standings.of(LOWDB, 'perSecond'),
      });
    }
    const [few, many] = [Math.min(...sizes), Math.max(...sizes)];
    const rate = (users: number, store: 'ours' | 'lowdb') => rates.get(users)?.[store] ?? Number.NaN;
    return {
      table,
      findings: [
        {
          work: `Durable changes a second, ${whole(many)} users`,
          against: 'plain lowdb',
          value: rate(many, 'ours') / rate(many, 'lowdb'),
          target: atLeast(2000),
        },
        {
          work: `Time per durable change, ${whole(many)} users`,
          against: `that at ${whole(few)} users`,
          value: few < many ? rate(few, 'ours') / rate(many, 'ours') : Number.NaN,
          target: atMost(1.5),
        },
      ],
    };
  },
};
