import { setTimeout as sleep } from 'node:timers/promises';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { EVENTS } from '../../src/protocol/messages.js';
import { MAX_ROOM_SECONDS, type RoomPhase, type RoomView } from '../../src/protocol/rooms.js';
import type { Client } from '../clients/client.js';
import { connectWebSocket } from '../clients/frames.js';
import { logInMany, resumed } from '../harness/contenders.js';
import { built, type Ports, startServer } from '../harness/processes.js';
import { DECK, deckCards, serveUsers } from '../harness/product.js';
import { atMost, FEW_USERS, type Results, type Scenario } from '../harness/scenario.js';
import { median, timed } from '../harness/statistics.js';
import { figure, inMs, whole } from '../report/format.js';

const SIZES = [250, 500, 1000];
const WORDS = 21;
/** So that one step's work does not run into the next one's timing. */
const REST_MS = 50;

const crowd = (ports: Ports, size: number) => logInMany({ logIn: () => connectWebSocket(ports) }, size);

/** The next view in that phase. */
const sees = (client: Client, phase: RoomPhase) =>
  new Promise<RoomView>((resolve) => client.on('room', (view) => view.phase === phase && resolve(view)));

/** From `ask` until the last of the players has parsed the question. */
async function timeQuestion(players: Client[], ask: () => unknown) {
  await sleep(REST_MS);
  const arrivals = Promise.all(players.map((player) => sees(player, 'question')));
  const askedAt = performance.now();
  ask();
  const [view] = await arrivals;
  return { ms: performance.now() - askedAt, view: view as RoomView };
}

async function measure(server: Ports, floorServer: Ports, size: number) {
  const cards = await deckCards();
  const host = await resumed(connectWebSocket(server), 0);
  const { code } = await host.request('openRoom', { deck: DECK, words: WORDS, seconds: MAX_ROOM_SECONDS });
  const players = await crowd(server, size);
  await Promise.all(
    players.map(async (player, at) => {
      await player.request('guest', {});
      await player.request('joinRoom', { code, nickname: `Player ${1000 + at}` });
    }),
  );
  const floorHost = await connectWebSocket(floorServer);
  const floorPlayers = await crowd(floorServer, size);

  const received = () => [host, ...players].reduce((sum, { bytes }) => sum + bytes, 0);
  const bytesBefore = received();
  const room: number[] = [];
  const floor: number[] = [];
  const answering: number[] = [];
  for (let index = 0; index < WORDS; index++) {
    const { ms, view } = await timeQuestion(players, () => host.request('runRoom', { command: 'next' }));
    room.push(ms);
    const copy = encodeFrames([{ type: EVENTS.room.type, id: 0, payload: JSON.stringify(view) }]);
    floor.push((await timeQuestion(floorPlayers, () => floorHost.transport.send(copy))).ms);

    const right = cards.find(({ word }) => word === view.word)?.answers[0] ?? '';
    const answerAll = () =>
      Promise.all([
        ...[host, ...players].map((client) => sees(client, 'answer')),
        ...players.map((player, at) =>
          player.request('answerInRoom', { index, text: (at + index) % 4 === 0 ? 'no idea' : right }),
        ),
      ]);
    answering.push(await timed(answerAll));
  }
  const bytes = (received() - bytesBefore) / size / WORDS;
  await host.request('runRoom', { command: 'end' });
  for (const client of [host, floorHost, ...players, ...floorPlayers]) client.close();
  return { room, floor, answering, bytes };
}

export const room: Scenario = {
  title: 'A full room',
  async run({ players: sizes = SIZES, nodeFlags }) {
    const server = await serveUsers(FEW_USERS, nodeFlags);
    const floorServer = await startServer([built('broadcast-floor.js')]);
    const headings = [
      'Players',
      'Question',
      'Worst',
      'Floor',
      'Worst',
      'Ratio',
      'All answer',
      'Bytes per player per word',
    ];
    const results: Results = { table: [headings], findings: [] };
    for (const size of sizes) {
      const { room, floor, answering, bytes } = await measure(server, floorServer, size);
      results.table.push([
        whole(size),
        ...[room, floor].flatMap((times) => [median(times), Math.max(...times)].map(inMs)),
        figure(median(room) / median(floor)),
        inMs(median(answering)),
        whole(bytes),
      ]);
      if (size === Math.max(...sizes)) {
        const work = `Slowest question to a room of ${whole(size)}`;
        results.findings.push({ work, against: '', value: Math.max(...room), target: atMost(100, ' ms') });
      }
    }
    await Promise.all([server.stop(), floorServer.stop()]);
    return results;
  },
};
