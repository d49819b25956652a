import { REQUESTS } from '../../src/protocol/messages.js';
import { connectTcp } from '../clients/frames.js';
import { type Contender, OVER_TCP, OVER_WEBSOCKET, PEERS, TRANSPORTS } from '../harness/contenders.js';
import { built, startServer } from '../harness/processes.js';
import {
  atLeast,
  CONNECTIONS,
  FEW_USERS,
  type Finding,
  MANY_USERS,
  type Results,
  type Scenario,
} from '../harness/scenario.js';
import { type Race, RUN_HEADINGS, race, type Standings } from '../harness/throughput.js';
import { READS, reader, repliesFor } from '../load/readers.js';
import { whole } from '../report/format.js';

const SECONDS = 1;

/** It gives everyone the first user's replies. */
const FLOOR: Contender = {
  name: 'Floor',
  async start(users, { connections = CONNECTIONS }) {
    const replies = repliesFor(0, users, connections);
    const constants = READS.map((name) => [REQUESTS[name].type, replies[name]]);
    const server = await startServer([built('floor.js'), JSON.stringify(constants)]);
    return { ...server, logIn: () => connectTcp(server) };
  },
};

type Judge = (standings: Standings) => (Omit<Finding, 'work'> & { transport: string })[];

const reads = (inFlight: number, judge: Judge): Scenario => ({
  title: `Ranking, score and friends, ${inFlight} in flight`,
  async run(options) {
    const contenders = [OVER_TCP, OVER_WEBSOCKET, ...PEERS, FLOOR];
    const results: Results = { table: [['Users', 'Server', ...RUN_HEADINGS]], findings: [] };
    for (const users of options.users ?? [FEW_USERS, MANY_USERS]) {
      const loadOn: Race['loadOn'] = (clients, contender) => {
        const readers = clients.map((client, user) =>
          reader(client, repliesFor(contender === FLOOR ? 0 : user, users, clients.length), inFlight),
        );
        return async (until, latencies) =>
          (await Promise.all(readers.map((read) => read(until, latencies)))).reduce((a, b) => a + b);
      };
      const standings = await race(
        { contenders, users, seconds: options.seconds ?? SECONDS, loadOn },
        options,
      );
      results.table.push(...standings.rows.map((row) => [whole(users), ...row]));
      for (const { transport, ...finding } of judge(standings))
        results.findings.push({
          work: `Reads, ${inFlight} in flight, ${transport}, ${whole(users)} users`,
          ...finding,
        });
    }
    return results;
  },
});

export const pipelinedReads = reads(16, (standings) =>
  TRANSPORTS.map(([transport, ours]) => ({
    transport,
    against: 'the better peer',
    value: standings.of(ours) / standings.betterPeer,
    target: atLeast(2),
  })),
);

export const singleReads = reads(1, (standings) => [
  {
    transport: 'TCP',
    against: 'the floor',
    value: standings.of(OVER_TCP) / standings.of(FLOOR),
    target: atLeast(0.7),
  },
  {
    transport: 'WebSocket',
    against: 'the better peer',
    value: standings.of(OVER_WEBSOCKET) / standings.betterPeer,
    target: atLeast(1),
  },
]);
