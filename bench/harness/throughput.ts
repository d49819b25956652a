import type { Client } from '../clients/client.js';
import { figure, inMs, percent } from '../report/format.js';
import { type Contender, logInMany, PEERS, type Server, shutDown } from './contenders.js';
import { CONNECTIONS, isChosen, type Options } from './scenario.js';
import { interleave, Latencies, median, spread } from './statistics.js';

/** Works until that time on `performance.now()`, and returns how much it did. */
export type Load = (until: number, latencies: Latencies) => Promise<number>;

export interface Run {
  perCpuSecond: number;
  perSecond: number;
  p50: number;
  p99: number;
  /** Of one core. Near 1, the generator is what limits the wall-clock rate. */
  generatorBusy: number;
}

export interface Race {
  contenders: Contender[];
  users: number;
  seconds: number;
  loadOn(clients: Client[], contender: Contender): Load;
}

/** As many rounds, up to a limit: the compiler is still at work on a duel after three seconds. */
const WARM_UP = { rounds: 2, mostSeconds: 6 };

export const RUN_HEADINGS = ['Per CPU-second', 'Spread', 'Per second', 'p50', 'p99', 'Generator busy'];

/** The runs of each contender. A figure of one that did not run is NaN. */
export class Standings {
  constructor(readonly runs: Map<string, Run[]>) {}

  of({ name }: Pick<Contender, 'name'>, field: keyof Run = 'perCpuSecond'): number {
    return median((this.runs.get(name) ?? []).map((run) => run[field]));
  }

  get betterPeer(): number {
    return Math.max(...PEERS.map((peer) => this.of(peer)));
  }

  /** The server's name, then the cells under `RUN_HEADINGS`. */
  get rows(): string[][] {
    return [...this.runs].map(([name, runs]) => {
      const of = (field: keyof Run) => this.of({ name }, field);
      return [
        name,
        figure(of('perCpuSecond')),
        percent(spread(runs.map((run) => run.perCpuSecond))),
        figure(of('perSecond')),
        inMs(of('p50')),
        inMs(of('p99')),
        percent(of('generatorBusy')),
      ];
    });
  }
}

/** Starts each contender, warms it up, and gives each the load in turn. */
export async function race(
  { contenders, users, seconds, loadOn }: Race,
  options: Options,
): Promise<Standings> {
  const lanes = [];
  for (const contender of contenders.filter(({ name }) => isChosen(name, options))) {
    const server = await contender.start(users, options);
    const clients = await logInMany(server, options.connections ?? CONNECTIONS);
    const load = loadOn(clients, contender);
    await measure(server, load, Math.min(seconds * WARM_UP.rounds, WARM_UP.mostSeconds));
    lanes.push({ name: contender.name, server, clients, load });
  }
  const runs = await interleave(lanes, options.rounds, ({ server, load }) => measure(server, load, seconds));
  await Promise.all(lanes.map(({ server, clients }) => shutDown(server, clients)));
  return new Standings(new Map([...runs].map(([{ name }, own]) => [name, own])));
}

async function measure(server: Server, load: Load, seconds: number): Promise<Run> {
  const latencies = new Latencies();
  const cpuBefore = await server.read('cpuSeconds');
  const loopBefore = performance.eventLoopUtilization();
  const startedAt = performance.now();
  const done = await load(startedAt + seconds * 1000, latencies);
  const perSecond = (done * 1000) / (performance.now() - startedAt);
  const generatorBusy = performance.eventLoopUtilization(loopBefore).utilization;
  await server.caughtUp?.();
  return {
    perCpuSecond: done / ((await server.read('cpuSeconds')) - cpuBefore),
    perSecond,
    p50: latencies.percentile(50),
    p99: latencies.percentile(99),
    generatorBusy,
  };
}

/** A load in which each worker repeats its step, and starts the next when the last has ended. */
export function repeating(steps: ((latencies: Latencies) => Promise<unknown>)[]): Load {
  return async (until, latencies) => {
    let done = 0;
    await Promise.all(
      steps.map(async (step) => {
        for (; performance.now() < until; done++) await step(latencies);
      }),
    );
    return done;
  };
}
