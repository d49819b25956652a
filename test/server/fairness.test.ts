import { expect, test } from 'vitest';
import { fetchDeck, importDeck } from 'wordquizzle';
import { refusal } from '../support/basics.js';
import { rawTcp } from '../support/raw.js';
import { PASSWORD, startDuel, startWorld } from '../support/world.js';

const DECK = { deck: 'large', from: 'xx', to: 'yy', replace: true };
const cardsOf = (count, answer = 'a') =>
  Array.from({ length: count }, (_, n) => ({ word: `w${n}`, answers: [`${answer}${n}`] }));

test('measured work is charged to its address, whose light requests go on, and the stated wait is true', async () => {
  const { server, clock, guest } = await startWorld({ workWeight: 1e6 });
  const [first, second] = [await guest(), await guest()];
  await first.request('deck', { deck: 'it-en' });
  const { code, params } = await first
    .request('check', { deck: 'it-en', answers: [] })
    .catch((error) => error);
  expect(code).toBe('rate-limited');
  expect(await second.request('modes')).toHaveProperty('modes');
  expect(await (await rawTcp(server.port, '127.0.0.2')).ask(25)).toHaveProperty('decks');
  clock.advance(params.seconds * 1000 - 2000);
  expect(await refusal(first.request('decks'))).toBe('rate-limited');
  clock.advance(2000);
  expect(await refusal(first.request('decks'))).toBe('not refused');
});

test("a large deck is stored in pages and opened in slices, which others' requests pass", async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const cards = cardsOf(2500);
  expect(await importDeck(ada, DECK, cards)).toMatchObject({ entries: 2500 });
  await bo.request('decks');
  const order = [];
  await Promise.all([
    ada.request('practice', { deck: 'large' }).then(() => order.push('practice')),
    ada.request('score').then(() => order.push('own score')),
    bo.request('score').then(() => order.push('other')),
  ]);
  expect(order).toEqual(['other', 'practice', 'own score']);
  expect(await fetchDeck(ada, 'large')).toEqual(cards);

  const replacement = cardsOf(1001, 'b');
  await importDeck(ada, DECK, replacement);
  expect(await refusal(importDeck(ada, DECK, [...cards, { word: '?', answers: ['x'] }]))).toBe(
    'invalid-request',
  );
  await world.server.close();
  const again = await (await startWorld({ data: world.data })).guest();
  await again.request('login', { name: 'ada', password: PASSWORD });
  expect(await fetchDeck(again, 'large')).toEqual(replacement);
});

test('an unfinished upload expires, and a user has at most four', async () => {
  const { player, guest, clock } = await startWorld();
  const { token } = await player('ada');
  const send = (client, offset) =>
    refusal(client.request('importDeck', { ...DECK, entries: cardsOf(1), offset, more: true }));
  const clients = [];
  while (clients.length < 5) {
    const client = await guest();
    await client.request('resume', { token, online: false });
    await send(client, 0);
    clients.push(client);
  }
  expect([await send(clients[0], 1), await send(clients[1], 1)]).toEqual(['invalid-request', 'not refused']);
  clock.advance(299_000);
  expect(await send(clients[2], 1)).toBe('not refused');
  clock.advance(2000);
  expect([await send(clients[1], 2), await send(clients[2], 2)]).toEqual(['invalid-request', 'not refused']);
});

test('a user with a long history is deleted part by part, and leaves only their name and points', async () => {
  const world = await startWorld({ rateLimits: false });
  const [ada, bo] = await world.friends('ada', 'bo');
  for (let n = 0; n < 12; n++) {
    const match = await startDuel(ada, bo);
    for (const each of [ada, bo]) await each.request('resign', { match });
    await ada.next('matchEnded', (end) => end.match === match);
  }
  await ada.request('deleteAccount', { password: PASSWORD });
  expect((await bo.request('history')).matches).toHaveLength(12);
  expect(await (await world.player('ada')).request('history')).toMatchObject({ total: 0 });
});

test('an address has at most 500 tunnels that it has not used, also without rate limits', async () => {
  const { port } = (await startWorld({ rateLimits: false })).server;
  const { ask } = await rawTcp(port);
  const replies = await Promise.all(Array.from({ length: 501 }, () => ask(92)));
  expect(replies.flatMap(({ code }) => code ?? [])).toEqual(['rate-limited']);
  expect(await (await rawTcp(port, '127.0.0.2')).ask(92)).toHaveProperty('channel');
});
