import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { journalsIn, readUsers, refusal } from '../support/basics.js';
import { PASSWORD, startWorld } from '../support/world.js';

const as = (name, more) => ({ name, password: PASSWORD, ...more });

test('each refusal has its code and a sentence', async () => {
  const world = await startWorld();
  const [ada] = await world.friends('ada', 'bo');
  await world.player('cy');
  const guest = await world.guest();
  await guest.request('register', as('di'));
  for (const [client, name, payload, code] of [
    [guest, 'score', {}, 'not-logged-in'],
    [guest, 'ranking', {}, 'not-logged-in'],
    [guest, 'challenge', { bot: true }, 'not-logged-in'],
    [guest, 'logout', {}, 'not-logged-in'],
    [guest, 'resume', { token: `${ada.token}x` }, 'not-logged-in'],
    [guest, 'register', as('ada'), 'name-taken'],
    [guest, 'register', as('a b'), 'invalid-request'],
    [guest, 'register', { name: 'ed', password: '' }, 'invalid-request'],
    [guest, 'login', as('nobody'), 'not-registered'],
    [guest, 'login', { name: 'ada', password: 'guess' }, 'wrong-password'],
    [guest, 'login', as('ada'), 'already-online'],
    [ada, 'addFriend', { name: 'nobody' }, 'unknown-user'],
    [ada, 'addFriend', { name: 'ADA' }, 'invalid-request'],
    [ada, 'addFriend', { name: 'Bo' }, 'already-friends'],
    [ada, 'removeFriend', { name: 'cy' }, 'not-friends'],
    [ada, 'deck', { deck: 'constructor' }, 'unknown-deck'],
  ]) {
    await expect(client.request(name, payload), name).rejects.toMatchObject({
      code,
      message: expect.stringMatching(/ .*\.$/),
    });
  }
  expect(world.logs).toEqual([]);
});

test.each([
  ['Zoë', 'ZOE\u0308'],
  ['Straße', 'STRASSE'],
  ['ada', 'ａｄａ'],
  ['Οδυσσευς', 'ΟΔΥΣΣΕΥΣ'],
  ['__proto__', '__PROTO__'],
  ['constructor', 'Constructor'],
])('%s and %s are one name, also after a restart', async (name, other) => {
  const first = await startWorld();
  await first.player(name);
  await first.server.close();
  const guest = await (await startWorld({ data: first.data })).guest();
  expect(await refusal(guest.request('register', as(other)))).toBe('name-taken');
  expect(await guest.request('login', as(other))).toMatchObject({ name });
});

test('of two who race for a name or a login, one wins', async () => {
  const world = await startWorld();
  const guests = [await world.guest(), await world.guest()];
  const race = async (name) =>
    (await Promise.all(guests.map((guest) => refusal(guest.request(name, as('ada')))))).sort();
  expect(await race('register')).toEqual(['name-taken', 'not refused']);
  expect(await race('login')).toEqual(['already-online', 'not refused']);
});

test('a password is the same in any Unicode form, but not in any case', async () => {
  const guest = await (await startWorld()).guest();
  await guest.request('register', { name: 'ada', password: 'perché' });
  expect(await refusal(guest.request('login', { name: 'ada', password: 'PERCHÉ' }))).toBe('wrong-password');
  expect(await guest.request('login', { name: 'ada', password: 'perche\u0301' })).toMatchObject({
    name: 'ada',
  });
});

test('friendship is mutual at once, shows presence, and ends for both', async () => {
  const world = await startWorld();
  const [ada, bo, cy] = await world.friends('ada', 'bo', 'Cy');
  expect(await bo.request('friends')).toEqual({ friends: [{ name: 'ada', online: true }] });
  cy.close();
  expect(await ada.next('presence', ({ online }) => !online)).toMatchObject({ name: 'Cy' });
  expect((await ada.request('friends')).friends).toEqual([
    { name: 'bo', online: true },
    { name: 'Cy', online: false },
  ]);
  expect((await bo.received('presence')).map(({ name }) => name)).not.toContain('Cy');
  await bo.request('removeFriend', { name: 'ada' });
  expect((await ada.request('ranking')).ranking).toEqual([
    { name: 'ada', score: 0 },
    { name: 'Cy', score: 0 },
  ]);
});

test('a login that is not online disturbs nothing, and cannot play', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const oneShot = await world.guest();
  await oneShot.request('login', as('ada', { online: false }));
  expect(await refusal(oneShot.request('challenge', { name: 'bo' }))).toBe('invalid-request');
  await oneShot.request('logout');
  expect((await bo.request('friends')).friends).toEqual([{ name: 'ada', online: true }]);
  expect(await ada.received('replaced')).toEqual([]);
});

test.each([
  ['login', () => as('ada', { takeOver: true })],
  ['resume', ({ token }) => ({ token })],
])('%s takes over, and the old connection is told', async (name, payload) => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await (await world.guest()).request(name, payload(ada));
  expect((await ada.closed).code).toBe('replaced');
  expect((await bo.request('friends')).friends).toEqual([{ name: 'ada', online: true }]);
});

test('a token survives a restart, and ends with logout or after 90 days', async () => {
  const first = await startWorld();
  const [ada, bo] = await first.friends('ada', 'bo');
  await first.server.close();
  const { guest, clock } = await startWorld({ data: first.data });
  const client = await guest();
  await client.request('resume', { token: ada.token });
  await client.request('logout');
  expect(await refusal(client.request('score'))).toBe('not-logged-in');
  expect(await refusal(client.request('resume', { token: ada.token }))).toBe('not-logged-in');
  clock.advance(89 * 86_400_000);
  expect(await client.request('resume', { token: bo.token })).toMatchObject({ name: 'bo' });
  clock.advance(86_400_000);
  expect(await refusal(client.request('resume', { token: bo.token }))).toBe('not-logged-in');
});

test('no password or token is on disk in the clear', async () => {
  const { player, data } = await startWorld({ passwords: undefined });
  const ada = await player('ada');
  await expect.poll(() => readUsers(data)[0]?.tokens.length).toBe(1);
  await expect.poll(() => journalsIn(data)).toEqual([]);
  const stored = readFileSync(join(data, 'users.json'), 'utf8');
  expect(stored).toContain('$argon2id$v=19$m=19456,t=2,p=1$');
  expect(stored).not.toContain(PASSWORD);
  expect(stored).not.toContain(ada.token.split('.')[1]);
});

test('a match and a ranking are served while a burst of passwords is still being hashed', async () => {
  const world = await startWorld({ passwords: undefined, rateLimits: false });
  const ada = await world.player('ada');
  const guests = await Promise.all(Array.from({ length: 200 }, world.guest));
  let hashed = 0;
  for (const guest of guests)
    refusal(guest.request('login', { name: 'ada', password: 'guess' })).then(() => hashed++);
  await expect.poll(() => hashed).toBeGreaterThan(0);
  await ada.request('challenge', { bot: true });
  await world.play(ada, 'ws');
  await ada.request('ranking');
  expect(hashed).toBeLessThan(guests.length);
});
