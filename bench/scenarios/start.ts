import { dirname } from 'node:path';
import type { Client } from '../clients/client.js';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import { runNode } from '../harness/processes.js';
import { deckCards, serveFolder } from '../harness/product.js';
import { atMost, MANY_USERS, type Results, type Scenario } from '../harness/scenario.js';
import { nameOf, seedUsers } from '../harness/seed.js';
import { NODE_START, TIMING_HEADINGS, timeBesideNode } from '../harness/timings.js';
import { pairsOf } from '../load/duellists.js';
import { whole } from '../report/format.js';

const READY = '`serve`, until it listens';
const READY_AFTER_EDIT = 'The same with a file from elsewhere, which is checked';
const DECKS = { German: 'en-de', Spanish: 'en-es' };
const firstWordIn = (language: string) => `From listening to the first word of a ${language} duel`;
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

/** From the server's being ready, through two logins and an invitation, until both players have their first word. */
async function timeFirstWord(folder: string, deck: string, nodeFlags: string[]): Promise<number> {
  const server = await serveFolder(folder, nodeFlags);
  const readyAt = performance.now();
  const clients = await logInMany({ logIn: (user) => resumed(connectTcp(server), user) }, 2);
  const [host, guest] = clients as [Client, Client];
  guest.on('invitation', ({ invitation }) => guest.request('respond', { invitation, accept: true }));
  await Promise.all([
    ...clients.map((client) => new Promise((asked) => client.on('question', asked))),
    host.request('challenge', { name: nameOf(1), deck }),
  ]);
  const ms = performance.now() - readyAt;
  await shutDown(server, clients);
  return ms;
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
      const jobs: Record<string, () => Promise<number>> = {
        [READY]: serving(file),
        [READY_AFTER_EDIT]: serving(edited),
        [PARSE]: parse,
      };
      for (const [language, deck] of Object.entries(DECKS))
        jobs[firstWordIn(language)] = () => timeFirstWord(dirname(file), deck, nodeFlags);
      const { rows, msOf } = await timeBesideNode(jobs, rounds);
      results.table.push(...rows.map((row) => [whole(users), ...row]));
      results.findings.push({
        work: `Start to ready, less Node's start, ${whole(users)} users`,
        against: 'JSON.parse',
        value: (msOf(READY) - msOf(NODE_START)) / msOf(PARSE),
        target: atMost(2),
      });
      for (const language of Object.keys(DECKS))
        results.findings.push({
          work: `First word of a ${language} duel after a restart, ${whole(users)} users`,
          against: 'node -e 0',
          value: msOf(firstWordIn(language)) / msOf(NODE_START),
          target: atMost(3),
        });
    }
    return results;
  },
};
