import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from '../harness/processes.js';
import { cliOf, serveUsers } from '../harness/product.js';
import { atMost, FEW_USERS, type Scenario } from '../harness/scenario.js';
import { nameOf } from '../harness/seed.js';
import { timed } from '../harness/statistics.js';
import { NODE_START, TIMING_HEADINGS, timeBesideNode } from '../harness/timings.js';

const RUNS_A_ROUND = 7;

export const cli: Scenario = {
  title: 'One-shot commands',
  async run({ rounds, nodeFlags }) {
    const server = await serveUsers(FEW_USERS, nodeFlags);
    const run = await cliOf(server, 0);
    const ranking = () => timed(async () => assert((await run(['ranking'])).includes(nameOf(1))));
    const list = join(newFolder(), 'list.tsv');
    writeFileSync(list, 'il cane\tdog\nla città\tcity, town\n');
    const preview = () => timed(async () => assert((await run(['deck', 'preview', list])).includes('town')));
    const jobs = { '`wordquizzle ranking`': ranking, '`wordquizzle deck preview`': preview };
    const { rows, msOf } = await timeBesideNode(jobs, rounds * RUNS_A_ROUND);
    await server.stop();
    const value = Math.max(...Object.keys(jobs).map(msOf)) / msOf(NODE_START);
    return {
      table: [TIMING_HEADINGS, ...rows],
      findings: [
        { work: 'Time of the slower one-shot command', against: 'node -e 0', value, target: atMost(2) },
      ],
    };
  },
};
