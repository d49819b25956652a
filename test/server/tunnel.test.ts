import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { seededRandom } from '../support/basics.js';
import { startArena } from '../support/games.js';
import { badNetwork } from '../support/network.js';
import { startDuel } from '../support/world.js';

/** Loses three datagrams in ten each way, and repeats and shuffles some of the rest. */
function lossy() {
  const random = seededRandom(7);
  return () => (random() < 0.3 ? [] : random() < 0.2 ? [0, 30] : [random() * 10]);
}

test('Connect Four is played wholly over UDP at 30% loss, and no move is applied twice', async () => {
  const { player, server, recall } = await startArena();
  const network = await badNetwork(server.port, lossy());
  const both = await Promise.all(['ada', 'bo'].map((name) => player(name, 'udp', network.address)));
  network.isDown = true;
  network.cut();
  await both[0].request('addFriend', { name: 'bo' });
  const match = await startDuel(...both, { mode: 'connect4' });
  await Promise.all(both.map((each) => each.next('board')));

  // Without an `index`, so that only the transport keeps a move from counting twice.
  for (const [turn, column] of [0, 1, 0, 1, 0, 1, 0].entries()) {
    const mover = both[turn % 2];
    const text = recall(mover.board.words[column]);
    expect(await mover.request('move', { match, move: `${column + 1}`, text })).toMatchObject({
      verdict: 'right',
    });
    await Promise.all(both.map((each) => each.next('change')));
  }
  for (const [seat, each] of both.entries()) {
    expect(await each.next('matchEnded')).toMatchObject({ outcome: seat === 0 ? 'won' : 'lost' });
    expect(each.board).toMatchObject({ index: 7, cells: `${'.'.repeat(14)}0......${'01.....'.repeat(3)}` });
  }
});

test('a reply of many datagrams comes whole at 30% loss', async () => {
  const { player, server } = await startArena();
  const network = await badNetwork(server.port, lossy());
  const [ada, bo] = await Promise.all([player('ada', 'udp', network.address), player('bo')]);
  expect(await fetchDeck(ada, 'it-en')).toEqual(await fetchDeck(bo, 'it-en'));
});

test('a player on UDP plays Snake against one on TCP, and goes offline on closing', async () => {
  const { player, playOut } = await startArena();
  const [ada, bo] = await Promise.all([player('ada', 'udp'), player('bo')]);
  await ada.request('addFriend', { name: 'bo' });
  await startDuel(bo, ada, { mode: 'snake', seconds: 5 });
  await playOut([ada, bo]);
  expect(ada.board).toEqual(bo.board);
  ada.close();
  expect(await bo.next('presence', ({ online }) => !online)).toMatchObject({ name: 'ada' });
});
