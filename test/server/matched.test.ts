import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { sharedWorld } from '../support/shared.js';
import { startDuel } from '../support/world.js';

const shared = sharedWorld();

test('two friends start at level 1, and once they have passed it a quick match between them moves up', async () => {
  const { friends, play } = shared();
  const both = await friends('ada', 'bo');
  const [ada, bo] = both;
  const wordsOf = async (level) => (await fetchDeck(ada, 'it-en', level)).map(({ word }) => word);
  const levels = [await wordsOf(1), await wordsOf(2)];
  const levelsPlayed = async (match, words) => {
    await Promise.all(both.map((each) => play(each, 'r'.repeat(words))));
    await Promise.all(both.map((each) => each.next('matchEnded')));
    const asked = ada.events.filter((each) => each.event === 'question' && each.match === match);
    return asked.map(({ word }) => levels.findIndex((level) => level.includes(word)) + 1).sort();
  };
  expect(await levelsPlayed(await startDuel(ada, bo, { words: 20 }), 20)).toEqual(Array(20).fill(1));
  const [{ match }] = await Promise.all(both.map((each) => each.request('quick')));
  expect(await levelsPlayed(match, 7)).toEqual([1, 1, 2, 2, 2, 2, 2]);
});

test('the bot is easy unless asked otherwise, a rematch keeps the choice, and another bot starts a new series', async () => {
  const { player, play, clock } = shared();
  const ada = await player('ada');
  const playOut = async (name, request) => {
    await ada.request(name, request);
    const { series } = await ada.next('matchStarted');
    await play(ada, 's'.repeat(50));
    clock.advance(0);
    return { series, right: (await ada.next('matchEnded')).players[1].right };
  };
  expect((await playOut('challenge', { bot: true, words: 50 })).right).toBeLessThan(30);
  const hard = await playOut('challenge', { bot: true, words: 50, difficulty: 'hard' });
  expect(hard.right).toBeGreaterThan(38);
  expect(hard.series).toBeUndefined();
  const again = await playOut('rematch', {});
  expect(again.right).toBeGreaterThan(38);
  expect(again.series).toMatchObject({ wins: [0, 1] });
});

test('a difficulty must be a known one, and is for the bot alone', async () => {
  const [ada] = await shared().friends('ada', 'bo');
  await expect(ada.request('challenge', { bot: true, difficulty: 'evil' })).rejects.toThrow(
    'must be one of easy, medium, hard',
  );
  await expect(ada.request('challenge', { name: 'bo', difficulty: 'hard' })).rejects.toThrow(
    'Only a challenge to the bot',
  );
});
