import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { refusal } from '../support/basics.js';
import { ANIMALS, answerFrom, giveDeck, PASSWORD, startDuel, startWorld } from '../support/world.js';

/** Answers the open words as `world.play` does, and returns them. */
async function playDaily({ translate }, client, plan, named?: string) {
  let { deck, date, question } = await client.request('daily', { deck: named });
  const words = [];
  for (const letter of plan) {
    const { index, word } = question;
    const text = letter === 'r' ? await translate(word) : letter === 'w' ? 'zzz' : '';
    ({ question } = await client.request('dailyAnswer', { deck, date, index, text }));
    words.push(word);
  }
  return words;
}

test('everyone gets the same ten words once, through a restart, and friends share a table', async () => {
  const world = await startWorld();
  const [ada, bo, cy] = await world.friends('ada', 'bo', 'cy');
  const stranger = await world.player('di');
  const firsts = await Promise.all([ada, bo, cy, stranger].map((each) => each.request('daily')));
  expect(new Set(firsts.map(({ question }) => question.word)).size).toBe(1);
  expect(firsts[0]).toMatchObject({ deck: 'it-en', date: '2027-01-01', words: 10, nextInMs: DAY_MS });

  const words = await playDaily(world, bo, 'rrrrrrrrrr');
  expect(new Set(words).size).toBe(10);
  await playDaily(world, stranger, 'ssssssssss');
  await playDaily(world, cy, 'r');
  expect(await playDaily(world, ada, 'rws')).toEqual(words.slice(0, 3));
  await world.server.close();

  const restarted = await startWorld({ data: world.data, clock: world.clock });
  const again = await restarted.guest();
  await again.request('login', { name: 'ada', password: PASSWORD });
  const answer = (index, text) =>
    again.request('dailyAnswer', { deck: 'it-en', date: '2027-01-01', index, text });
  expect(await answer(1, await world.translate(words[1]))).toMatchObject({
    verdict: 'wrong',
    question: { index: 3, word: words[3] },
  });
  await expect(answer(4, '')).rejects.toMatchObject({ reason: 'word-not-asked' });
  expect(await playDaily(restarted, again, 'rrrrrrr')).toEqual(words.slice(3));
  await expect(answer(10, '')).rejects.toMatchObject({ reason: 'word-not-asked' });

  const { question, report } = await again.request('daily');
  expect(question).toBeUndefined();
  expect(report).toMatchObject({
    players: [
      { name: 'bo', points: 20 },
      { name: 'ada', points: 15, right: 8, wrong: 1, unanswered: 1 },
    ],
    seat: 1,
    place: 2,
    score: 0,
    missed: [{ word: words[1], typed: 'zzz' }, { word: words[2] }],
  });
  const { exercises } = await again.request('practice');
  expect(exercises.map(({ word }) => word)).toEqual(words.slice(1, 3));
  expect((await again.request('stats')).days).toMatchObject([{ answered: 10 }]);

  // The same date, and the same seeds, on another server.
  const other = await startWorld();
  expect(await playDaily(other, await other.player('ada'), 'ssssssssss')).not.toEqual(words);
});

test("a try can be finished after midnight, but not made again, and tomorrow's is not there yet", async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  const words = await playDaily(world, ada, 'rrrr');
  expect(await refusal(ada.request('daily', { date: '2027-01-02' }))).toBe('refused');
  world.clock.advance(DAY_MS);
  const late = (index) => ada.request('dailyAnswer', { deck: 'it-en', date: '2027-01-01', index, text: '' });
  expect(await ada.request('daily')).toMatchObject({ date: '2027-01-02', points: 0, question: { index: 0 } });
  expect(await late(4)).toMatchObject({ points: 8, question: { index: 5 } });
  expect(await playDaily(world, ada, 'rrrr')).not.toEqual(words);
  expect(await refusal(late(0))).toBe('refused');
});

test("a deck's daily challenge is for those who have the deck, and goes with their accounts", async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await giveDeck(ada);
  const { date, words } = await ada.request('daily', { deck: 'animals' });
  expect(words).toBe(3);
  const first = { deck: 'ada/animals', date, index: 0, text: '' };
  expect(await refusal(bo.request('daily', first))).toBe('unknown-deck');
  expect(await refusal(bo.request('dailyAnswer', first))).toBe('unknown-deck');
  expect(await refusal((await world.guest()).request('daily'))).toBe('not-logged-in');
  await playDaily(world, ada, 'r');
  await ada.request('deleteAccount', { password: PASSWORD });

  const heir = await world.player('ada');
  await giveDeck(heir, 'animals', { topo: 'mouse' });
  expect((await heir.request('daily', { deck: 'animals' })).question.word).toBe('topo');
  expect((await heir.request('daily')).question.index).toBe(0);
});

test('it gives no answers to a player who is in a rated duel on that deck', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const { deck, date } = await ada.request('daily');
  await startDuel(ada, bo);
  expect(await refusal(ada.request('daily'))).toBe('busy');
  expect(await refusal(ada.request('dailyAnswer', { deck, date, index: 0, text: '' }))).toBe('busy');
});

test("the streak counts the player's own days, and `today` says what waits", async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const streak = async (localTime) => (await ada.request('stats', localTime)).streak;
  expect(await ada.request('today')).toEqual({
    daily: { deck: 'it-en', status: 'waiting', points: 0 },
    due: 0,
    challengers: [],
    streak: 0,
    hasPlayed: false,
  });
  await giveDeck(ada);
  world.clock.advance(4 * HOUR_MS);
  await startDuel(ada, bo, { deck: 'animals' });
  await Promise.all([answerFrom(ada, ANIMALS), answerFrom(bo, {})]);
  await ada.next('matchEnded');
  world.clock.advance(DAY_MS + 8 * HOUR_MS);
  expect(await ada.request('today')).toMatchObject({ streak: 1, hasPlayed: false });
  await playDaily(world, ada, 'w', 'it-en');
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(bo, 's');
  await bo.next('matchAdjourned');
  expect(await ada.request('today')).toEqual({
    daily: { deck: 'it-en', status: 'started', points: -1 },
    due: 1,
    challengers: ['bo'],
    streak: 2,
    hasPlayed: true,
  });
  // West of Greenwich the duel was before 04:00, so it counts for 31 December, and 1 January had nothing.
  expect(await streak({ utcOffsetMinutes: -60 })).toBe(1);
  expect(await streak({ timeZone: 'America/New_York' })).toBe(1);
  expect(await streak({ timeZone: 'Nowhere/New' })).toBe(2);

  world.clock.advance(DAY_MS);
  await ada.request('review', { deck: 'animals', word: 'cane', text: 'dog' });
  expect(await streak({})).toBe(3);
  world.clock.advance(2 * DAY_MS);
  expect(await streak({})).toBe(0);
});

test('without a name, the challenge is on the deck that the player is learning', async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  const deckFor = async (deck?: string) => (await ada.request('daily', { deck })).deck;
  await ada.request('review', { deck: 'es-en', word: 'el perro', text: 'dog' });
  expect((await ada.request('today')).daily.deck).toBe('es-en');
  expect([await deckFor(), await deckFor(':reverse')]).toEqual(['es-en', 'en-es']);

  await playDaily(world, ada, 's', ':reverse');
  await giveDeck(ada);
  await ada.request('review', { deck: 'animals', word: 'cane', text: 'dog' });
  expect([await deckFor(), await deckFor(':reverse')]).toEqual(['en-es', 'en-es']);

  world.clock.advance(DAY_MS);
  await ada.request('renameDeck', { deck: 'animals', name: 'zoo' });
  expect((await ada.request('today')).daily.deck).toBe('zoo');
  await ada.request('deleteDeck', { deck: 'zoo' });
  expect(await deckFor()).toBe('en-es');
});

test('the streak, the days and the schedule all turn at 04:00', async () => {
  const { player, clock } = await startWorld();
  const ada = await player('ada');
  const rome = { timeZone: 'Europe/Rome' };
  await giveDeck(ada);
  const answerAfter = async (hours: number, word: string) => {
    clock.advance(hours * HOUR_MS);
    await ada.request('review', { deck: 'animals', word, text: ANIMALS[word] });
    const { streak, days } = await ada.request('stats', rome);
    const [today] = (await ada.request('progress', rome)).forecast;
    return [streak, today.date, ...days.map(({ date, answered }) => `${date}: ${answered}`)];
  };
  // At 23:00, 03:30 and 04:00 in Rome.
  expect(await answerAfter(22, 'cane')).toEqual([1, '2027-01-01', '2027-01-01: 1']);
  expect(await answerAfter(4.5, 'gatto')).toEqual([1, '2027-01-01', '2027-01-01: 2']);
  expect(await ada.request('today', rome)).toMatchObject({ hasPlayed: true });
  clock.advance(HOUR_MS / 2);
  expect(await ada.request('today', rome)).toMatchObject({ streak: 1, hasPlayed: false });
  expect(await answerAfter(0, 'cane')).toEqual([2, '2027-01-02', '2027-01-01: 2', '2027-01-02: 1']);
});
