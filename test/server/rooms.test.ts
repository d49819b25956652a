import { expect, inject, test } from 'vitest';
import { RELOAD_GRACE_MS } from '../../src/games/quiz/rules.js';
import { formatResults, missedWords } from '../../src/words/lists/results.js';
import { refusal } from '../support/basics.js';
import { badNetwork } from '../support/network.js';
import { answer, classroomIn, viewIn, viewOf } from '../support/rooms.js';
import { sharedWorld } from '../support/shared.js';
import { ANIMALS, adminOf, PASSWORD, startWorld } from '../support/world.js';

const HOST_BATCH_MS = 200;
const ANSWER_SHOWN_MS = 8000;
const HOUR_MS = 3_600_000;

const shared = sharedWorld();
const classroom = (...rest) => classroomIn(shared(), ...rest);

test('a typed room runs from the lobby to the summary, and a faster answer earns more', async () => {
  const { world, clock, host, code, link, pupils, run } = await classroom(['Ada', 'Bo']);
  const [ada, bo] = pupils;
  // In a cluster, the link leads to the node that has the room.
  const port = inject('isCluster') ? '\\d+' : world.server.httpPort;
  expect(link).toMatch(new RegExp(`^http://127\\.0\\.0\\.1:${port}/${code}-[A-Z\\d]{16}$`));
  expect(await viewOf(ada)).toMatchObject({ phase: 'lobby', words: 3, you: { name: 'Ada' } });
  clock.advance(HOST_BATCH_MS);
  expect((await viewOf(host)).host).toMatchObject({ players: 2, names: ['Ada', 'Bo'] });

  const first = await run('next');
  expect(await viewOf(bo)).toMatchObject({ phase: 'question', word: first.word, remainingMs: 20_000 });
  await answer(ada, 0, first.right.toUpperCase());
  clock.advance(10_000);
  await answer(bo, 0, first.right);
  expect(await viewOf(bo)).toMatchObject({
    phase: 'answer',
    answers: [first.right],
    you: { verdict: 'right', gained: 125, place: 2, of: 2 },
    leaders: [
      { name: 'Ada', points: 150, place: 1 },
      { name: 'Bo', points: 125, place: 2 },
    ],
  });

  clock.advance(ANSWER_SHOWN_MS);
  const second = await viewOf(ada);
  await answer(ada, 1, 'zzz');
  await answer(bo, 1, 'ZZZ');
  const third = await run('next');
  await answer(ada, 2, third.right);
  clock.advance(20_000);
  expect(await refusal(answer(bo, 2, third.right))).toBe('timeout');
  clock.advance(ANSWER_SHOWN_MS);

  const { summary } = (await viewIn(host, 'ended')).host;
  expect(summary.players).toEqual([
    {
      name: 'Ada',
      points: 300,
      place: 1,
      right: 2,
      marks: 'rwr',
      typed: [first.right.toUpperCase(), 'zzz', third.right],
    },
    { name: 'Bo', points: 125, place: 2, right: 1, marks: 'rw-', typed: [first.right, 'ZZZ', ''] },
  ]);
  expect(missedWords(summary)).toMatchObject([
    { word: second.word, right: 0, asked: 2, mistakes: [{ text: 'zzz', count: 2 }] },
    { word: third.word, right: 1, asked: 2, mistakes: [] },
  ]);
  expect(await viewOf(bo)).toMatchObject({ phase: 'ended', you: { points: 125 } });
  expect(bo.events.filter((event) => event.host)).toEqual([]);
  expect(world.logs).toEqual([]);
});

test('in multiple choice everyone sees the same choices, of which one is right', async () => {
  const words = { ...ANIMALS, micio: 'cat', topo: 'mouse', lupo: 'wolf' };
  const { pupils, run } = await classroom(['a', 'b', 'c', 'd'], { choices: true }, words);
  for (let index = 0; index < 6; index++) {
    const { choices, right } = await run('next');
    expect(new Set(choices).size).toBe(4);
    for (const [at, pupil] of pupils.entries()) {
      expect((await viewOf(pupil)).choices).toEqual(choices);
      await answer(pupil, index, choices[at]);
    }
    const views = await Promise.all(pupils.map(viewOf));
    expect(views.filter(({ you }) => you.verdict === 'right').map(({ you }) => you.answer)).toEqual([right]);
  }
  expect((await run('next')).phase).toBe('ended');
});

test('multiple choice needs different answers', async () => {
  const opening = classroom([], { choices: true }, { gatto: 'cat', micio: 'cat' });
  expect(await refusal(opening)).toBe('invalid-request');
});

test('until a word closes nobody sees its answer or a verdict, and the first answer stands', async () => {
  const { clock, host, code, pupils, run } = await classroom(['Ada', 'Bo', 'Cy']);
  const [ada, bo] = pupils;
  const { right } = await run('next');
  expect([await answer(ada, 0, right), await answer(bo, 0, 'zzz')]).toEqual([{}, {}]);
  expect(await refusal(answer(bo, 1, 'early'))).toBe('timeout');
  await answer(bo, 0, right);
  await ada.request('joinRoom', { code });
  clock.advance(HOST_BATCH_MS);

  expect((await viewOf(host)).host).toEqual({ locked: false, players: 3, answered: 2 });
  expect((await viewOf(ada)).you).toMatchObject({ points: 0, answer: right });
  expect(JSON.stringify(ada.events)).not.toMatch(/"(verdict|gained|answers)"/);
  const others = await Promise.all([host, ...pupils.slice(1)].map((client) => client.received('room')));
  expect(JSON.stringify(others)).not.toMatch(new RegExp(`"(${right}|verdict|gained|right|answers)"`));
  expect((await run('next')).host.right).toBe(1);
  expect((await viewOf(bo)).you).toMatchObject({ verdict: 'wrong', gained: 0 });
});

test('an answer is told to no other player, and to the host in batches', async () => {
  const { clock, host, pupils, run } = await classroom(['a', 'b', 'c', 'd']);
  await run('next');
  const counts = () =>
    Promise.all([host, pupils[3]].map(async (each) => (await each.received('room')).length));
  const [ofHost, ofPupil] = await counts();
  for (const pupil of pupils.slice(0, 3)) await answer(pupil, 0, 'zzz');
  clock.advance(HOST_BATCH_MS);
  expect(await counts()).toEqual([ofHost + 1, ofPupil]);
});

test('a pause stops the clock, and a skipped word counts for nothing', async () => {
  const { clock, pupils, run } = await classroom(['Ada', 'Bo']);
  const [ada] = pupils;
  const { right } = await run('next');
  clock.advance(5000);
  await run('pause');
  clock.advance(60_000);
  expect(await refusal(answer(ada, 0, right))).toBe('refused');
  expect(await viewOf(ada)).toMatchObject({ phase: 'question', paused: true, remainingMs: 15_000 });
  expect(await run('resume')).toMatchObject({ paused: false, remainingMs: 15_000 });
  await answer(ada, 0, right);

  const second = await run('skip');
  expect(second).toMatchObject({ phase: 'question', index: 1, remainingMs: 20_000 });
  await answer(ada, 1, second.right);
  await run('next');
  await run('next');
  const { summary } = (await run('skip')).host;
  expect(summary.words.map(({ word }) => word)).toEqual([second.word]);
  expect(summary.players[0]).toMatchObject({ name: 'Ada', points: 150, marks: 'r' });
});

test('only the host runs the room, and only players answer', async () => {
  const { host, pupils, visitor, run } = await classroom(['Ada']);
  await run('next');
  const stranger = await visitor();
  expect(await refusal(pupils[0].request('runRoom', { command: 'end' }))).toBe('invalid-request');
  expect(await refusal(stranger.request('runRoom', { command: 'end' }))).toBe('unknown-room');
  expect(await refusal(answer(host, 0, 'dog'))).toBe('invalid-request');
});

test('a lock keeps newcomers out, and whoever is removed leaves the leaderboard and cannot return', async () => {
  const { code, pupils, join, run } = await classroom(['Ada', 'Rude Name']);
  const [ada, rude] = pupils;
  expect((await run('lock')).host.locked).toBe(true);
  expect(await refusal(join('Cy'))).toBe('refused');
  await ada.request('joinRoom', { code });
  await run('unlock');
  await join('Cy');

  await answer(rude, 0, (await run('next')).right);
  expect((await run('next')).leaders[0].name).toBe('Rude Name');
  expect((await run('remove', 'rude name')).host.names).toEqual(['Ada', 'Cy']);
  expect(await rude.next('roomLeft')).toMatchObject({ code });
  expect((await viewOf(ada)).leaders.map(({ name }) => name)).toEqual(['Ada', 'Cy']);
  expect(await refusal(rude.request('joinRoom', { code, nickname: 'Angel' }))).toBe('refused');
  expect(await refusal(run('remove', 'nobody'))).toBe('unknown-user');
  expect(await refusal(run('remove', ''))).toBe('unknown-user');
  expect((await run('end')).host.summary.players).toHaveLength(2);
});

test.each(['remove', 'leave'])('a word closes when the last who had to answer goes by %s', async (way) => {
  const { pupils, run } = await classroom(['Ada', 'Bo']);
  await answer(pupils[0], 0, (await run('next')).right);
  await (way === 'remove' ? run('remove', 'Bo') : pupils[1].request('leaveRoom'));
  expect(await viewIn(pupils[0], 'answer')).toMatchObject({
    phase: 'answer',
    you: { verdict: 'right', of: 1 },
  });
});

test('a word waits a few seconds for a player who is reloading, and no longer', async () => {
  const { world, clock, host, code, pupils, run } = await classroom(['Ada', 'Bo']);
  const [ada, bo] = pupils;
  const away = async () => {
    const again = await world.guest();
    // Taking the token over shows that the server has seen the first connection go.
    await again.request('guest', { token: bo.token });
    return again;
  };
  const { right } = await run('next');
  const back = await away();
  await answer(ada, 0, right);
  clock.advance(RELOAD_GRACE_MS - 1);
  await back.request('joinRoom', { code });
  clock.advance(1000);
  await answer(back, 0, right);
  expect((await viewOf(back)).you).toMatchObject({ name: 'Bo', verdict: 'right' });

  await run('next');
  await away();
  await answer(ada, 1, 'zzz');
  expect((await viewOf(ada)).phase).toBe('question');
  clock.advance(RELOAD_GRACE_MS);
  expect(await host.next('room', ({ phase, index }) => phase === 'answer' && index === 1)).toBeDefined();
});

test('a player who has left keeps their points and can come back, unless the host removes them', async () => {
  const { clock, host, code, pupils, join, run } = await classroom(['Ada', 'Bo', 'Cy']);
  const [ada, bo, cy] = pupils;
  const { right } = await run('next');
  for (const pupil of [ada, bo]) await answer(pupil, 0, right);
  await run('next');
  for (const pupil of pupils) await pupil.request('leaveRoom');
  clock.advance(HOST_BATCH_MS);
  expect((await viewOf(host)).host).toMatchObject({ names: [], left: ['Ada', 'Bo'] });
  expect(await refusal(join('Ada'))).toBe('name-taken');
  await ada.request('joinRoom', { code });
  expect((await viewOf(ada)).you).toMatchObject({ name: 'Ada', points: 150 });
  await cy.request('joinRoom', { code, nickname: 'Di' });

  expect((await run('remove', 'Bo')).host).toMatchObject({ names: ['Ada', 'Di'], left: [] });
  const { summary } = await host.request('roomResults', { code });
  expect(summary.players.map(({ name }) => name)).toEqual(['Ada', 'Di']);
  expect(await refusal(bo.request('joinRoom', { code }))).toBe('refused');
});

test('a nickname must be free and visible', async () => {
  const { join } = await classroom(['Ada']);
  expect(await refusal(join(' ADA '))).toBe('name-taken');
  for (const nickname of [undefined, ' ', '\u3164', '\x1b[2J', 'x'.repeat(25)])
    expect(await refusal(join(nickname))).toBe('invalid-request');
  expect((await viewOf(await join('Zoë 🦊'))).you.name).toBe('Zoë 🦊');
});

test('a late joiner gets the open word, and is not counted as missing earlier ones', async () => {
  const { clock, pupils, join, run } = await classroom(['Ada']);
  await answer(pupils[0], 0, (await run('next')).right);
  const { word, right } = await run('next');
  clock.advance(4000);
  const bo = await join('Bo');
  expect(await viewOf(bo)).toMatchObject({ phase: 'question', index: 1, word, remainingMs: 16_000 });
  await answer(bo, 1, right);
  expect((await run('end')).host.summary.words).toMatchObject([
    { right: 1, asked: 1 },
    { right: 1, asked: 2 },
  ]);
  expect(await refusal(join('Cy'))).toBe('unknown-room');
});

test.each(['toServer', 'toClient'])(
  'a player whose answer is cut off on the way %s comes back by itself, and it counts once',
  async (way) => {
    const { world, host, join, run } = await classroom([]);
    const network = await badNetwork(world.server.port);
    const ada = await join('Ada', network.address);
    const { right } = await run('next');
    await viewOf(ada);
    network.swallow(way);
    const answering = answer(ada, 0, right);
    if (way === 'toClient') await host.next('room', ({ phase }) => phase === 'answer');
    network.cut();
    await answering;
    expect(await viewOf(ada)).toMatchObject({ phase: 'answer', you: { name: 'Ada', points: 150 } });
  },
);

test('after a reload, a guest has their seat by their token and the host by the code', async () => {
  const { world, clock, host, code, pupils, run } = await classroom(['Ada', 'Bo']);
  const { right } = await run('next');
  await answer(pupils[0], 0, right);
  pupils[0].close();
  const ada = await world.guest();
  await ada.request('guest', { token: pupils[0].token });
  await ada.request('joinRoom', { code: code.toLowerCase().replace(/.../, '$& ') });
  expect((await viewOf(ada)).you).toMatchObject({ name: 'Ada', answer: right });

  const returned = async () => {
    const client = await world.guest();
    await client.request('resume', { token: host.token, online: false });
    await client.request('joinRoom', { code });
    return client;
  };
  const again = await returned();
  expect(await host.next('roomLeft')).toMatchObject({ code });
  expect((await viewOf(again)).host).toMatchObject({ answered: 1, names: ['Ada', 'Bo'] });
  await again.request('runRoom', { command: 'end' });
  again.close();
  expect((await viewOf(await returned())).host.summary.players).toHaveLength(2);
  clock.advance(HOUR_MS);
  const later = await returned();
  expect((await viewOf(later)).host.summary.players).toHaveLength(2);
  await later.request('deleteRoom', { code });
  expect(await refusal(returned())).toBe('unknown-room');
});

test('a room that never starts ends by itself', async () => {
  const { clock, pupils } = await classroom(['Ada']);
  clock.advance(2 * HOUR_MS);
  expect(await viewIn(pupils[0], 'ended')).toMatchObject({ reason: 'abandoned' });
});

test('the results are CSV for Excel, in which formulas stay text', async () => {
  const { pupils, run } = await classroom(['=1+1', 'a,"b";@c'], {}, { '-ino': 'little' });
  await run('next');
  await answer(pupils[0], 0, 'little');
  await answer(pupils[1], 0, 'big');
  const { summary } = (await run('next')).host;
  expect(formatResults(summary, { locale: 'en' }).split('\r\n')).toEqual([
    `\uFEFF"Place","Name","Points","Right","'-ino"`,
    `1,"'=1+1",150,1,1`,
    `2,"a,""b"";'@c",0,0,0`,
    '',
  ]);
  expect(formatResults(summary, { locale: 'de' })).toContain(`\r\n1;"'=1+1";150;1;1\r\n`);
});

/** ada, who has an account, has answered the first word of a room on the server's deck. */
async function withAccount() {
  const world = shared();
  const [host, ada] = await Promise.all([world.player('teacher'), world.player('ada')]);
  const { code } = await host.request('openRoom');
  await ada.request('joinRoom', { code });
  await host.request('runRoom', { command: 'next' });
  await answer(ada, 0, await world.translate((await viewOf(ada)).word));
  return { world, host, ada, code, end: () => host.request('runRoom', { command: 'end' }) };
}

test('a player with an account plays under its name, and their answers count as study', async () => {
  const { ada, end } = await withAccount();
  await end();
  expect((await viewOf(ada)).you).toMatchObject({ name: 'ada', points: 150 });
  expect(await ada.request('stats')).toMatchObject({ seen: 1 });
});

test('the answers of a deleted account do not reach whoever takes its name', async () => {
  const { world, ada, end } = await withAccount();
  await ada.request('leaveRoom');
  await ada.request('deleteAccount', { password: PASSWORD });
  const heir = await world.player('ada');
  await end();
  expect(await heir.request('stats')).toMatchObject({ seen: 0 });
});

test("a player with an account can play on the host's own deck", async () => {
  const { world, code, run } = await classroom([]);
  const ada = await world.player('ada');
  await ada.request('joinRoom', { code });
  await answer(ada, 0, (await run('next')).right);
  await run('end');
  expect(await refusal(ada.request('stats'))).toBe('not refused');
  expect(await refusal(ada.request('deck', { deck: 'animals' }))).toBe('unknown-deck');
  expect(world.logs).toEqual([]);
});

test('a ban on the host closes the room', async () => {
  const { world, code, pupils, join } = await classroom(['Ada']);
  await (await adminOf(world.data)).request('ban', { name: 'teacher' });
  expect(await pupils[0].next('roomLeft')).toMatchObject({ code });
  expect(await refusal(join('Bo'))).toBe('unknown-room');
});

test("a host's sixth room closes their first", async () => {
  const { host, code, pupils } = await classroom(['Ada']);
  await host.request('runRoom', { command: 'next' });
  for (let more = 0; more < 5; more++) await host.request('openRoom', { deck: 'animals' });
  expect(await pupils[0].next('roomLeft')).toMatchObject({ code });
  await host.request('joinRoom', { code });
  expect(await viewOf(host)).toMatchObject({ code, reason: 'stopped' });
});

test('a server that stops gives the host the results so far', async () => {
  const { world, host, pupils, run } = await classroomIn(await startWorld(), ['Ada', 'Bo']);
  await answer(pupils[0], 0, (await run('next')).right);
  await world.server.close();
  const last = await host.next('room', ({ phase }) => phase === 'ended');
  expect(last.reason).toBe('interrupted');
  expect(last.host.summary.players[0]).toMatchObject({ name: 'Ada', marks: 'r' });
});
