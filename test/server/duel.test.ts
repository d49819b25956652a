import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RETURN_GRACE_MS } from '../../src/games/duel/rules.js';
import { journalsIn, readUsers, refusal } from '../support/basics.js';
import { startDuel, startWorld } from '../support/world.js';

async function duelOf(terms) {
  const world = await startWorld();
  const [ada, bo, cy] = await world.friends('ada', 'bo', 'cy');
  return { ...world, ada, bo, cy, match: await startDuel(ada, bo, terms) };
}

const wordsAsked = async (client) => (await client.received('question')).map(({ word }) => word);

test('a whole duel: the same words, verdicts, progress, reports, the ranking and the file', async () => {
  const { ada, bo, match, play, translate, server, data } = await duelOf();
  expect(await bo.next('matchStarted')).toMatchObject({
    match,
    mode: 'duel',
    players: ['ada', 'bo'],
    words: 7,
    seconds: 60,
  });

  const verdicts = await play(ada, 'rrwsrrr');
  expect(verdicts.map(({ points }) => points)).toEqual([2, 4, 3, 3, 5, 7, 9]);
  expect(verdicts.slice(1, 4).map(({ verdict }) => verdict)).toEqual(['right', 'wrong', 'skipped']);
  expect((await bo.received('progress')).at(-1)).toMatchObject({
    name: 'ada',
    answered: 7,
    points: 9,
    status: 'finished',
  });
  expect(await wordsAsked(bo)).toHaveLength(1);
  expect(JSON.stringify(bo.events)).not.toContain('answers');

  await play(bo, 'wwsss');
  expect((await ada.received('progress')).at(-1)).toMatchObject({
    name: 'bo',
    answered: 5,
    status: 'playing',
  });
  expect(await ada.received('matchEnded')).toEqual([]);
  await play(bo, 'ss');

  const words = await wordsAsked(ada);
  expect(new Set(words).size).toBe(7);
  expect(await wordsAsked(bo)).toEqual(words);
  expect(verdicts[2].answers).toContain(await translate(words[2]));
  const cardAt = (at) => {
    const { answers, example, exampleTranslation } = verdicts[at];
    return { word: words[at], answers, example, exampleTranslation };
  };
  expect(await ada.next('matchEnded')).toEqual({
    event: 'matchEnded',
    match,
    mode: 'duel',
    deck: 'it-en',
    endedAt: '2027-01-01T00:00:00.000Z',
    reason: 'finished',
    rated: true,
    seat: 0,
    outcome: 'won',
    winner: 0,
    score: 9,
    rating: 1662,
    ratingChange: 162,
    provisional: true,
    players: [
      { name: 'ada', points: 9, right: 5, wrong: 1, unanswered: 1 },
      { name: 'bo', points: -2, right: 0, wrong: 2, unanswered: 5 },
    ],
    missed: [{ ...cardAt(2), typed: 'zzz' }, cardAt(3)],
  });
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost', score: -2 });
  expect((await ada.request('ranking')).ranking).toEqual([
    { name: 'ada', score: 9 },
    { name: 'cy', score: 0 },
    { name: 'bo', score: -2 },
  ]);

  await startDuel(bo, ada, { words: 1 });
  await Promise.all([play(ada, 'r'), play(bo, 'r')]);
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'draw', score: 11 });
  await server.close();
  expect(Object.fromEntries(readUsers(data).map(({ name, score }) => [name, score]))).toEqual({
    ada: 11,
    bo: 0,
    cy: 0,
  });
});

test('when time is up the rest is unanswered, and a late answer is refused', async () => {
  const { ada, bo, match, play, clock } = await duelOf({ words: 50, seconds: 30 });
  clock.advance(29_999);
  await play(ada, 'r');
  clock.advance(1);
  const report = await bo.next('matchEnded');
  expect(report.players).toMatchObject([
    { points: 2, unanswered: 49 },
    { points: 0, unanswered: 50 },
  ]);
  expect(report.missed).toHaveLength(50);
  expect(await refusal(ada.request('answer', { match, index: 1, text: 'late' }))).toBe('unknown-match');
});

test('an answer sent twice gets its first verdict, also after the end', async () => {
  const { ada, bo, match, play } = await duelOf({ words: 2 });
  const again = (index, { answers }) => ada.request('answer', { match, index, text: answers[0] });
  await play(bo, 'ss');
  const [first] = await play(ada, 'w');
  expect(await again(0, first)).toEqual(first);
  const [last] = await play(ada, 'w');
  expect(await ada.next('matchEnded')).toMatchObject({ score: -2 });
  expect(await again(1, last)).toEqual(last);
  expect(await ada.received('question')).toHaveLength(2);
});

test("nobody answers ahead, or in another's match", async () => {
  const { ada, cy, match } = await duelOf();
  expect(await refusal(ada.request('answer', { match, index: 1, text: '' }))).toBe('invalid-request');
  expect(await refusal(ada.request('answer', { match: 'other', index: 0, text: '' }))).toBe('unknown-match');
  expect(await refusal(cy.request('answer', { match, index: 0, text: '' }))).toBe('unknown-match');
  expect(await refusal(cy.request('resign', { match }))).toBe('unknown-match');
});

test('one who resigns keeps the points and is free at once; the other plays on', async () => {
  const { ada, bo, cy, match, play } = await duelOf({ words: 3 });
  await play(ada, 'r');
  await ada.request('resign', { match });
  expect(await refusal(ada.request('answer', { match, index: 1, text: '' }))).toBe('unknown-match');
  expect(await bo.next('progress', ({ status }) => status === 'left')).toMatchObject({
    name: 'ada',
    points: 2,
  });
  const second = await startDuel(cy, ada);
  await play(bo, 'rrr');
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won', score: 6 });
  expect(await ada.next('matchEnded')).toMatchObject({ match, outcome: 'lost', score: 2 });
  expect(await ada.request('answer', { match: second, index: 0, text: '' })).toMatchObject({
    verdict: 'skipped',
  });
});

test.each(['plays on', 'leaves too'])('one who resigns while ahead loses, if the other %s', async (other) => {
  const { ada, bo, match, play } = await duelOf({ words: 3 });
  await play(ada, 'rr');
  await ada.request('resign', { match });
  await (other === 'plays on' ? play(bo, 'wss') : bo.request('resign', { match }));
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'lost', score: 4 });
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
});

test('one whose connection drops keeps the points, and is not waited for long', async () => {
  const { ada, bo, play, clock } = await duelOf({ words: 2 });
  await play(ada, 'r');
  ada.close();
  await bo.next('progress', ({ status }) => status === 'away');
  await play(bo, 'ws');
  clock.advance(RETURN_GRACE_MS);
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost' });
  expect((await bo.request('ranking')).ranking[0]).toEqual({ name: 'ada', score: 2 });
});

test('a resume in mid-match brings back the match, the word and the standings', async () => {
  const { ada, bo, match, play, clock, guest } = await duelOf({ words: 2 });
  await Promise.all([play(ada, 'r'), play(bo, 'w')]);
  const current = await ada.next('question');
  ada.close();
  await bo.next('progress', ({ status }) => status === 'away');
  clock.advance(20_000);
  const back = await guest();
  await back.request('resume', { token: ada.token });
  await back.request('ping');
  expect(back.events).toMatchObject([
    { event: 'matchStarted', match, seconds: 60, remainingMs: 40_000 },
    current,
    { event: 'progress', name: 'ada', points: 2 },
    { event: 'progress', name: 'bo', points: -1 },
  ]);
  await Promise.all([play(back, 'r'), play(bo, 's')]);
  expect(await back.next('matchEnded')).toMatchObject({ score: 4 });
});

test('a bot plays at once, keeps nobody waiting, and leaves the score alone', async () => {
  const { player, play, clock } = await startWorld();
  const ada = await player('ada');
  await ada.request('challenge', { bot: true });
  expect(await ada.next('matchStarted')).toMatchObject({ players: ['ada', 'Quizzle Bot'] });
  clock.advance(6000);
  expect(await ada.next('progress')).toMatchObject({ name: 'Quizzle Bot', answered: 1 });
  await play(ada, 'rrrrrrr');
  clock.advance(0);
  expect(await ada.next('matchEnded')).toMatchObject({
    score: 0,
    players: [{ points: 14 }, { name: 'Quizzle Bot' }],
  });
  expect(await ada.request('score')).toEqual({ score: 0 });
});

test('a result that cannot be stored is not reported, and moves no score', async () => {
  const { ada, bo, play, data } = await duelOf({ words: 1 });
  await expect.poll(() => journalsIn(data)).toEqual([]);
  const { journal } = JSON.parse(readFileSync(join(data, 'users.json'), 'utf8'));
  mkdirSync(join(data, `journal-${journal + 1}.log`));
  await Promise.all([play(ada, 'r'), play(bo, 'r')]);
  for (const each of [ada, bo]) {
    expect(await each.next('matchCalledOff')).toMatchObject({ code: 'storage-failed' });
    expect(await each.request('score')).toEqual({ score: 0 });
    expect(await each.received('matchEnded')).toEqual([]);
  }
});

test('a stop settles running matches and tells the players', async () => {
  const { ada, bo, play, server, data } = await duelOf();
  await play(ada, 'rr');
  await server.close();
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost' });
  expect((await bo.closed).code).toBe('shutting-down');
  expect(readUsers(data).find(({ name }) => name === 'ada').score).toBe(4);
});
