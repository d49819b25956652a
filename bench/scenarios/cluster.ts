import { dirname } from 'node:path';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed } from '../harness/contenders.js';
import { built, newFolder, runNode, type ServerProcess, startServer } from '../harness/processes.js';
import { deckCards } from '../harness/product.js';
import { atMost, MANY_USERS, type Options, type Scenario } from '../harness/scenario.js';
import { range, seedUsers } from '../harness/seed.js';
import { Latencies, median } from '../harness/statistics.js';
import { startStore } from '../harness/store.js';
import { repeating } from '../harness/throughput.js';
import { pairsOf } from '../load/duellists.js';
import { figure, inMs, whole } from '../report/format.js';

const NODES = [1, 2, 4];
/** Every node gets the same load, which four of them and their store can carry on two cores. */
const PLAYERS_PER_NODE = 200;
const THINK_MS = 1000;
const SECONDS = 12;
const EXECUTABLE = built('../../dist/wordquizzle.cjs');
const STORE_CPU = ['sys', 'user', 'sys_children', 'user_children'].map((each) => `used_cpu_${each}`);

type Run = Record<'perSecond' | 'nodeMs' | 'storeMs' | 'storeBytes' | 'p50' | 'p99', number>;

/** Returns the way to measure a round. With more than one node, no two rivals share one. */
async function startCluster(count: number, { users, connections, seconds = SECONDS, nodeFlags }: Options) {
  const store = await startStore();
  const data = dirname(seedUsers(users?.[0] ?? MANY_USERS));
  await runNode([EXECUTABLE, 'admin', 'migrate', 'to-store', '--data', data, '--store', store.url]);
  const nodes = await Promise.all(
    range(count).map(() =>
      startServer([
        ...[...nodeFlags, EXECUTABLE, 'serve', '--json', '--no-rate-limits', '--log-level', 'error'],
        ...['--store', store.url, '--data', newFolder(), '--port', '0', '--http-port', '0'],
      ]),
    ),
  );
  const logIn = (user: number) => resumed(connectTcp(nodes[user % count] as ServerProcess), user);
  const clients = await logInMany({ logIn }, count * (connections ?? PLAYERS_PER_NODE));
  const load = repeating(
    pairsOf(clients, await deckCards()).map(
      (play) => (latencies) =>
        play({
          pauseMs: () => Math.random() * THINK_MS,
          onVerdict: (sentAt) => latencies.recordSince(sentAt),
        }),
    ),
  );
  const read = async () => ({
    at: performance.now(),
    nodes: (await Promise.all(nodes.map((node) => node.read('cpuSeconds')))).reduce((a, b) => a + b),
    store: await store.read(...STORE_CPU),
    bytes: await store.read('used_memory'),
  });

  return {
    async measure(): Promise<Run> {
      const latencies = new Latencies();
      const before = await read();
      const duels = await load(performance.now() + seconds * 1000, latencies);
      const after = await read();
      return {
        perSecond: (duels * 1000) / (after.at - before.at),
        nodeMs: ((after.nodes - before.nodes) * 1000) / duels,
        storeMs: ((after.store - before.store) * 1000) / duels,
        storeBytes: (after.bytes - before.bytes) / duels,
        p50: latencies.percentile(50),
        p99: latencies.percentile(99),
      };
    },
    async stop() {
      for (const client of clients) client.close();
      await Promise.all(nodes.map((node) => node.stop()));
      store.stop();
    },
  };
}

export const cluster: Scenario = {
  title: 'Duels in a cluster',
  async run(options) {
    const medians = new Map<number, (field: keyof Run) => number>();
    // One cluster at a time, as an idle one still beats.
    for (const count of NODES) {
      const running = await startCluster(count, options);
      await running.measure();
      const runs: Run[] = [];
      while (runs.length < options.rounds) runs.push(await running.measure());
      await running.stop();
      medians.set(count, (field) => median(runs.map((run) => run[field])));
    }
    const growth = (field: keyof Run) =>
      (medians.get(4)?.(field) ?? Number.NaN) / (medians.get(2)?.(field) ?? Number.NaN);
    return {
      table: [
        [
          'Nodes',
          'Duels a second',
          'Node CPU a duel',
          'Store CPU a duel',
          'Store bytes a duel',
          'Verdict p50',
          'Verdict p99',
        ],
        ...Array.from(medians, ([count, of]) => [
          ...[whole(count), figure(of('perSecond')), inMs(of('nodeMs')), inMs(of('storeMs'))],
          ...[figure(of('storeBytes')), inMs(of('p50')), inMs(of('p99'))],
        ]),
      ],
      findings: [
        {
          work: 'Node CPU a duel, 4 nodes',
          against: '2 nodes',
          value: growth('nodeMs'),
          target: atMost(1.1),
        },
        {
          work: 'Store CPU a duel, 4 nodes',
          against: '2 nodes',
          value: growth('storeMs'),
          target: atMost(1.1),
        },
      ],
    };
  },
};
