import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { refusal } from '../support/basics.js';
import { accept, PASSWORD, startDuel, startWorld, throughLobby } from '../support/world.js';

/** The winner gets `right` words right, and the loser skips them. Resolves to both reports. */
async function finish(world, winner, loser, right) {
  await Promise.all([world.play(winner, 'r'.repeat(right)), world.play(loser, 's'.repeat(right))]);
  await Promise.all([winner, loser].map((each) => each.next('matchStarted')));
  return Promise.all([winner, loser].map((each) => each.next('matchEnded')));
}

async function beat(world, winner, loser, words = 1) {
  await startDuel(winner, loser, { words });
  return finish(world, winner, loser, words);
}

const LIMITED = { rated: false, limited: true };
const latest = (client, name) => client.events.findLast(({ event }) => event === name);

test('after 100 points from one rival, no kind of duel between the two counts, and the tables outlast a restart', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  expect((await beat(world, ada, bo, 50))[0]).toMatchObject({ rated: true, score: 100, rating: 1662 });

  const ways = [
    () => startDuel(bo, ada, { words: 1 }),
    () => Promise.all([ada.request('rematch'), accept(bo)]),
    () => Promise.all([ada, bo].map((each) => each.request('quick', { words: 1 }))),
  ];
  for (const start of ways) {
    const started = start();
    if (start === ways[2]) {
      await Promise.all([ada, bo].map(throughLobby));
      world.clock.advance(4000);
    }
    await started;
    const [report] = await finish(world, ada, bo, 1);
    expect(latest(ada, 'matchStarted')).toMatchObject(LIMITED);
    expect(report).toMatchObject({ ...LIMITED, score: 100 });
    expect(report.rating).toBeUndefined();
  }
  for (const each of [ada, bo]) expect(latest(each, 'invitation')).toMatchObject(LIMITED);

  const { match: late } = await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(bo, 'r');
  await ada.next('invitation', ({ invitation }) => invitation === late);
  await ada.request('respond', { invitation: late, accept: true });
  await world.play(ada, 'r');
  for (const each of [ada, bo]) expect(await each.next('matchEnded')).toMatchObject(LIMITED);
  expect(await ada.request('report', { match: late })).toMatchObject({ ...LIMITED, score: 100 });
  expect(await ada.request('records')).toEqual({ records: [{ name: 'bo', won: 1, lost: 0, drawn: 0 }] });

  await world.server.close();
  const next = await startWorld({ data: world.data });
  const [ada2, bo2] = await Promise.all(
    ['ada', 'bo'].map(async (name) => {
      const client = await next.guest();
      await client.request('login', { name, password: PASSWORD, online: false });
      return client;
    }),
  );
  expect((await bo2.request('standings')).ranking).toEqual([
    { name: 'ada', score: 100, rating: 1662, provisional: true, week: 100 },
    { name: 'bo', score: 0, rating: 1338, provisional: true, week: 0 },
  ]);
  next.clock.advance(3 * DAY_MS);
  expect(await ada2.request('standings', { by: 'week', all: true })).toMatchObject({
    ranking: [],
    players: 0,
  });
  expect(await refusal(ada2.request('standings', { by: 'luck' }))).toBe('invalid-request');
});

test('without rate limits every duel counts, and the stored report and the replay show the rating', async () => {
  const world = await startWorld({ rateLimits: false });
  const [ada, bo] = await world.friends('ada', 'bo');
  await beat(world, ada, bo, 50);
  const [, { event: _, ...report }] = await beat(world, ada, bo);
  expect(report).toMatchObject({ rated: true, rating: 1280, ratingChange: -58, provisional: true });
  expect(await ada.request('score')).toEqual({ score: 102 });
  expect(await bo.request('report', { match: report.match })).toEqual(report);
  expect((await bo.request('replay', { match: report.match })).events.at(-1)).toMatchObject(report);
});

test('quick takes the nearest rating, and a far one only after a wait', async () => {
  const world = await startWorld({ rateLimits: false });
  const [ada, bo, cy, di] = await world.friends('ada', 'bo', 'cy', 'di');
  await cy.request('addFriend', { name: 'di' });
  await beat(world, ada, bo);
  await beat(world, cy, di);
  const seek = (client) => {
    client.request('quick').catch(() => {});
    return throughLobby(client);
  };
  for (const each of [bo, ada, cy]) await seek(each);
  expect((await cy.next('matchStarted')).players).toEqual(['ada', 'cy']);

  // 162 points lie between a newcomer and bo.
  const eve = await world.player('eve');
  await seek(eve);
  world.clock.advance(999);
  expect(await eve.received('matchStarted')).toEqual([]);
  world.clock.advance(1);
  expect((await eve.next('matchStarted')).players).toEqual(['bo', 'eve']);
});

test('a challenger cannot void a bad turn by reaching the limit before the friend plays', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const { match } = await ada.request('challenge', { name: 'bo', later: true, words: 1 });
  await world.play(ada, 'w');
  await Promise.all([ada.next('matchStarted'), bo.next('invitation')]);
  await beat(world, ada, bo, 50);
  await bo.request('respond', { invitation: match, accept: true });
  await world.play(bo, 'r');
  expect(await ada.next('matchEnded')).toMatchObject({ match, rated: true, outcome: 'lost', score: 99 });
});
