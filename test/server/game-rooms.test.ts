import { expect, test } from 'vitest';
import { HOST_AWAY_MS } from '../../src/play/rooms/games.js';
import { refusal } from '../support/basics.js';
import { startArena } from '../support/games.js';
import { sharedWorld } from '../support/shared.js';
import { adminOf } from '../support/world.js';

const shared = sharedWorld(startArena);

async function roomOf(terms, guestCount) {
  const arena = shared();
  const host = await arena.player('ada');
  const { code } = await host.request('openRoom', terms);
  const arrive = async (nickname, transport) => {
    const guest = await arena.guest(transport);
    await guest.request('joinRoom', { code, nickname });
    return guest;
  };
  const guests = [];
  for (let n = 1; n <= guestCount; n++) guests.push(await arrive(`guest${n}`, n % 2 ? 'ws' : 'tcp'));
  const run = (command, name) => host.request('runRoom', { command, name });
  return { ...arena, host, code, guests, arrive, run };
}

const viewOf = async (client) => (await client.received('gameRoom')).at(-1);

test.each(['snake', 'tanks'])('twelve play %s in a room, game after game', async (mode) => {
  const { host, guests, arrive, run, playOut, logs } = await roomOf({ mode, seconds: 10 }, 11);
  expect(await refusal(arrive('thirteenth'))).toBe('busy');
  await run('next');
  expect(await refusal(run('next'))).toBe('busy');
  const reports = await playOut([host, ...guests]);
  expect(reports[5].players.map(({ name }) => name)).toEqual((await viewOf(host)).players);
  expect(reports.filter(({ outcome }) => outcome !== 'lost')).not.toEqual([]);
  for (const guest of guests) expect(guest.board).toEqual(host.board);
  const [{ match }] = reports;
  expect((await guests[0].request('replay', { match })).events.at(-1)).toMatchObject(reports[1]);

  expect(await viewOf(guests[0])).not.toHaveProperty('match');
  expect(await refusal(guests[0].request('rematch'))).toBe('refused');
  await run('next');
  expect(await guests[10].next('matchStarted', (event) => event.match !== match)).toMatchObject({ seat: 11 });
  expect(logs).toEqual([]);
});

test('a latecomer joins a running Snake', async () => {
  const { host, arrive, run, pass } = await roomOf({ mode: 'snake', classic: true }, 1);
  await run('next');
  const late = await arrive('late');
  await pass(1000, host, late);
  expect(late.started).toMatchObject({ seat: 2, players: ['ada', 'guest1', 'late'] });
  expect(late.board).toEqual(host.board);
});

test('a latecomer watches Tanks, and plays in the next battle', async () => {
  const { arrive, run } = await roomOf({ mode: 'tanks' }, 1);
  await run('next');
  const late = await arrive('late');
  expect(await late.next('matchStarted')).not.toHaveProperty('seat');
  await run('end');
  expect(await late.next('matchEnded')).toMatchObject({ watching: true });
  await run('next');
  expect(await late.next('matchStarted')).toMatchObject({ seat: 2 });
});

test('a host who does not play watches, and needs two others', async () => {
  const { host, arrive, run, pass } = await roomOf({ mode: 'snake', hostPlays: false }, 1);
  expect(await refusal(run('next'))).toBe('refused');
  const second = await arrive('second');
  await run('next');
  await pass(1000, host, second);
  expect(host.started).toMatchObject({ players: ['guest1', 'second'] });
  expect(host.started).not.toHaveProperty('seat');
  expect(host.board).toEqual(second.board);
});

test('only the host runs the room: locking it, removing a player, closing it', async () => {
  const { host, code, guests, arrive, run, pass } = await roomOf({ mode: 'tanks' }, 2);
  expect(await refusal(guests[0].request('runRoom', { command: 'next' }))).toBe('invalid-request');
  expect(await refusal(arrive('GUEST1'))).toBe('name-taken');
  await run('lock');
  expect(await refusal(arrive('late'))).toBe('refused');
  await run('unlock');
  await run('next');
  await run('remove', 'guest2');
  expect(await guests[1].next('matchCalledOff')).toMatchObject({
    message: expect.stringContaining('removed'),
  });
  expect(await guests[1].next('roomLeft')).toMatchObject({ code });
  expect(await refusal(guests[1].request('joinRoom', { code, nickname: 'again' }))).toBe('refused');
  await pass(0, host);
  expect(host.board.tanks.map(({ isOut }) => isOut)).toEqual([false, false, true]);
  await host.request('leaveRoom');
  expect(await guests[0].next('roomLeft')).toMatchObject({ message: 'The host has closed the room.' });
  expect(await guests[0].next('matchEnded')).toMatchObject({ outcome: 'won' });
});

test('a room waits for a host who has lost their connection, but not for ever', async () => {
  const { host, guests, clock } = await roomOf({ mode: 'snake' }, 1);
  await viewOf(guests[0]);
  const seen = guests[0].events.length;
  host.close();
  await expect.poll(() => guests[0].events.length).toBeGreaterThan(seen);
  clock.advance(HOST_AWAY_MS - 1);
  expect(await guests[0].received('roomLeft')).toEqual([]);
  clock.advance(1);
  expect(await guests[0].next('roomLeft')).toMatchObject({ message: 'The host has gone.' });
});

test.each(['ban', 'deleteUser'])(
  'after a %s of a member, the game goes on and they are offline',
  async (request) => {
    const { host, code, guests, player, data, run, pass } = await roomOf({ mode: 'tanks' }, 1);
    const bo = await player('bo');
    await host.request('addFriend', { name: 'bo' });
    await bo.request('joinRoom', { code });
    await run('next');
    await (await adminOf(data)).request(request, { name: 'bo' });
    await host.next('presence', ({ name, online }) => name === 'bo' && !online);
    await expect.poll(async () => (await viewOf(host)).players).toEqual(['ada', 'guest1']);
    await pass(0, host, guests[0]);
    expect(host.board.tanks.map(({ isOut }) => isOut)).toEqual([false, false, true]);
  },
);

test('a game for two needs no room', async () => {
  const ada = await shared().player('ada');
  await expect(ada.request('openRoom', { mode: 'connect4' })).rejects.toThrow('challenge a friend');
});
