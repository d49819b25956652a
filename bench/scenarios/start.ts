import { dirname } from 'node:path';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import { runNode } from '../harness/processes.js';
import { deckCards, serveFolder } from '../harness/product.js';
import { atMost, MANY_USERS, type Results, type Scenario } from '../harness/scenario.js';
import { seedUsers } from '../harness/seed.js';
import { NODE_START, TIMING_HEADINGS, timeBesideNode } from '../harness/timings.js';
import { pairsOf } from '../load/duellists.js';
import { whole } from '../report/format.js';

const READY = '`serve`, until it listens';
const READY_AFTER_EDIT = 'The same with a file from elsewhere, which is checked';
const PARSE = 'Reading the file, and `JSON.parse`';
const PARSE_SCRIPT = `
  const startedAt = performance.now();
  JSON.parse(require('node:fs').readFileSync(process.argv[1], 'utf8'));
  process.stdout.write(String(performance.now() - startedAt));
`;

/** Leaves the folder as a server that has been used does, with records and a `users.json` of its own writing. */
async function playOn(folder: string): Promise<void> {
  const server = await serveFolder(folder, []);
  const clients = await logInMany({ logIn: (user) => resumed(connectTcp(server), user) }, 2);
  for (const play of pairsOf(clients, await deckCards())) await play();
  await shutDown(server, clients);
}

export const start: Scenario = {
  title: 'Start to ready',
  async run({ users: sizes = [MANY_USERS], rounds, nodeFlags }) {
    const results: Results = { table: [['Users', ...TIMING_HEADINGS]], findings: [] };
    for (const users of sizes) {
      const [file, edited] = [seedUsers(users), seedUsers(users)];
      await playOn(dirname(file));
      const serving = (path: string) => async () => {
        const startedAt = performance.now();
        const server = await serveFolder(dirname(path), nodeFlags);
        const ms = performance.now() - startedAt;
        await server.stop();
        return ms;
      };
      const parse = async () => Number(await runNode(['-e', PARSE_SCRIPT, file]));
      const jobs = { [READY]: serving(file), [READY_AFTER_EDIT]: serving(edited), [PARSE]: parse };
      const { rows, msOf } = await timeBesideNode(jobs, rounds);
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
