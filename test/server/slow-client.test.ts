import { expect, test } from 'vitest';
import { startArena } from '../support/games.js';
import { badNetwork } from '../support/network.js';
import { startDuel } from '../support/world.js';

test('a client that stops reading slows nobody, is spared the ticks, and catches up', async () => {
  const { player, server, pass } = await startArena({ rateLimits: false });
  const network = await badNetwork(server.port);
  const [ada, bo] = await Promise.all([player('ada'), player('bo', 'tcp', network.address)]);
  await ada.request('addFriend', { name: 'bo' });
  await startDuel(ada, bo, { mode: 'tanks' });
  await bo.next('board');

  // Ticks alone would take hours to fill the network's buffers.
  network.stall();
  const replies = [];
  while (replies.length < 200) {
    for (let count = 0; count < 10; count++) replies.push(bo.request('deck', { deck: 'it-en' }));
    await ada.request('deck', { deck: 'it-en' });
  }
  await pass(5000, ada);
  expect(await ada.received('change')).toHaveLength(50);

  network.flow();
  await Promise.all(replies);
  await pass(200, ada, bo);
  expect(await bo.received('board')).toHaveLength(2);
  expect(await bo.received('change')).toHaveLength(1);
  expect(bo.board).toEqual(ada.board);
});
