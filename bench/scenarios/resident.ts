import { dirname } from 'node:path';
import type { Client } from '../clients/client.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import type { ServerProcess } from '../harness/processes.js';
import { deckCards, serveFolder } from '../harness/product.js';
import { atMost, FEW_USERS, type Options, type Scenario } from '../harness/scenario.js';
import { nameOf, PASSWORD, seedUsers } from '../harness/seed.js';
import { Latencies } from '../harness/statistics.js';
import { repeating } from '../harness/throughput.js';
import { pairsOf } from '../load/duellists.js';
import { whole } from '../report/format.js';

const PUPILS = 30;
const LESSON_SECONDS = 40;
const THINK_MS = 2000;
const MATCHES = 100_000;
const SAMPLE_MS = 500;

/** The server's resident megabytes before the work, at their highest during it, and at its end. */
async function sizesDuring(server: ServerProcess, work: () => Promise<unknown>) {
  const read = async () => (await server.read('residentBytes')) / 1e6;
  const samples = [await read()];
  const done = work().then(() => true);
  for (let isDone = false; !isDone; samples.push(await read()))
    isDone = await Promise.race([done, new Promise<false>((wake) => setTimeout(wake, SAMPLE_MS, false))]);
  return { first: samples[0] as number, highest: Math.max(...samples), last: samples.at(-1) as number };
}

async function lesson({ seconds = LESSON_SECONDS, nodeFlags }: Options) {
  const server = await serveFolder(dirname(seedUsers(FEW_USERS)), nodeFlags);
  const logIn = async (user: number): Promise<Client> => {
    const client = await connectWebSocket(server);
    await (await fetch(`http://127.0.0.1:${server.httpPort}/`)).text();
    await client.request('login', { name: nameOf(user), password: PASSWORD });
    return client;
  };
  const teacher = await logIn(PUPILS);
  const { id } = await teacher.request('createClass', { class: '7B' });
  await teacher.request('changeClass', { class: id, joining: true });
  const { code = '' } = await teacher.request('class', { class: id });
  const pupils = await logInMany({ logIn }, PUPILS);
  for (const pupil of pupils) {
    await pupil.request('joinClass', { code });
    await pupil.request('today', {});
    await pupil.request('practice', {});
  }
  const pauseMs = () => Math.random() * THINK_MS;
  const load = repeating(pairsOf(pupils, await deckCards()).map((play) => () => play({ pauseMs })));
  const sizes = await sizesDuring(server, () => load(performance.now() + seconds * 1000, new Latencies()));
  await shutDown(server, [teacher, ...pupils]);
  return sizes;
}

async function manyMatches({ matches = MATCHES, connections = FEW_USERS, nodeFlags }: Options) {
  const server = await serveFolder(dirname(seedUsers(Math.max(FEW_USERS, connections))), nodeFlags);
  const clients = await logInMany({ logIn: (user) => resumed(connectTcp(server), user) }, connections);
  const pairs = pairsOf(clients, await deckCards());
  let left = matches;
  const sizes = await sizesDuring(server, () =>
    Promise.all(
      pairs.map(async (play) => {
        while (left-- > 0) await play();
      }),
    ),
  );
  await shutDown(server, clients);
  return sizes;
}

export const resident: Scenario = {
  title: 'Resident memory, in megabytes',
  async run(options) {
    const [inLesson, inMatches] = [await lesson(options), await manyMatches(options)];
    const [playing, played] = [`${PUPILS} pupils playing`, `${whole(options.matches ?? MATCHES)} matches`];
    return {
      table: [
        ['Work', 'Logged in', 'Highest', 'At the end'],
        [playing, ...Object.values(inLesson).map(whole)],
        [played, ...Object.values(inMatches).map(whole)],
      ],
      findings: [
        {
          work: `Resident memory, ${playing}`,
          against: '',
          value: inLesson.highest,
          target: atMost(120, ' MB'),
        },
        {
          work: `Resident memory after ${played}`,
          against: '',
          value: inMatches.last,
          target: atMost(250, ' MB'),
        },
      ],
    };
  },
};
