import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { refusal } from '../support/basics.js';
import { wordList } from '../support/translator.js';
import { ANIMALS, answerFrom, PASSWORD, startDuel, startWorld } from '../support/world.js';

const animalWorld = (options) =>
  startWorld({
    dictionary: wordList(
      Object.entries(ANIMALS)
        .map((pair) => pair.join('\t'))
        .join('\n'),
    ),
    ...options,
  });
const wordsOf = ({ exercises }) => exercises.map(({ word, isNew }) => (isNew ? `new ${word}` : word));

test('answers in a duel and in practice feed one schedule, which brings words back', async () => {
  const { friends, clock } = await animalWorld();
  const [ada, bo] = await friends('ada', 'bo');
  expect(wordsOf(await ada.request('practice', { words: 2 }))).toEqual(['new cane', 'new gatto']);
  await startDuel(ada, bo);
  await Promise.all([answerFrom(ada, { ...ANIMALS, gatto: 'rat' }), answerFrom(bo, {})]);
  await ada.next('matchEnded');
  expect(wordsOf(await ada.request('practice'))).toEqual(['gatto']);
  expect(await bo.request('practice')).toMatchObject({ due: 3 });

  const review = (word, text) => ada.request('review', { deck: 'words', word, text });
  expect(await review('gatto', 'a cat')).toEqual({ verdict: 'right', answers: ['cat'], dueInMs: DAY_MS });
  expect(await refusal(review('topo', 'mouse'))).toBe('unknown-word');
  expect(wordsOf(await ada.request('practice'))).toEqual([]);
  clock.advance(3 * DAY_MS);
  expect(wordsOf(await ada.request('practice'))[0]).toBe('gatto');
  expect((await review('cane', 'dog')).dueInMs).toBeGreaterThan(7 * DAY_MS);

  expect(await ada.request('stats', { utcOffsetMinutes: -60 })).toEqual({
    seen: 3,
    known: 2,
    due: 2,
    streak: 1,
    days: [
      { date: '2026-12-31', answered: 4, right: 3 },
      { date: '2027-01-03', answered: 1, right: 1 },
    ],
    weakest: [{ deck: 'words', word: 'gatto', answers: ['cat'], right: 1, wrong: 1 }],
  });
});

test('a word that both missed comes back in their next duel, and one that either knew does not', async () => {
  const { friends, play } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  const duel = async (adaPlan, boPlan) => {
    const match = await startDuel(ada, bo, { words: 4 });
    await Promise.all([play(ada, adaPlan), play(bo, boPlan)]);
    await ada.next('matchEnded');
    return (await ada.received('question')).filter((each) => each.match === match).map(({ word }) => word);
  };
  const first = await duel('wrws', 'wwrs');
  const second = await duel('ssss', 'ssss');
  expect(first.map((word) => second.includes(word))).toEqual([true, false, false, true]);
});

test('history and a long schedule survive a restart', async () => {
  const world = await animalWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const match = await startDuel(ada, bo);
  await Promise.all([answerFrom(ada, ANIMALS), answerFrom(bo, {})]);
  await ada.next('matchEnded');
  await ada.request('challenge', { bot: true });
  await answerFrom(ada, {});
  await expect.poll(async () => world.clock.advance(1000) ?? (await ada.request('history')).total).toBe(2);
  // Enough for the schedule to be saved, and then some.
  for (let n = 0; n < 230; n++)
    await ada.request('review', { deck: 'words', word: 'cane', text: n % 3 ? 'dog' : 'x' });
  const before = await ada.request('stats');
  await world.server.close();

  const again = await (await animalWorld({ data: world.data, clock: world.clock })).guest();
  await again.request('login', { name: 'ada', password: PASSWORD });
  expect(await again.request('stats')).toEqual(before);
  expect((await again.request('history')).matches).toMatchObject([{ rated: false }, { match }]);
  expect(await again.request('history', { limit: 5, offset: 1 })).toMatchObject({
    matches: [
      {
        match,
        outcome: 'won',
        rated: true,
        deck: 'words',
        endedAt: '2027-01-01T00:00:00.000Z',
        players: [{ points: 6 }, { points: 0 }],
      },
    ],
  });
});

test('the ranking of all has strangers too, and your place', async () => {
  const { friends, player } = await animalWorld();
  const [ada, bo] = await friends('ada', 'bo');
  const cy = await player('cy');
  await startDuel(ada, bo);
  await Promise.all([answerFrom(ada, { cane: 'x' }), answerFrom(bo, ANIMALS)]);
  await ada.next('matchEnded');
  expect(await cy.request('ranking', { all: true })).toEqual({
    ranking: [
      { name: 'bo', score: 6 },
      { name: 'cy', score: 0 },
      { name: 'ada', score: -1 },
    ],
    you: { name: 'cy', score: 0, place: 2 },
    players: 3,
  });
});
