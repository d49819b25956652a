import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { RETURN_GRACE_MS } from '../../src/games/duel/rules.js';
import { refusal } from '../support/basics.js';
import { sharedWorld } from '../support/shared.js';
import { accept, PASSWORD, startDuel, startWorld } from '../support/world.js';

const shared = sharedWorld();

async function matchOf(settings, world = shared()) {
  const [ada, bo] = await world.friends('ada', 'bo');
  return { ...world, ada, bo, match: await startDuel(ada, bo, settings) };
}

const reopened = async (client, match) => ({
  event: 'matchEnded',
  ...(await client.request('report', { match })),
});

test('a report can be opened again by its players only, also by one who left before the end', async () => {
  const { ada, bo, match, play, guest, player } = await matchOf({ words: 3 });
  await play(ada, 'rws');
  expect(await refusal(ada.request('report', { match }))).toBe('unknown-match');
  ada.close();
  await play(bo, 'rrr');
  expect(await bo.next('matchEnded')).toEqual(await reopened(bo, match.toUpperCase()));

  const back = await guest();
  await back.request('resume', { token: ada.token });
  const report = await reopened(back, match);
  expect(report).toMatchObject({
    reason: 'finished',
    outcome: 'lost',
    seat: 0,
    winner: 1,
    rated: true,
    score: 1,
  });
  expect(report.missed.map(({ typed }) => typed)).toEqual(['zzz', undefined]);
  expect(report.missed[0].answers).not.toEqual([]);
  expect(await refusal((await player('cy')).request('report', { match }))).toBe('unknown-match');
});

test.each([
  ['time', {}, ({ clock }) => clock.advance(60_000)],
  ['time', { mode: 'tanks', seconds: 1 }, ({ clock }) => clock.advance(4000)],
  ['resigned', { mode: 'snake' }, ({ bo, match }) => bo.request('resign', { match })],
  ['forfeited', { mode: 'connect4', seconds: 1 }, ({ clock }) => clock.advance(5000)],
  [
    'resigned',
    { words: 1 },
    async ({ ada, bo, match, play }) => {
      await bo.request('resign', { match });
      await play(ada, 'r');
    },
  ],
  [
    'abandoned',
    { words: 1 },
    async ({ ada, bo, play, clock }) => {
      await play(ada, 'r');
      bo.close();
      await ada.next('progress', ({ status }) => status === 'away');
      clock.advance(RETURN_GRACE_MS);
    },
  ],
])('a report says that the match ended as %s (%j)', async (reason, settings, end) => {
  const scene = await matchOf(settings);
  await scene.ada.next('matchStarted');
  await end(scene);
  const report = await scene.ada.next('matchEnded');
  expect(report.reason).toBe(reason);
  expect(report.resigned).toEqual(reason === 'resigned' ? [1] : undefined);
  expect(report).toEqual(await reopened(scene.ada, scene.match));
});

test('a game that a stop of the server cuts short is interrupted, also after the restart', async () => {
  const { ada, match, server, data } = await matchOf({ mode: 'tanks' }, await startWorld());
  await ada.next('board');
  await server.close();
  const back = await (await startWorld({ data })).guest();
  await back.request('resume', { token: ada.token });
  expect(await reopened(back, match)).toMatchObject({ reason: 'interrupted', rated: false });
  expect((await back.request('history')).matches).toMatchObject([{ match, reason: 'interrupted', seat: 0 }]);
});

test('a guest is called Guest against the bot, and can open the report again', async () => {
  const guest = await shared().guest();
  await guest.request('guest');
  const { match } = await guest.request('challenge', { bot: true, words: 1 });
  expect((await guest.next('matchStarted')).players).toEqual(['Guest', 'Quizzle Bot']);
  await shared().play(guest, 'w');
  shared().clock.advance(0);
  expect(await guest.next('matchEnded')).toEqual(await reopened(guest, match));
});

async function challengeForLater() {
  const [ada, bo] = await shared().friends('ada', 'bo');
  const { match } = await ada.request('challenge', { name: 'bo', later: true, words: 2 });
  await shared().play(ada, 'w');
  await ada.request('resign', { match });
  await ada.next('matchAdjourned');
  return { ada, bo, match };
}

test('both reports of a challenge for later point at their own player', async () => {
  const { ada, bo } = await challengeForLater();
  await accept(bo);
  await shared().play(bo, 'rr');
  for (const [client, points] of [
    [ada, -1],
    [bo, 4],
  ]) {
    const { players, seat, reason, resigned, match } = await client.next('matchEnded');
    expect([reason, resigned]).toEqual(['resigned', [1]]);
    expect((await client.request('replay', { match })).events.at(-1)).toMatchObject({ reason, resigned });
    expect(players[seat]).toMatchObject({ name: client.name, points });
  }
});

test.each([
  ['bo unfriends ada', ({ bo }) => bo.request('removeFriend', { name: 'ada' }), 'challenge-refused'],
  ['bo blocks ada', ({ bo }) => bo.request('block', { name: 'ada' }), 'challenge-refused'],
  [
    'ada deletes her account',
    ({ ada }) => ada.request('deleteAccount', { password: PASSWORD }),
    'user-left-server',
  ],
])('when %s, his list and her waiting challenge are brought up to date', async (_, act, reason) => {
  const scene = await challengeForLater();
  await scene.bo.next('invitation');
  await act(scene);
  expect(await scene.bo.next('friendRemoved')).toMatchObject({ name: 'ada' });
  expect(await scene.bo.next('invitationWithdrawn')).toMatchObject({ invitation: scene.match, reason });
});

test('whoever is blocked hears only that the friendship has ended, and a stranger nothing', async () => {
  const { ada, bo, match } = await challengeForLater();
  const cy = await shared().player('cy');
  for (const name of ['cy', 'ada']) await bo.request('block', { name });
  expect(await ada.next('friendRemoved')).toEqual({ event: 'friendRemoved', name: 'bo' });
  expect(await ada.next('matchCalledOff')).toEqual({
    ...{ event: 'matchCalledOff', match, later: true, code: 'refused' },
    ...{ reason: 'challenge-refused', params: { name: 'bo' }, message: 'bo refused the challenge.' },
  });
  expect(await cy.received('friendRemoved')).toEqual([]);
});

test("a deleted user stays in the rival's report by name, and the next of that name gets nothing", async () => {
  const { ada, bo, match, play, player } = await matchOf({ words: 1 });
  await Promise.all([play(ada, 'w'), play(bo, 'r')]);
  const report = await bo.next('matchEnded');
  await ada.request('deleteAccount', { password: PASSWORD });
  expect(await reopened(bo, match)).toEqual(report);
  const heir = await player('ada');
  expect(await refusal(heir.request('report', { match }))).toBe('unknown-match');
  expect(await refusal(heir.request('replay', { match }))).toBe('unknown-match');
  expect((await heir.request('history')).total).toBe(0);
});

test('a finished match repeats its verdicts for two minutes, its report for good, and a rematch for a day', async () => {
  const { ada, bo, match, play, clock, guest } = await matchOf({ words: 1 }, await startWorld());
  await play(ada, 'w');
  await play(bo, 'r');
  const report = await ada.next('matchEnded');
  const repeated = () => bo.request('answer', { match, index: 0, text: '' });
  clock.advance(119_000);
  expect(await repeated()).toMatchObject({ verdict: 'right' });
  clock.advance(2000);
  expect(await refusal(repeated())).toBe('unknown-match');

  ada.close();
  await expect.poll(async () => (await bo.request('friends')).friends[0].online).toBe(false);
  const back = await guest();
  await back.request('resume', { token: ada.token, match });
  expect(await back.next('matchEnded')).toEqual(report);
  await Promise.all([bo.request('rematch'), accept(back)]);
  const again = await bo.next('matchStarted', (started) => started.match !== match);
  expect(again.series).toMatchObject({ wins: [1, 0] });

  clock.advance(60_000);
  await bo.next('matchEnded', (ended) => ended.match === again.match);
  clock.advance(DAY_MS + 1);
  expect(await refusal(bo.request('rematch'))).toBe('unknown-match');
});
