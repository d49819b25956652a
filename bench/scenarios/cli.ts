import assert from 'node:assert/strict';
import { cliOf, serveUsers } from '../harness/product.js';
import { atMost, FEW_USERS, type Scenario } from '../harness/scenario.js';
import { nameOf } from '../harness/seed.js';
import { timed } from '../harness/statistics.js';
import { NODE_START, TIMING_HEADINGS, timeBesideNode } from '../harness/timings.js';

const RUNS_A_ROUND = 7;
const COMMAND = '`wordquizzle ranking`';

export const cli: Scenario = {
  title: 'A one-shot command',
  async run({ rounds, nodeFlags }) {
    const server = await serveUsers(FEW_USERS, nodeFlags);
    const run = await cliOf(server, 0);
    const ranking = () => timed(async () => assert((await run(['ranking'])).includes(nameOf(1))));
    const { rows, msOf } = await timeBesideNode({ [COMMAND]: ranking }, rounds * RUNS_A_ROUND);
    await server.stop();
    const value = msOf(COMMAND) / msOf(NODE_START);
    return {
      table: [TIMING_HEADINGS, ...rows],
      findings: [{ work: 'Time of a one-shot command', against: 'node -e 0', value, target: atMost(2) }],
    };
  },
};
