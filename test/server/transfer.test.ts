import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { downloadAccount } from '../../src/client/account-archive.js';
import { importPackage } from '../../src/client/anki.js';
import { connect, fetchDeck } from '../../src/index.js';
import { ANIMALS, answerFrom, giveDeck, startDuel, startWorld, watched } from '../support/world.js';

const DAY_MS = 86_400_000;
const TARGET = { deck: 'pets', from: 'it', to: 'en' };
const ENTRIES = [
  { word: 'cane', answers: ['dog', 'hound'] },
  { word: 'gatto', answers: ['cat'] },
  { word: 'topo', answers: ['mouse'] },
];

/** The server's time, as its answer log has it. */
async function timeAt(client): Promise<number> {
  await giveDeck(client);
  await client.request('review', { deck: 'animals', word: 'cane', text: 'dog' });
  return Date.parse((await client.request('pastAnswers')).answers[0].time);
}

test('reviews come in both directions, earn nothing, and come only once', async () => {
  const first = await startWorld();
  const ada = await first.player('ada');
  const now = await timeAt(ada);
  const past = (entry: number, ...days: number[]) => ({
    entry,
    reviews: days.map((ago) => [now - ago * DAY_MS, 3] as const),
    isSuspended: false,
  });
  const history = {
    forward: [past(0, 30, 20, 2), { ...past(2), isSuspended: true }],
    reverse: [past(0, 400), past(1, 9, 1)],
    remarks: [],
  };
  const asked = async (client, deck: string) =>
    Object.fromEntries(
      (await client.request('practice', { deck })).exercises.map(({ word, isNew }) => [word, isNew]),
    );
  expect(await importPackage(ada, TARGET, ENTRIES, history)).toMatchObject({
    entries: 3,
    added: 3,
    reviews: 6,
  });
  expect(await asked(ada, 'pets')).toEqual({ gatto: true });
  expect((await ada.request('pastAnswers')).answers).toContainEqual(
    expect.objectContaining({ deck: 'pets', word: 'topo', kind: 'suspended' }),
  );
  expect(await asked(ada, 'pets:reverse')).toEqual({ 'dog, hound': false, mouse: true });
  expect((await ada.request('score')).score).toBe(0);

  await giveDeck(
    ada,
    'pets',
    { 'il cane': 'dog', gatto: 'kitten', topo: 'mouse', lupo: 'wolf' },
    { replace: true },
  );
  await first.server.close();
  // importPackage knows a refusal by its class, so its client must come from the source too.
  const again = watched(await connect((await startWorld({ data: first.data })).address));
  await again.request('resume', { token: ada.token });
  const more = { ...history, forward: [past(0, 30, 1), past(3, 5)], reverse: [] };
  const grown = [...ENTRIES, { word: 'ape', answers: ['bee'] }];
  expect(await importPackage(again, TARGET, grown, more)).toMatchObject({ entries: 5, added: 1, reviews: 3 });
  expect(await importPackage(again, TARGET, grown, more)).toMatchObject({ entries: 5, added: 0, reviews: 0 });
  const cards = await fetchDeck(again, 'pets');
  expect(cards.map(({ word, answers }) => `${word}=${answers}`).join(' ')).toBe(
    'il cane=dog gatto=kitten topo=mouse lupo=wolf ape=bee',
  );
  await expect(importPackage(again, { ...TARGET, from: 'es' }, grown, more)).rejects.toMatchObject({
    reason: 'anki-other-languages',
  });
});

test('a repeated import suspends what a cut-off one did not, but no word that was brought back', async () => {
  const { player, address } = await startWorld();
  const ada = await player('ada');
  const client = watched(await connect(address));
  await client.request('resume', { token: ada.token, online: false });
  const both = [0, 1].map((entry) => ({ entry, reviews: [], isSuspended: true }));
  const suspendedAfter = async (forward) => {
    await importPackage(client, TARGET, ENTRIES, { forward, reverse: [], remarks: [] });
    return (await ada.request('suspended')).words.map(({ word }) => word);
  };
  expect(await suspendedAfter([])).toEqual([]);
  expect(await suspendedAfter(both)).toEqual(['cane', 'gatto']);
  await ada.request('suspend', { deck: 'pets', word: 'cane', stop: true });
  expect(await suspendedAfter(both)).toEqual(['gatto']);
});

test("reviews go only into one's own deck, and must be well formed", async () => {
  const ada = await (await startWorld()).player('ada');
  await giveDeck(ada);
  const send = (deck: string, reviews: unknown, word = 'cane') =>
    ada.request('importReviews', { deck, words: [{ word, reviews }] });
  await expect(send('it-en', [[5, 3]])).rejects.toMatchObject({ reason: 'reviews-not-own-deck' });
  for (const reviews of [[[5, 0]], [[-5, 3]], [5], new Array(501).fill([5, 3])])
    await expect(send('animals', reviews)).rejects.toMatchObject({ code: 'invalid-request' });
  expect(await send('animals', [[5, 3]], 'lupo')).toEqual({ added: 0 });
  expect(await send('animals', [[Number.MAX_SAFE_INTEGER, 3]])).toEqual({ added: 0 });
});

test('a download has every deck, answer and result, and waits while a deck is closed', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  const words = Object.keys(ANIMALS).map((word) => ({
    word,
    reviews: Array.from({ length: 500 }, (_, at) => [at + 1, 3]),
  }));
  for (const name of ['animals', 'more animals', 'most animals', 'all animals']) {
    await giveDeck(ada, name);
    for (const deck of [name, `${name}:reverse`]) await ada.request('importReviews', { deck, words });
  }
  await ada.request('review', { deck: 'animals', word: 'cane', text: '=1+1' });

  const match = await startDuel(ada, bo, { words: 3 });
  await expect(ada.request('pastAnswers')).rejects.toMatchObject({ reason: 'deck-closed' });
  await expect(bo.request('pastResults')).rejects.toMatchObject({ reason: 'deck-closed' });
  await Promise.all([answerFrom(ada, {}), answerFrom(bo, {})]);
  await ada.next('matchEnded');

  const { next, total } = await ada.request('pastAnswers');
  expect(next).toBeLessThan(total);
  await ada.request('studySettings', { newPerDay: 7 });
  await ada.request('stats', { timeZone: 'Europe/Rome' });
  const { zip, ...counts } = await downloadAccount(ada);
  expect(counts).toEqual({ decks: 4, answers: 12_004, results: 1 });
  const text = (name: string) => strFromU8(unzipSync(zip)[name]);
  expect(text('decks.csv')).toContain('"animals","it","en",3,"decks/animals.csv"');
  expect(text('decks/more animals.csv')).toContain('"cane","dog"');
  expect(text('answers.csv')).toContain(
    '"1970-01-01T00:00:00.001Z","animals:reverse","dog","imported","right",,,3\r\n',
  );
  expect(text('answers.csv')).toContain(`"animals","cane","typed","wrong","'=1+1",,\r\n`);
  expect(JSON.parse(text('results.json'))).toEqual([await ada.request('report', { match })]);
  expect(JSON.parse(text('settings.json'))).toEqual({ newPerDay: 7, timeZone: 'Europe/Rome' });
  expect(await downloadAccount(bo)).toMatchObject({ decks: 0, answers: 3, results: 1 });
});
