import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../clients/client.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import type { Ports } from '../harness/processes.js';
import { DECK, deckCards, serveUsers } from '../harness/product.js';
import {
  atMost,
  FEW_USERS,
  isChosen,
  type Options,
  type Results,
  type Scenario,
} from '../harness/scenario.js';
import { Latencies } from '../harness/statistics.js';
import { Gamers } from '../load/gamers.js';
import { figure, inMs, percent, whole } from '../report/format.js';

const GAMES = 200;
const PLAYERS = 12;
const SECONDS = 20;
/** Games start at any moment, not in step. */
const STARTS_APART_MS = 7;
/** Past the count-in. */
const WARM_UP_MS = 5000;
/** Classic Snake ticks faster than its word game, and the word game of Tanks has more to do. */
const MODES = [
  { title: 'Snake', mode: 'snake', classic: true },
  { title: 'Tanks', mode: 'tanks', classic: false },
];
const TRANSPORTS = { TCP: connectTcp, WebSocket: connectWebSocket };

type Connect = (ports: Ports) => Promise<Client>;
type Settings = (typeof MODES)[number];

/** Every thread of it. Returns whether that worked: it needs Linux's `taskset`. */
const pin = (pid: number, cores: string) =>
  spawnSync('taskset', ['--all-tasks', '--pid', '--cpu-list', cores, String(pid)]).status === 0;

/** The server's histogram: the ticks so far that were no later than each bound. */
async function latenessOf({ httpPort }: Ports): Promise<{ ms: number; count: number }[]> {
  const metrics = await (await fetch(`http://127.0.0.1:${httpPort}/metrics`)).text();
  return Array.from(
    metrics.matchAll(/tick_lateness_seconds_bucket\{le="(.*)"\} (\d+)/g),
    ([, le, count]) => ({
      ms: le === '+Inf' ? Number.POSITIVE_INFINITY : 1000 * Number(le),
      count: Number(count),
    }),
  );
}

/** Interpolated within its bucket, as Prometheus does. */
function quantile(buckets: { ms: number; count: number }[], share: number): number {
  const rank = share * (buckets.at(-1)?.count ?? 0);
  let below = { ms: 0, count: 0 };
  for (const { ms, count } of buckets) {
    if (count >= rank && Number.isFinite(ms))
      return below.ms + ((ms - below.ms) * (rank - below.count)) / (count - below.count);
    if (Number.isFinite(ms)) below = { ms, count };
  }
  return below.ms;
}

async function gather(server: Ports, connect: Connect, { mode, classic }: Settings, user: number) {
  const host = await resumed(connect(server), user);
  const { code } = await host.request('openRoom', { mode, classic, deck: DECK });
  const guests = await logInMany({ logIn: () => connect(server) }, PLAYERS - 1);
  for (const [at, guest] of guests.entries()) {
    await guest.request('guest', {});
    await guest.request('joinRoom', { code, nickname: `Player ${at}` });
  }
  return [host, ...guests];
}

async function measure(connect: Connect, settings: Settings, games: number, options: Options) {
  const { seconds = SECONDS, nodeFlags } = options;
  const cards = await deckCards();
  const server = await serveUsers(Math.max(FEW_USERS, games), nodeFlags);
  const tables: Client[][] = [];
  while (tables.length < games) tables.push(await gather(server, connect, settings, tables.length));
  const clients = tables.flat();
  const rooms = tables.map((players) => new Gamers(players, settings.mode, cards));

  // The first `fetch` compiles its parser, which would hold the players up.
  await latenessOf(server);
  const lastCore = availableParallelism() - 1;
  const isPinned = pin(server.pid, '0') && pin(process.pid, `${Math.min(1, lastCore)}-${lastCore}`);
  for (const room of rooms) {
    room.start();
    await sleep(STARTS_APART_MS);
  }
  await sleep(WARM_UP_MS);

  const before = await latenessOf(server);
  const cpuBefore = await server.read('cpuSeconds');
  const loopBefore = performance.eventLoopUtilization();
  for (const room of rooms) room.resetCounts();
  await sleep(seconds * 1000);
  const sum = <Item>(items: Item[], of: (item: Item) => number) =>
    items.reduce((total, item) => total + of(item), 0);
  const ticks = sum(rooms, (room) => room.ticks);
  const moves = sum(rooms, (room) => room.moves);
  const bytes = sum(clients, (client) => client.bytes);
  const busy = performance.eventLoopUtilization(loopBefore).utilization;
  const [cpuAfter, after] = await Promise.all([server.read('cpuSeconds'), latenessOf(server)]);
  await shutDown(server, clients);
  pin(process.pid, `0-${lastCore}`);

  const seen = new Latencies();
  for (const delays of rooms.flatMap((room) => room.delays)) {
    const promptest = Math.min(...delays);
    for (const delay of delays) seen.record(delay - promptest);
  }
  const late = after.map(({ ms, count }, at) => ({ ms, count: count - (before[at]?.count ?? 0) }));
  const cpu = cpuAfter - cpuBefore;
  const [p99, bytesPerTick] = [quantile(late, 0.99), bytes / ticks / PLAYERS];
  const cells = [
    isPinned ? 'yes' : 'no',
    whole(ticks / seconds),
    whole(moves / seconds),
    ...[quantile(late, 0.5), p99, seen.percentile(99)].map(inMs),
    percent(cpu / seconds),
    inMs((1000 * cpu) / ticks),
    figure(bytesPerTick),
    percent(busy),
  ];
  return { cells, p99, bytesPerTick };
}

export const games: Scenario = {
  title: 'Real-time games',
  async run(options) {
    const count = Math.ceil((options.connections ?? GAMES * PLAYERS) / PLAYERS);
    const headings = [
      `${count} games of ${PLAYERS}`,
      'One core',
      'Ticks a second',
      'Moves a second',
      'Late, median',
      'Late, p99',
      'Seen late, p99',
      'Server CPU',
      'CPU per tick',
      'Bytes per player per tick',
      'Generator busy',
    ];
    const results: Results = { table: [headings], findings: [] };
    const runs = [];
    for (const settings of MODES) {
      for (const [transport, connect] of Object.entries(TRANSPORTS)) {
        const name = `${settings.title}, ${transport}`;
        if (!isChosen(`WordQuizzle, ${name}`, options)) continue;
        const run = await measure(connect, settings, count, options);
        runs.push(run);
        results.table.push([name, ...run.cells]);
      }
    }
    if (runs.length === 0) return results;
    results.findings.push(
      {
        work: `A tick's lateness at p99, in ${count} games of ${PLAYERS}`,
        against: '',
        value: Math.max(...runs.map(({ p99 }) => p99)),
        target: atMost(10, ' ms'),
      },
      {
        work: 'Sent per player per tick',
        against: '',
        value: Math.max(...runs.map(({ bytesPerTick }) => bytesPerTick)),
        target: atMost(100, ' bytes'),
      },
    );
    return results;
  },
};
