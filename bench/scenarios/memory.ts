import { setTimeout as sleep } from 'node:timers/promises';
import { type Contender, logInMany, OVER_TCP, PEERS, shutDown } from '../harness/contenders.js';
import { atMost, FEW_USERS, isChosen, type Scenario } from '../harness/scenario.js';
import { interleave, median, spread } from '../harness/statistics.js';
import { figure, percent, whole } from '../report/format.js';

const IDLE_CONNECTIONS = 10_000;
/** By then a server has let go of what it held for the logins. */
const IDLE_MS = 6000;

export const memory: Scenario = {
  title: 'Memory per idle, logged-in connection',
  async run(options) {
    const { connections = IDLE_CONNECTIONS, rounds } = options;
    const contenders = [OVER_TCP, ...PEERS].filter(({ name }) => isChosen(name, options));
    const runs = await interleave(contenders, rounds, async (contender) => {
      const server = await contender.start(Math.max(connections, FEW_USERS), options);
      const before = await server.read('collectedResidentBytes');
      const clients = await logInMany(server, connections);
      await sleep(IDLE_MS);
      const grown = (await server.read('collectedResidentBytes')) - before;
      await shutDown(server, clients);
      return grown / connections / 1024;
    });
    const kibOf = (contender: Contender) => median(runs.get(contender) ?? []);
    return {
      table: [
        ['Connections', 'Server', 'KiB each', 'Spread'],
        ...[...runs].map(([{ name }, kib]) => [
          whole(connections),
          name,
          figure(median(kib)),
          percent(spread(kib)),
        ]),
      ],
      findings: [
        {
          work: `Memory per connection, at ${whole(connections)}`,
          against: 'the better peer',
          value: kibOf(OVER_TCP) / Math.min(...PEERS.map(kibOf)),
          target: atMost(0.5),
        },
      ],
    };
  },
};
