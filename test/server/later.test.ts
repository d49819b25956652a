import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { refusal } from '../support/basics.js';
import { accept, PASSWORD, startWorld } from '../support/world.js';

async function comeOnline(world, name) {
  const client = await world.guest();
  await client.request('login', { name, password: PASSWORD, takeOver: true });
  // Its mail is fetched before this.
  await client.request('score');
  return client;
}

/** ada has played her turn against bo, who is offline. */
async function afterHerTurn() {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await bo.request('logout');
  const { match } = await ada.request('challenge', { name: 'bo', later: true, words: 3 });
  await world.play(ada, 'rrw');
  const adjourned = await ada.next('matchAdjourned');
  return { world, ada, match, adjourned };
}

const wordsAsked = async (client) => (await client.received('question')).map(({ word }) => word);

test('the friend gets the same words after a restart, and both get the report and the points, once', async () => {
  const { world, ada, match, adjourned } = await afterHerTurn();
  expect(adjourned).toMatchObject({
    match,
    friend: 'bo',
    players: [{ points: 3 }],
    missed: [{ typed: 'zzz' }],
    expiresInMs: 7 * DAY_MS,
  });
  expect(await ada.request('score')).toEqual({ score: 0 });
  expect(await refusal(ada.request('challenge', { name: 'bo', later: true }))).toBe('busy');
  expect(await refusal(ada.request('respond', { invitation: match, accept: true }))).toBe(
    'unknown-invitation',
  );
  const words = await wordsAsked(ada);
  await world.server.close();

  const next = await startWorld({ data: world.data });
  next.clock.advance(6 * DAY_MS);
  const bo = await comeOnline(next, 'bo');
  expect(await bo.received('invitation')).toEqual([
    {
      event: 'invitation',
      invitation: match,
      from: 'ada',
      mode: 'duel',
      deck: 'it-en',
      words: 3,
      seconds: 60,
      rated: true,
      later: true,
      expiresInMs: DAY_MS,
    },
  ]);
  await accept(bo);
  await next.play(bo, 'rrr');
  expect(await bo.next('matchEnded')).toMatchObject({ match, outcome: 'won', score: 6 });
  expect(await wordsAsked(bo)).toEqual(words);

  const back = await comeOnline(next, 'ada');
  expect(await back.received('matchEnded')).toMatchObject([
    { match, outcome: 'lost', score: 3, later: true, missed: [{ typed: 'zzz' }] },
  ]);
  expect(await back.request('history')).toMatchObject({ matches: [{ match, outcome: 'lost' }], waiting: [] });
  expect((await back.request('stats')).days).toMatchObject([{ answered: 3 }]);
  const once = await comeOnline(next, 'ada');
  expect(await once.received('matchEnded')).toHaveLength(1);
  await once.request('dismiss', { match });
  expect(await (await comeOnline(next, 'ada')).received('matchEnded')).toEqual([]);
  const again = await comeOnline(next, 'bo');
  // An acceptance that is sent again brings the report, not a second match.
  await again.request('respond', { invitation: match, accept: true });
  expect(await again.next('matchEnded')).toMatchObject({ match, outcome: 'won' });
  expect(await again.received('matchStarted')).toEqual([]);
  expect(await again.request('score')).toEqual({ score: 6 });
});

test('a waiting challenge keeps nobody busy, and a challenger who is online hears at once', async () => {
  const { world, ada, match } = await afterHerTurn();
  const bo = await comeOnline(world, 'bo');
  const other = await bo.request('challenge', { bot: true });
  expect(await refusal(bo.request('respond', { invitation: match, accept: true }))).toBe('busy');
  await bo.request('resign', other);
  expect((await bo.request('history')).waiting).toMatchObject([{ match, from: 'ada', to: 'bo' }]);
  await accept(bo);
  await bo.next('matchStarted', (event) => event.match === match);
  await bo.request('resign', { match });
  expect(await ada.next('matchEnded')).toMatchObject({ match, outcome: 'won', score: 3 });
});

test.each([
  ['timeout', ({ world }) => world.clock.advance(7 * DAY_MS)],
  ['refused', async ({ world }) => (await comeOnline(world, 'bo')).request('removeFriend', { name: 'ada' })],
  [
    'refused',
    async ({ world, match }) =>
      (await comeOnline(world, 'bo')).request('respond', { invitation: match, accept: false }),
  ],
])('it can end in %s, which moves no score', async (code, end) => {
  const scene = await afterHerTurn();
  const { world, match } = scene;
  await scene.ada.request('resume', { token: scene.ada.token, online: false });
  await end(scene);
  const bo = await comeOnline(world, 'bo');
  expect(await bo.received('invitation')).toEqual([]);
  expect(await refusal(bo.request('respond', { invitation: match, accept: true }))).toBe(
    'unknown-invitation',
  );
  const ada = await comeOnline(world, 'ada');
  expect(await ada.received('matchCalledOff')).toMatchObject([{ match, code }]);
  expect(await ada.request('score')).toEqual({ score: 0 });
});

test('it needs a friend', async () => {
  const { player } = await startWorld();
  const [ada] = await Promise.all([player('ada'), player('bo')]);
  expect(await refusal(ada.request('challenge', { name: 'bo', later: true }))).toBe('not-friends');
  expect(await refusal(ada.request('challenge', { bot: true, later: true }))).toBe('invalid-request');
});

test('the challenger cannot withdraw, and a match under way neither lapses nor can be refused', async () => {
  const { world, ada, match } = await afterHerTurn();
  await ada.request('removeFriend', { name: 'bo' });
  world.clock.advance(7 * DAY_MS - 1000);
  const bo = await comeOnline(world, 'bo');
  await accept(bo);
  await world.play(bo, 'r');
  world.clock.advance(5000);
  const aside = await world.guest();
  await aside.request('login', { name: 'bo', password: PASSWORD, online: false });
  expect(await refusal(aside.request('respond', { invitation: match, accept: false }))).toBe(
    'invalid-request',
  );
  const back = await comeOnline(world, 'ada');
  await world.play(bo, 'ss');
  expect(await back.next('matchEnded')).toMatchObject({ match, outcome: 'won' });
  expect(await back.received('matchCalledOff')).toEqual([]);
});

test.each(['removeFriend', 'block'])(
  'the challenger cannot void their turn by %s, nor win it by resigning',
  async (request) => {
    const world = await startWorld();
    const [ada, bo] = await world.friends('ada', 'bo');
    const { match } = await ada.request('challenge', { name: 'bo', later: true, words: 3 });
    await world.play(ada, 'rr');
    await ada.request(request, { name: 'bo' });
    await ada.request('resign', { match });
    await accept(bo);
    await world.play(bo, 'sss');
    expect(await ada.next('matchEnded')).toMatchObject({ match, outcome: 'lost', score: 4 });
  },
);

test('a friend who blocks the challenger during the turn is not invited', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await ada.request('challenge', { name: 'bo', later: true, words: 1 });
  await bo.request('block', { name: 'ada' });
  await world.play(ada, 'r');
  expect(await ada.next('matchCalledOff')).toMatchObject({ code: 'refused' });
  expect(await bo.received('invitation')).toEqual([]);
});
