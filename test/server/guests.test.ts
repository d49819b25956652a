import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { badNetwork } from '../support/network.js';
import { giveDeck, PASSWORD, peopleAt, startWorld } from '../support/world.js';

async function guestAt(address, request) {
  const client = await peopleAt(address).guest();
  return Object.assign(client, await client.request('guest', request));
}

test('a guest plays the bot to the end, and is in no ranking', async () => {
  const world = await startWorld();
  const guest = await guestAt(world.address);
  await guest.request('challenge', { bot: true, words: 2 });
  expect(await world.play(guest, 'rw')).toMatchObject([{ verdict: 'right' }, { verdict: 'wrong' }]);
  world.clock.advance(120_000);
  expect(await guest.next('matchEnded')).toMatchObject({ missed: [{ typed: 'zzz' }] });
  const ada = await world.player('ada');
  expect(JSON.stringify(await ada.request('ranking', { all: true }))).not.toContain('Guest');
  expect(world.logs).toEqual([]);
});

test('a guest who drops out of a match comes back to it', async () => {
  const world = await startWorld();
  const network = await badNetwork(world.server.port);
  const guest = await guestAt(network.address);
  await guest.request('challenge', { bot: true, words: 2 });
  await world.play(guest, 'r');
  network.cut();
  expect(await world.play(guest, 'r')).toMatchObject([{ verdict: 'right' }]);
});

test('a guest who comes back an hour after their match ended gets its report', async () => {
  const world = await startWorld();
  const guest = await guestAt(world.address);
  const { match } = await guest.request('challenge', { bot: true, words: 1 });
  await world.play(guest, 'r');
  world.clock.advance(60_000);
  const report = await guest.next('matchEnded');
  world.clock.advance(3_600_000);
  const back = await guestAt(world.address, { token: guest.token, match });
  expect(await back.next('matchEnded')).toEqual(report);
});

test('a guest may do nothing that needs an account', async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  await giveDeck(ada);
  const guest = await guestAt(world.address);
  const requests = {
    addFriend: { name: 'ada' },
    friends: {},
    challenge: { name: 'ada' },
    openRoom: {},
    shareDeck: { deck: 'it-en' },
    addDeck: { code: 'AAAA-AAAA' },
    deleteDeck: { deck: 'it-en' },
    practice: {},
    stats: {},
    history: {},
    logout: {},
    deleteAccount: { password: PASSWORD },
  };
  for (const [name, payload] of Object.entries(requests))
    expect([name, await refusal(guest.request(name, payload))]).toEqual([name, 'not-logged-in']);
  expect(await refusal(giveDeck(guest))).toBe('not-logged-in');
  expect(await refusal(guest.request('deck', { deck: 'animals' }))).toBe('unknown-deck');
  expect(await refusal(ada.request('addFriend', { name: guest.name }))).toBe('unknown-user');
  expect(await refusal(ada.request('challenge', { name: guest.name }))).toBe('unknown-user');
  expect(world.logs).toEqual([]);
});

test("a guest's token names the same guest again, and opens no account", async () => {
  const world = await startWorld();
  const [first, other] = await Promise.all([guestAt(world.address), guestAt(world.address)]);
  expect(other.name).not.toBe(first.name);
  const { token } = first;
  expect(await refusal(guestAt(world.address, { token, reconnect: true }))).toBe('already-online');
  expect((await guestAt(world.address, { token })).name).toBe(first.name);
  expect((await first.closed).code).toBe('replaced');
  expect(await refusal(other.request('resume', { token }))).toBe('not-logged-in');
  expect(await refusal(guestAt(world.address, { token: 'short' }))).toBe('not-logged-in');
});

test('a guest can register on the same connection', async () => {
  const world = await startWorld();
  const ada = await world.player('ada', guestAt(world.address));
  expect(await ada.request('friends')).toEqual({ friends: [] });
});

test('an idle guest is hung up on and returns with the next request, but one in a room stays', async () => {
  const world = await startWorld();
  const host = await world.player('teacher');
  const { code } = await host.request('openRoom');
  const [idle, ada] = await Promise.all([guestAt(world.address), guestAt(world.address)]);
  await ada.request('joinRoom', { code, nickname: 'Ada' });
  for (let sweeps = 0; sweeps < 60; sweeps++) {
    world.networkClock.advance(2500);
    await Promise.all([host, ada, idle].map((client) => client.request('ping')));
  }
  await host.request('runRoom', { command: 'next' });
  expect((await ada.received('room')).map(({ phase }) => phase)).toEqual(['lobby', 'question']);
  expect(await idle.request('joinRoom', { code, nickname: 'Bo' })).toMatchObject({ code });
});
