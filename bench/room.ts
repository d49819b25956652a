// Times a question's way to a whole room, beside a bare broadcast. docs/performance.md says how to read it.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { encodeFrames } from '../src/protocol/frame.js';
import { EVENTS } from '../src/protocol/messages.js';
import { MAX_ROOM_SECONDS } from '../src/protocol/rooms.js';
import { Peer } from './peer.js';

const SIZES = [250, 500, 1000];
const WORDS = 21;
const TARGET_MS = 100;
/** So that one step's work does not run into the next one's timing. */
const REST_MS = 50;
const GIVE_UP_MS = 300_000;

const children: ChildProcess[] = [];

/** Resolves to the port that the process prints. */
async function start(...args: string[]): Promise<number> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  for await (const line of createInterface(child.stdout)) return JSON.parse(line).httpPort;
  throw new Error(`${args[0]} did not start.`);
}

async function crowd(port: number, size: number): Promise<Peer[]> {
  const peers: Peer[] = [];
  while (peers.length < size) peers.push(await Peer.open(port));
  return peers;
}

/** From `ask` until the last of the players has parsed the question. */
async function timeQuestion(players: Peer[], ask: () => unknown) {
  await sleep(REST_MS);
  const arrivals = Promise.all(players.map((player) => player.sees('question')));
  const askedAt = performance.now();
  ask();
  const last = (await arrivals).reduce((a, b) => (b.at > a.at ? b : a));
  return { ms: last.at - askedAt, view: last.view };
}

async function measure(port: number, floorPort: number, size: number) {
  const host = await Peer.open(port);
  const account = { name: `host${size}`, password: 'only for the benchmark' };
  await host.request('register', account);
  await host.request('login', account);
  const { entries } = await host.request('deck', { deck: 'it-en' });
  const { code } = await host.request('openRoom', { deck: 'it-en', words: WORDS, seconds: MAX_ROOM_SECONDS });
  const players = await crowd(port, size);
  await Promise.all(
    players.map(async (player, at) => {
      await player.request('guest', {});
      await player.request('joinRoom', { code, nickname: `Player ${1000 + at}` });
    }),
  );
  const floorHost = await Peer.open(floorPort);
  const floorPlayers = await crowd(floorPort, size);

  const received = () => [host, ...players].reduce((sum, { bytes }) => sum + bytes, 0);
  const bytesBefore = received();
  const room: number[] = [];
  const floor: number[] = [];
  const answering: number[] = [];
  for (let index = 0; index < WORDS; index++) {
    const { ms, view } = await timeQuestion(players, () => host.request('runRoom', { command: 'next' }));
    room.push(ms);
    const copy = encodeFrames([{ type: EVENTS.room.type, id: 0, payload: JSON.stringify(view) }]);
    floor.push((await timeQuestion(floorPlayers, () => floorHost.send(copy))).ms);

    const right = entries.find(({ word }) => word === view.word)?.answers[0] ?? '';
    const answeredAt = performance.now();
    await Promise.all([
      ...[host, ...players].map((peer) => peer.sees('answer')),
      ...players.map((player, at) =>
        player.request('answerInRoom', { index, text: (at + index) % 4 === 0 ? 'no idea' : right }),
      ),
    ]);
    answering.push(performance.now() - answeredAt);
  }
  const bytes = (received() - bytesBefore) / size / WORDS;
  await host.request('runRoom', { command: 'end' });
  for (const peer of [host, floorHost, ...players, ...floorPlayers]) peer.close();
  return { room, floor, answering, bytes };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
const inMs = (ms: number) => `${ms.toFixed(1)} ms`;
const timings = (values: number[]) => [median(values), Math.max(...values)].map(inMs);
const printRow = (cells: unknown[]) => console.log(cells.map((cell) => String(cell).padStart(13)).join(''));

const data = mkdtempSync(join(tmpdir(), 'wordquizzle-bench-'));
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(data, { recursive: true, force: true, maxRetries: 5 });
});
process.on('SIGINT', () => process.exit(130));
setTimeout(() => {
  throw new Error('The benchmark is stuck.');
}, GIVE_UP_MS).unref();

const port = await start(
  ...['dist/wordquizzle.cjs', 'serve', '--json', '--no-rate-limits', '--log-level', 'error'],
  ...['--data', data, '--host', '127.0.0.1', '--port', '0', '--http-port', '0'],
);
const floorPort = await start(fileURLToPath(new URL('floor.mjs', import.meta.url)));

console.log(
  `Node ${process.version}, ${availableParallelism()} ${process.arch} cores, ${WORDS} words a room`,
);
console.log(`From the host's "next" to the last player; the target is under ${TARGET_MS} ms.\n`);
printRow([
  'players',
  'median',
  'worst',
  'floor median',
  'floor worst',
  'ratio',
  'all answer',
  'bytes a word',
]);
for (const size of SIZES) {
  const { room, floor, answering, bytes } = await measure(port, floorPort, size);
  const ratio = median(room) / median(floor);
  printRow([
    size,
    ...timings(room),
    ...timings(floor),
    ratio.toFixed(2),
    inMs(median(answering)),
    Math.round(bytes),
  ]);
}
await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
