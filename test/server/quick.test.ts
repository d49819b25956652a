import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { lastBoardOf, startArena } from '../support/games.js';
import { badNetwork } from '../support/network.js';
import { sharedWorld } from '../support/shared.js';

const shared = sharedWorld(startArena);

const strangers = (...names) => strangersIn(shared(), ...names);

async function strangersIn(arena, ...names) {
  return { ...arena, players: await Promise.all(names.map((name) => arena.player(name))) };
}

/** Resolves once they are in the queue. */
async function seeking(client, terms) {
  const found = client.request('quick', terms);
  found.catch(() => {});
  await client.request('ping');
  return { found };
}

test.each(['duel', 'connect4', 'snake', 'tanks'])(
  'quick pairs two strangers who ask for %s',
  async (mode) => {
    const { players } = await strangers('ada', 'bo', 'cy');
    const [ada, bo, cy] = players;
    await seeking(cy, { mode, seconds: 45 });
    const { found } = await seeking(ada, { mode });
    expect(await bo.request('quick', { mode })).toEqual(await found);
    expect(await bo.next('matchStarted')).toMatchObject({
      mode,
      players: ['ada', 'bo'],
      rated: mode === 'duel',
    });
    expect(await cy.received('matchStarted')).toEqual([]);
  },
);

test('strangers can have a rematch', async () => {
  const [ada, bo] = (await strangers('ada', 'bo')).players;
  const [match] = await Promise.all([ada, bo].map((each) => each.request('quick', { mode: 'connect4' })));
  await ada.request('resign', match);
  await bo.next('matchEnded');
  const [hers, his] = await Promise.all([ada.request('rematch'), bo.request('rematch')]);
  expect(hers).toEqual(his);
});

test('a seeker is busy until they cancel or leave, and a guest cannot seek', async () => {
  const { players, guest } = await strangers('ada', 'bo', 'cy');
  const [ada, bo, cy] = players;
  await cy.request('addFriend', { name: 'bo' });
  const { found } = await seeking(ada);
  expect(await refusal(ada.request('challenge', { bot: true }))).toBe('busy');
  await ada.request('cancelQuick');
  expect(await refusal(found)).toBe('refused');
  await seeking(bo);
  bo.close();
  await cy.next('presence', ({ online }) => !online);
  await Promise.all([ada.request('quick'), cy.request('quick')]);
  expect((await ada.next('matchStarted')).players.sort()).toEqual(['ada', 'cy']);
  expect(await refusal((await guest()).request('quick'))).toBe('not-logged-in');
});

test('a block keeps two apart, in the queue and in a running game', async () => {
  const [ada, bo, cy] = (await strangers('ada', 'bo', 'cy')).players;
  await ada.request('block', { name: 'bo' });
  await seeking(ada, { mode: 'snake' });
  await seeking(bo, { mode: 'snake' });
  await cy.request('quick', { mode: 'snake' });
  expect(await cy.next('matchStarted')).toMatchObject({ players: ['ada', 'cy'] });
  await bo.request('cancelQuick');
  await seeking(bo, { mode: 'snake' });
  expect(await bo.received('matchStarted')).toEqual([]);
});

test('quick joins a running Snake, unless little of it is left', async () => {
  const { players, pass, playOut } = await strangersIn(await startArena(), 'ada', 'bo', 'cy', 'di');
  const [ada, bo, cy, di] = players;
  const terms = { mode: 'snake', seconds: 25 };
  const [{ match }] = await Promise.all([ada, bo].map((each) => each.request('quick', terms)));
  await pass(4000, ada);
  expect(await cy.request('quick', terms)).toEqual({ match });
  await pass(2000, ada, cy);
  expect(cy.started).toMatchObject({ seat: 2, elapsedMs: 4000 });
  expect(cy.board).toEqual(ada.board);
  expect(cy.board.snakes[2]).toMatchObject({ name: 'cy', body: { length: 3 } });
  await seeking(di, terms);
  expect(await di.received('matchStarted')).toEqual([]);

  const [report] = await playOut([cy, ada, bo]);
  const { events } = await cy.request('replay', { match });
  expect(events[0]).toMatchObject({ seat: 2, elapsedMs: 4000 });
  expect(events.at(-1)).toMatchObject(report);
  expect(lastBoardOf(events)).toEqual(cy.board);
  await cy.request('rematch');
  expect(await di.next('matchStarted')).toMatchObject({ players: ['di', 'cy'] });
});

test('a watcher who joins the game gets each change once, also after a reconnection', async () => {
  const { players, player, server, pass } = await strangersIn(await startArena(), 'ada', 'bo');
  const [ada] = players;
  const network = await badNetwork(server.port);
  const cy = await player('cy', 'tcp', network.address);
  const [match] = await Promise.all(players.map((each) => each.request('quick', { mode: 'snake' })));
  await cy.request('watch', await ada.request('share', match));
  await cy.request('quick', { mode: 'snake' });
  await pass(1000, ada, cy);
  expect(cy.board).toEqual(ada.board);
  network.cut();
  await expect.poll(() => cy.events.filter(({ event }) => event === 'board')).toHaveLength(3);
  expect(await cy.received('matchCalledOff')).toEqual([]);
});
