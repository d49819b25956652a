import { dirname } from 'node:path';
import type { Client } from '../clients/client.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import type { ServerProcess } from '../harness/processes.js';
import { deckCards, serveFolder } from '../harness/product.js';
import { atMost, CONNECTIONS, FEW_USERS, type Options, type Scenario } from '../harness/scenario.js';
import { nameOf, PASSWORD, range, seedUsers } from '../harness/seed.js';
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

/** The users come in groups, one after another, and each group plays its share of the matches without a pause. */
async function manyMatches({ matches = MATCHES, connections = CONNECTIONS, nodeFlags }: Options) {
  const groups = Math.ceil(FEW_USERS / connections);
  const server = await serveFolder(dirname(seedUsers(groups * connections)), nodeFlags);
  const cards = await deckCards();
  const sizes = await sizesDuring(server, async () => {
    for (const first of range(groups).map((group) => group * connections)) {
      const logIn = (user: number) => resumed(connectTcp(server), first + user);
      const clients = await logInMany({ logIn }, connections);
      let left = matches / groups;
      await Promise.all(
        pairsOf(clients, cards, first).map(async (play) => {
          while (left-- > 0) await play();
        }),
      );
      for (const client of clients) client.close();
    }
  });
  await server.stop();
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
          value: inLesson.last,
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
