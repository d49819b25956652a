import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_WORDS } from '../../src/protocol/messages.js';
import {
  type Contender,
  DUEL_FLOOR,
  DURABLE_PEER,
  logInMany,
  shutDown,
  TRANSPORTS,
} from '../harness/contenders.js';
import { deckCards } from '../harness/product.js';
import { atMost, isChosen, type Options, type Results, type Scenario } from '../harness/scenario.js';
import { Latencies } from '../harness/statistics.js';
import { pairsOf } from '../load/duellists.js';
import { inMs, percent, whole } from '../report/format.js';

const PLAYERS = 10_000;
const SECONDS = 20;
const ANSWER_MS = 5000;
/** The pairs start within this time, which also lets the compiler settle. */
const RAMP_MS = 15_000;

async function measure(contender: Contender, players: number, options: Options) {
  const server = await contender.start(players, options);
  const clients = await logInMany(server, players);
  let stage: 'ramp' | 'measured' | 'over' = 'ramp';
  const latencies = new Latencies();
  const onVerdict = (sentAt: number) => stage === 'measured' && latencies.recordSince(sentAt);
  const playing = pairsOf(clients, await deckCards()).map(async (play) => {
    await sleep(Math.random() * (RAMP_MS - ANSWER_MS));
    // Each pair hurries through a part of its first duel, so that duels end evenly from the start.
    for (let hurried = Math.floor(Math.random() * DEFAULT_WORDS); stage !== 'over'; hurried = 0) {
      const pauseMs = (index: number) =>
        index < hurried || stage === 'over' ? 0 : (0.5 + Math.random()) * ANSWER_MS;
      await play({ pauseMs, onVerdict });
    }
  });

  await sleep(RAMP_MS);
  const seconds = options.seconds ?? SECONDS;
  const cpuBefore = await server.read('cpuSeconds');
  stage = 'measured';
  await sleep(seconds * 1000);
  stage = 'over';
  const cpu = ((await server.read('cpuSeconds')) - cpuBefore) / seconds;
  await Promise.all(playing);
  await shutDown(server, clients);
  return { cpu, latencies, perSecond: latencies.count / seconds };
}

export const pace: Scenario = {
  title: 'Duels at a human pace',
  async run(options) {
    const players = options.connections ?? PLAYERS;
    const headings = [
      'Players',
      'Server',
      'Answers a second',
      'CPU, of one core',
      'Verdict p50',
      'Verdict p99',
    ];
    const results: Results = { table: [headings], findings: [] };
    const runs = new Map<Contender, Awaited<ReturnType<typeof measure>>>();
    for (const contender of [...TRANSPORTS.map(([, ours]) => ours), DURABLE_PEER, DUEL_FLOOR]) {
      if (!isChosen(contender.name, options)) continue;
      const run = await measure(contender, players, options);
      runs.set(contender, run);
      const verdicts = [50, 99].map((share) => inMs(run.latencies.percentile(share)));
      results.table.push([
        whole(players),
        contender.name,
        whole(run.perSecond),
        percent(run.cpu),
        ...verdicts,
      ]);
    }
    for (const [transport, ours] of TRANSPORTS) {
      const run = runs.get(ours);
      if (!run) continue;
      const about = `at a human pace, ${transport}, ${whole(players)} players`;
      results.findings.push(
        {
          work: `CPU ${about}`,
          against: 'the durable peer',
          value: run.cpu / (runs.get(DURABLE_PEER)?.cpu ?? Number.NaN),
          target: atMost(0.5),
        },
        {
          work: `Verdict p99 ${about}`,
          against: '',
          value: run.latencies.percentile(99),
          target: atMost(10, ' ms'),
        },
      );
    }
    return results;
  },
};
