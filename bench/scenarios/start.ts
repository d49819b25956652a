import { dirname } from 'node:path';
import { runNode } from '../harness/processes.js';
import { serveFolder } from '../harness/product.js';
import { atMost, MANY_USERS, type Results, type Scenario } from '../harness/scenario.js';
import { seedUsers } from '../harness/seed.js';
import { NODE_START, TIMING_HEADINGS, timeBesideNode } from '../harness/timings.js';
import { whole } from '../report/format.js';

const READY = '`serve`, until it listens';
const PARSE = 'Reading the file, and `JSON.parse`';
const PARSE_SCRIPT = `
  const startedAt = performance.now();
  JSON.parse(require('node:fs').readFileSync(process.argv[1], 'utf8'));
  process.stdout.write(String(performance.now() - startedAt));
`;

export const start: Scenario = {
  title: 'Start to ready',
  async run({ users: sizes = [MANY_USERS], rounds, nodeFlags }) {
    const results: Results = { table: [['Users', ...TIMING_HEADINGS]], findings: [] };
    for (const users of sizes) {
      const file = seedUsers(users);
      const serve = async () => {
        const startedAt = performance.now();
        const server = await serveFolder(dirname(file), nodeFlags);
        const ms = performance.now() - startedAt;
        await server.stop();
        return ms;
      };
      const parse = async () => Number(await runNode(['-e', PARSE_SCRIPT, file]));
      const { rows, msOf } = await timeBesideNode({ [READY]: serve, [PARSE]: parse }, rounds);
      results.table.push(...rows.map((row) => [whole(users), ...row]));
      results.findings.push({
        work: `Start to ready, less Node's start, ${whole(users)} users`,
        against: 'JSON.parse',
        value: (msOf(READY) - msOf(NODE_START)) / msOf(PARSE),
        target: atMost(2),
      });
    }
    return results;
  },
};
