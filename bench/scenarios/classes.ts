import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_PUPILS } from '../../src/protocol/classes.js';
import type { Client } from '../clients/client.js';
import { connectWebSocket } from '../clients/frames.js';
import { newFolder, type ServerProcess } from '../harness/processes.js';
import { DECK, deckCards, serveFolder } from '../harness/product.js';
import { atMost, type Scenario } from '../harness/scenario.js';
import { PASSWORD, range } from '../harness/seed.js';
import { Latencies, median, timed } from '../harness/statistics.js';
import { inMs, whole } from '../report/format.js';

const PUPILS = 900;
const WORDS = 100;
/** Each pupil takes up to twice this for a word, which is several times faster than a child types. */
const MEAN_THINKING_MS = 500;
const OPENINGS = 5;

/** One teacher's classes, each with a test. The first class is full. */
async function setUp(teacher: Client) {
  await teacher.request('register', { name: 'teacher', password: PASSWORD });
  await teacher.request('login', { name: 'teacher', password: PASSWORD });
  const seats: { card: string; assignment: string }[] = [];
  while (seats.length < PUPILS) {
    const { id } = await teacher.request('createClass', { class: `From ${seats.length}` });
    const names = range(Math.min(MAX_PUPILS, PUPILS - seats.length)).map((at) => `Pupil ${at}`);
    const { pupils } = await teacher.request('addPupils', { class: id, pupils: names });
    const terms = { class: id, deck: DECK, due: '2999-01-01', test: true, last: WORDS };
    const { assignment, words } = await teacher.request('assign', terms);
    if (words !== WORDS) throw new Error(`The test has ${words} words.`);
    seats.push(...pupils.map(({ link }) => ({ card: link, assignment })));
  }
  return seats;
}

async function sitTest(
  pupil: Client,
  assignment: string,
  answers: Map<string, string>,
  latencies: Latencies,
) {
  let { question } = await pupil.request('openAssignment', { assignment, start: true });
  while (question) {
    await sleep(2 * MEAN_THINKING_MS * Math.random());
    const { word } = question;
    const text = Math.random() < 0.7 ? (answers.get(word) ?? '') : 'no idea';
    const sentAt = performance.now();
    ({ question } = await pupil.request('answerTest', { assignment, word, text }));
    latencies.recordSince(sentAt);
  }
}

/** The time of some work by the clock, and in the server's CPU. */
async function measure(server: ServerProcess, work: () => Promise<unknown>) {
  const before = await server.read('cpuSeconds');
  const ms = await timed(work);
  return { ms, cpuMs: ((await server.read('cpuSeconds')) - before) * 1000 };
}

export const classes: Scenario = {
  title: 'A school sits a test',
  async run({ nodeFlags }) {
    const answers = new Map((await deckCards()).map(({ word, answers }) => [word, answers[0] ?? '']));
    const server = await serveFolder(newFolder(), nodeFlags, { rateLimits: true });
    const teacher = await connectWebSocket(server);
    const seats = await setUp(teacher);

    const pupils: { client: Client; assignment: string }[] = [];
    const logIn = async ({ card, assignment }: (typeof seats)[number]) => {
      const client = await connectWebSocket(server);
      await client.request('cardLogin', { card });
      await Promise.all([client.request('homework', {}), client.request('classRooms', {})]);
      pupils.push({ client, assignment });
    };
    const logins = await measure(server, () => Promise.all(seats.map(logIn)));
    const latencies = new Latencies();
    const sitting = await measure(server, () =>
      Promise.all(pupils.map(({ client, assignment }) => sitTest(client, assignment, answers, latencies))),
    );
    const openings: (typeof logins)[] = [];
    const assignment = seats[0]?.assignment ?? '';
    for (const _ of range(OPENINGS))
      openings.push(await measure(server, () => teacher.request('assignmentResults', { assignment })));
    for (const client of [teacher, ...pupils.map(({ client }) => client)]) client.close();
    await server.stop();

    const slowest = Math.max(...openings.map(({ ms }) => ms));
    const rows: [work: string, ms: number, cpuMs: number, limit: number][] = [
      [`${PUPILS} pupils log in by card`, logins.ms, logins.cpuMs, 10_000],
      [
        `An answer in a test, p99 of ${whole(latencies.count)}`,
        latencies.percentile(99),
        sitting.cpuMs / latencies.count,
        50,
      ],
      [
        `Results of ${MAX_PUPILS} pupils by ${WORDS} words, slowest of ${OPENINGS}`,
        slowest,
        median(openings.map(({ cpuMs }) => cpuMs)),
        200,
      ],
    ];
    return {
      table: [
        ['What', 'Time', "Server's CPU"],
        ...rows.map(([work, ms, cpuMs]) => [work, inMs(ms), inMs(cpuMs)]),
      ],
      findings: rows.map(([work, value, , limit]) => ({
        work,
        against: '',
        value,
        target: atMost(limit, ' ms'),
      })),
    };
  },
};
