import { dirname } from 'node:path';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed } from '../harness/contenders.js';
import { built, newFolder, runNode, type ServerProcess, startServer } from '../harness/processes.js';
import { deckCards, serveFolder } from '../harness/product.js';
import { atMost, isChosen, MANY_USERS, type Options, type Scenario } from '../harness/scenario.js';
import { range, seedUsers } from '../harness/seed.js';
import { Latencies, median } from '../harness/statistics.js';
import { startStore } from '../harness/store.js';
import { repeating } from '../harness/throughput.js';
import { pairsOf } from '../load/duellists.js';
import { figure, inMs } from '../report/format.js';

const FOLDER = 'A data folder';
const NODES = { '1 node': 1, '2 nodes': 2, '4 nodes': 4 };
/** Every node gets the same load, which four of them and their store can carry on two cores. */
const PLAYERS_PER_NODE = 200;
const THINK_MS = 1000;
const SECONDS = 12;
const EXECUTABLE = built('../../dist/wordquizzle.cjs');
const STORE_CPU = ['sys', 'user', 'sys_children', 'user_children'].map((each) => `used_cpu_${each}`);

type Setup = typeof FOLDER | keyof typeof NODES;
type Run = Record<'perSecond' | 'nodeMs' | 'storeMs' | 'storeBytes' | 'trips' | 'p50' | 'p99', number>;

async function startNodes(count: number, data: string, nodeFlags: string[]) {
  const store = await startStore();
  await runNode([EXECUTABLE, 'admin', 'migrate', 'to-store', '--data', data, '--store', store.url]);
  const nodes = await Promise.all(
    range(count).map(() =>
      startServer([
        ...[...nodeFlags, EXECUTABLE, 'serve', '--json', '--no-rate-limits', '--log-level', 'error'],
        ...['--store', store.url, '--data', newFolder(), '--port', '0', '--http-port', '0'],
      ]),
    ),
  );
  return { nodes, store };
}

/** Returns the way to measure a round. With more than one node, no two rivals share one. */
async function startLoad(setup: Setup, { users, connections, seconds = SECONDS, nodeFlags }: Options) {
  const data = dirname(seedUsers(users?.[0] ?? MANY_USERS));
  const { nodes, store } =
    setup === FOLDER
      ? { nodes: [await serveFolder(data, nodeFlags)], store: undefined }
      : await startNodes(NODES[setup], data, nodeFlags);
  const count = nodes.length;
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
    store: (await store?.read(...STORE_CPU)) ?? Number.NaN,
    bytes: (await store?.read('used_memory')) ?? Number.NaN,
    reads: (await store?.read('total_reads_processed')) ?? Number.NaN,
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
        trips: (after.reads - before.reads) / duels,
        p50: latencies.percentile(50),
        p99: latencies.percentile(99),
      };
    },
    async stop() {
      for (const client of clients) client.close();
      await Promise.all(nodes.map((node) => node.stop()));
      store?.stop();
    },
  };
}

export const cluster: Scenario = {
  title: 'Duels in a cluster',
  async run(options) {
    const medians = new Map<Setup, (field: keyof Run) => number>();
    // One cluster at a time, as an idle one still beats.
    for (const setup of [FOLDER, ...Object.keys(NODES)] as Setup[]) {
      if (!isChosen(setup, options)) continue;
      const running = await startLoad(setup, options);
      await running.measure();
      const runs: Run[] = [];
      while (runs.length < options.rounds) runs.push(await running.measure());
      await running.stop();
      medians.set(setup, (field) => median(runs.map((run) => run[field])));
    }
    const measured = (setup: Setup, field: keyof Run) => medians.get(setup)?.(field) ?? Number.NaN;
    const growth = (field: keyof Run) => measured('4 nodes', field) / measured('2 nodes', field);
    return {
      table: [
        [
          'Servers',
          'Duels a second',
          'Node CPU a duel',
          'Store CPU a duel',
          'Store bytes a duel',
          'Round trips a duel',
          'Verdict p50',
          'Verdict p99',
        ],
        ...Array.from(medians, ([setup, of]) => [
          ...[setup, figure(of('perSecond')), inMs(of('nodeMs')), inMs(of('storeMs'))],
          ...[figure(of('storeBytes')), figure(of('trips')), inMs(of('p50')), inMs(of('p99'))],
        ]),
      ],
      findings: [
        {
          work: 'Node CPU a duel, 2 nodes',
          against: 'a data folder',
          value: measured('2 nodes', 'nodeMs') / measured(FOLDER, 'nodeMs'),
          target: atMost(2),
        },
        {
          work: 'Store CPU a duel, 2 nodes',
          against: '',
          value: measured('2 nodes', 'storeMs'),
          target: atMost(1, ' ms'),
        },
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
