import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { traitsOf } from '../../src/protocol/messages.js';
import type { Client } from '../clients/client.js';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import { built } from '../harness/processes.js';
import { deckCards, serveUsers } from '../harness/product.js';
import { atMost, isChosen, type Scenario } from '../harness/scenario.js';
import { tokenOf } from '../harness/seed.js';
import { Latencies } from '../harness/statistics.js';
import { pairsOf } from '../load/duellists.js';
import type { Replies } from '../load/flooder.js';
import { type Flood, floodsOf } from '../load/floods.js';
import { makeHeavyUser } from '../load/heavy-user.js';
import { inMs, whole } from '../report/format.js';

const USERS = 3000;
const HEAVY_USER = 100;
const PLAYERS = 20;
const THINK_MS = 40;
/** Rankings are sent by the clock, not after each reply, so that a stall counts for as long as it lasts. */
const RANKING_EVERY_MS = 2;
/** For a request with a `cost`. The others get a third of it. */
const SECONDS = 1.5;

const labelOf = ({ name, note, user }: Flood) =>
  [`\`${name}\``, note, user === null && 'no login'].filter(Boolean).join(', ');

export const fairness: Scenario = {
  title: "Others' verdicts and rankings, while one sender floods",
  async run(options) {
    const server = await serveUsers(USERS, options.nodeFlags);
    const floods = floodsOf(await makeHeavyUser(server, HEAVY_USER, USERS));
    const players = await logInMany({ logIn: (user) => resumed(connectTcp(server), user) }, PLAYERS);
    const heavyUser = await connectTcp(server);
    await heavyUser.request('resume', { token: tokenOf(HEAVY_USER), online: false });

    const flooder = new Worker(built('flooder.js'), { workerData: server.port });
    const tell = async (message: Flood | 'stop'): Promise<Replies> => {
      flooder.postMessage(message);
      return (await once(flooder, 'message'))[0];
    };

    let [verdicts, rankings] = [new Latencies(), new Latencies()];
    let startedAt = 0;
    let isOver = false;
    // An answer that left before a flood started has also waited for this process to hand the flood over.
    const onVerdict = (sentAt: number) => sentAt > startedAt && verdicts.recordSince(sentAt);
    const playing = pairsOf(players, await deckCards()).map(async (play) => {
      while (!isOver) await play({ pauseMs: () => Math.random() * THINK_MS, onVerdict });
    });
    let asked = 0;
    const asking = setInterval(() => {
      const [latencies, sentAt] = [rankings, performance.now()];
      (players[asked++ % PLAYERS] as Client).send('ranking', {}, () => latencies.recordSince(sentAt));
    }, RANKING_EVERY_MS);
    await sleep(1000);

    const rows = [];
    for (const flood of floods.filter(({ name }) => isChosen(name, options))) {
      const isCostly = traitsOf(flood.name).cost !== undefined;
      await tell(flood);
      startedAt = performance.now();
      [verdicts, rankings] = [new Latencies(), new Latencies()];
      await sleep(1000 * (options.seconds ?? SECONDS) * (flood.length ?? (isCostly ? 1 : 1 / 3)));
      const row = { label: labelOf(flood), isCostly, verdicts, rankings };
      [verdicts, rankings] = [new Latencies(), new Latencies()];
      rows.push({ ...row, ...(await tell('stop')) });
      // This waits behind what is left of the flood.
      await heavyUser.request('decks', {});
    }

    isOver = true;
    clearInterval(asking);
    await Promise.all([...playing, flooder.terminate()]);
    await shutDown(server, [...players, heavyUser]);

    const worstFirst = rows
      .map((row) => ({ ...row, p99: Math.max(row.verdicts.percentile(99), row.rankings.percentile(99)) }))
      .sort((a, b) => b.p99 - a.p99);
    const shown = worstFirst.filter(({ isCostly }, at) => isCostly || at < 10);
    return {
      table: [
        ['Flood', 'Served', 'Refused', 'Verdict p99', 'Ranking p50', 'Ranking p99', 'Worst'],
        ...shown.map(({ label, served, refused, verdicts, rankings }) => [
          label,
          whole(served),
          whole(refused),
          inMs(verdicts.percentile(99)),
          ...[50, 99, 100].map((percent) => inMs(rankings.percentile(percent))),
        ]),
      ],
      findings: [
        {
          work: `Verdict or ranking p99 in the worst of ${rows.length} floods`,
          against: '',
          value: worstFirst[0]?.p99 ?? Number.NaN,
          target: atMost(20, ' ms'),
        },
      ],
    };
  },
};
