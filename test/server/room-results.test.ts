import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { answer, classroomIn, viewIn, viewOf } from '../support/rooms.js';
import { sharedWorld } from '../support/shared.js';
import { PASSWORD, startWorld } from '../support/world.js';

const shared = sharedWorld();

/** A guest, Bo, and a user, cy, have answered the first word: he wrongly, she with a slip. */
async function afterOneWord(world = shared()) {
  const room = await classroomIn(world, ['Bo'], {}, { farfalla: 'butterfly', elefante: 'elephant' });
  const cy = await world.player('cy');
  await cy.request('joinRoom', { code: room.link, nickname: 'Cy the Great' });
  const { word, right } = await room.run('next');
  await answer(room.pupils[0], 0, 'moth');
  await answer(cy, 0, `${right}x`);
  return { ...room, bo: room.pupils[0], cy, word, right };
}

const typedIn = ({ summary }) => Object.fromEntries(summary.players.map(({ name, typed }) => [name, typed]));

test('a host finds their rooms, each in its phase', async () => {
  const { host, code, run, clock } = await classroomIn(shared(), ['Ada']);
  const phases = async () => (await host.request('rooms')).rooms.map((room) => `${room.mode} ${room.phase}`);
  expect(await host.request('rooms')).toEqual({
    rooms: [
      {
        code,
        mode: 'quiz',
        phase: 'lobby',
        deck: 'animals',
        openedAt: new Date(clock.now()).toISOString(),
        players: 0,
      },
    ],
    total: 1,
  });
  for (const [command, phase] of [
    ['next', 'question'],
    ['next', 'answer'],
    ['end', 'ended'],
  ]) {
    await run(command);
    await expect.poll(phases).toEqual([`quiz ${phase}`]);
  }
  await host.request('openRoom', { mode: 'snake' });
  expect(await phases()).toEqual(['snake lobby', 'quiz ended']);
  expect(await host.request('rooms', { offset: 1 })).toMatchObject({
    rooms: [{ code, players: 1 }],
    total: 2,
  });
});

test('the results outlast a restart, with what each player typed, and are for the host alone', async () => {
  const { world, host, code, bo, cy, right, run } = await afterOneWord(await startWorld());
  const { host: shown, match } = await run('end');
  await world.server.close();

  const next = await startWorld({ data: world.data });
  const back = async (verb, { token }) => {
    const client = await next.guest();
    await client.request(verb, { token });
    return client;
  };
  const teacher = await back('resume', host);
  const results = await teacher.request('roomResults', { code: code.toLowerCase() });
  expect(results).toMatchObject({ code, phase: 'ended', summary: shown.summary });
  expect(typedIn(results)).toEqual({ 'Cy the Great': [`${right}x`], Bo: ['moth'] });
  await teacher.request('joinRoom', { code });
  expect(await viewOf(teacher)).toMatchObject({ phase: 'ended', match, reason: 'stopped', host: shown });

  const guest = await back('guest', bo);
  await guest.request('joinRoom', { code });
  expect(await viewOf(guest)).toMatchObject({ phase: 'ended', you: { name: 'Bo', place: 2, of: 2 } });
  expect(await viewOf(guest)).not.toHaveProperty('host');
  const pupil = await back('resume', cy);
  for (const request of ['roomResults', 'deleteRoom'])
    expect(await refusal(pupil.request(request, { code }))).toBe('unknown-room');
  expect(await refusal((await next.player('di')).request('joinRoom', { code }))).toBe('unknown-room');
});

test("a quiz enters a user's history when it ends, with their place and their missed words", async () => {
  const { cy, bo, run } = await afterOneWord();
  const second = await run('next');
  expect((await cy.request('history')).total).toBe(0);
  await answer(bo, 1, second.right);
  const { match } = await run('end');
  const standing = {
    match,
    mode: 'quiz',
    deck: 'teacher/animals',
    rated: false,
    reason: 'stopped',
    place: 1,
    of: 2,
  };
  const [item] = (await cy.request('history')).matches;
  expect(item).toMatchObject({ ...standing, outcome: 'draw' });
  expect(item.players[item.seat]).toEqual({
    name: 'Cy the Great',
    points: 150,
    right: 1,
    wrong: 0,
    unanswered: 1,
  });
  expect(await cy.request('report', { match })).toMatchObject({
    ...standing,
    missed: [{ word: second.word, answers: [second.right] }],
  });
  expect(await bo.request('report', { match })).toMatchObject({ missed: [{ typed: 'moth' }] });
  expect((await cy.request('stats')).days).toMatchObject([{ answered: 1, right: 1 }]);
});

test("a player's report of a large quiz shows the top ten and themselves", async () => {
  const nicknames = Array.from({ length: 12 }, (_, at) => `p${at + 10}`);
  const { pupils, run } = await classroomIn(shared(), nicknames);
  const { right } = await run('next');
  for (const pupil of pupils.slice(0, 11)) await answer(pupil, 0, right);
  const report = await pupils[11].request('report', await run('end').then(({ match }) => ({ match })));
  expect(report).toMatchObject({ seat: 10, place: 12, of: 12, outcome: 'lost' });
  expect(report.players.map(({ name }) => name)).toEqual([...nicknames.slice(0, 10), 'p21']);
});

test("a quiz that ends before its first word is in nobody's history", async () => {
  const { world, code, run } = await classroomIn(shared(), []);
  const cy = await world.player('cy');
  await cy.request('joinRoom', { code });
  expect(await run('end')).not.toHaveProperty('match');
  expect(await viewIn(cy, 'ended')).toMatchObject({ you: { name: 'cy' } });
  expect((await cy.request('history')).total).toBe(0);
});

test("deleting a room takes its results from the host and the guests, and leaves users' histories", async () => {
  const { host, code, bo, cy, run } = await afterOneWord();
  expect(await refusal(host.request('deleteRoom', { code }))).toBe('busy');
  const { match } = await run('end');
  await host.request('deleteRoom', { code });
  expect(await host.request('rooms')).toEqual({ rooms: [], total: 0 });
  expect(await refusal(host.request('roomResults', { code }))).toBe('unknown-room');
  expect(await refusal(bo.request('report', { match }))).toBe('unknown-match');
  expect((await cy.request('report', { match })).players).toHaveLength(2);
});

test('what a deleted user typed leaves the results, and their rooms do not pass to the next of their name', async () => {
  const { world, host, code, cy, run } = await afterOneWord();
  const { match } = await run('end');
  await cy.request('deleteAccount', { password: PASSWORD });
  expect(typedIn(await host.request('roomResults', { code }))).toEqual({
    'Cy the Great': [''],
    Bo: ['moth'],
  });
  expect(await refusal((await world.player('cy')).request('report', { match }))).toBe('unknown-match');
  await host.request('deleteAccount', { password: PASSWORD });
  const heir = await world.player('teacher');
  expect((await heir.request('rooms')).rooms).toEqual([]);
  expect(await refusal(heir.request('joinRoom', { code }))).toBe('unknown-room');
});

test("a game room keeps its games, and a user's history knows their seat under a nickname", async () => {
  const world = shared();
  const [host, bo] = await Promise.all(['ada', 'bo'].map((name) => world.player(name)));
  const { code } = await host.request('openRoom', { mode: 'tanks' });
  await bo.request('joinRoom', { code, nickname: 'Destroyer' });
  for (const text of ['first', 'second']) {
    await host.request('runRoom', { command: 'next' });
    const { match } = await bo.next('question', ({ index }) => index === 0);
    await bo.request('answer', { match, index: 0, text });
    await host.request('resign', { match });
    await bo.next('matchEnded');
  }
  await host.request('runRoom', { command: 'end' });

  const [latest] = (await bo.request('history')).matches;
  expect(latest).toMatchObject({
    outcome: 'won',
    reason: 'resigned',
    seat: 1,
    players: [{}, { name: 'Destroyer' }],
  });
  const results = await host.request('roomResults', { code });
  expect(results).toMatchObject({ mode: 'tanks', phase: 'ended', players: 2 });
  expect(results.summary.players.map(({ place, wins }) => [place, wins])).toEqual([
    [1, 2],
    [2, 0],
  ]);
  expect(typedIn(results)).toEqual({ ada: ['', ''], Destroyer: ['first', 'second'] });
});

test('in a game room, one who has played keeps their nickname when gone, until the host removes them from the results', async () => {
  const world = shared();
  const host = await world.player('ada');
  const { code } = await host.request('openRoom', { mode: 'tanks' });
  const [sam, other] = [await world.guest(), await world.guest()];
  for (const guest of [sam, other]) await guest.request('guest');
  const joinAsSam = (guest) => refusal(guest.request('joinRoom', { code, nickname: 'Sam' }));
  const names = async () =>
    (await host.request('roomResults', { code })).summary.players.map(({ name }) => name);
  await joinAsSam(sam);
  for (const command of ['next', 'end']) await host.request('runRoom', { command });
  await sam.request('leaveRoom');
  expect((await host.received('gameRoom')).at(-1)).toMatchObject({ players: ['ada'], left: ['Sam'] });
  expect([await joinAsSam(other), await joinAsSam(sam)]).toEqual(['name-taken', 'not refused']);
  await sam.request('leaveRoom');
  expect(await names()).toEqual(['ada', 'Sam']);
  await host.request('runRoom', { command: 'remove', name: 'Sam' });
  expect(await names()).toEqual(['ada']);
});
