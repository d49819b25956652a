import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { refusal } from '../support/basics.js';
import { startDuel, startWorld } from '../support/world.js';

const VEHICLES = [
  { word: 'le vélo', answers: ['bike'], example: 'Je vais à vélo.', tags: ['town'] },
  { word: 'la bicyclette', answers: ['bicycle', 'bike'] },
  { word: 'la table', answers: ['table'] },
  { word: 'le taxi', answers: ['cab (car)'] },
  { word: 'la cabine', answers: ['cab (of a lorry)'] },
];
const give = (client, entries = VEHICLES) =>
  client.request('importDeck', { deck: 'week', from: 'fr', to: 'en', entries, replace: true });
const verdicts = async (client, deck, pairs, strict = false) => {
  const answers = pairs.map(([word, text]) => ({ word, text }));
  return (await client.request('check', { deck, answers, strict })).verdicts.map(({ verdict }) => verdict);
};

test('a reversed prompt accepts every word that lists its meaning, but not under another hint', async () => {
  const [ada] = await (await startWorld()).friends('ada', 'bo');
  await give(ada);
  const pairs = [
    ['bike', 'vélo'],
    ['bike', 'la bicyclette'],
    ['bicycle', 'bicyclette'],
    ['cab (car)', 'taxi'],
    ['cab (car)', 'cabine'],
    ['bike', 'table'],
  ];
  expect(await verdicts(ada, 'week:reverse', pairs)).toEqual([
    'right',
    'right',
    'right',
    'right',
    'wrong',
    'wrong',
  ]);

  await give(ada, [{ word: 'le chat', answers: ['cat'] }]);
  expect(await fetchDeck(ada, 'week:reverse')).toEqual([
    { word: 'cat', answers: ['le chat'], reversed: true },
  ]);
  await ada.request('deleteDeck', { deck: 'week' });
  expect(await refusal(fetchDeck(ada, 'week:reverse'))).toBe('unknown-deck');
});

test('the reverse of a built-in deck is its twin, and that of a private deck is private', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await give(ada);
  expect(await refusal(fetchDeck(bo, 'ada/week:reverse'))).toBe('unknown-deck');
  await bo.request('challenge', { bot: true, deck: ':reverse' });
  expect(await bo.next('matchStarted')).toMatchObject({ deck: 'en-it', from: 'en', to: 'it' });
});

test('a verdict and a report bring the whole card', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await give(ada, VEHICLES.slice(0, 1));
  const match = await startDuel(ada, bo, { deck: 'week:reverse' });
  const back = { answers: ['le vélo'], example: 'Je vais à vélo.', tags: ['town'], reversed: true };
  expect(await ada.request('answer', { match, index: 0, text: 'moto' })).toMatchObject(back);
  await bo.request('resign', { match });
  await ada.next('matchEnded');
  expect((await ada.request('report', { match })).missed).toEqual([{ word: 'bike', ...back, typed: 'moto' }]);
});

test('a strict duel asks a word whose article is the point, and so do its replay and its rematch', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await give(ada, [{ word: 'la table', answers: ['table'] }]);
  expect(await refusal(ada.request('challenge', { name: 'bo', deck: 'week:reverse' }))).toBe(
    'invalid-request',
  );
  const match = await startDuel(ada, bo, { deck: 'week:reverse', strict: true });
  expect(await ada.request('answer', { match, index: 0, text: 'table' })).toMatchObject({ verdict: 'wrong' });
  expect(await bo.request('answer', { match, index: 0, text: 'la table' })).toMatchObject({
    verdict: 'right',
  });
  await ada.next('matchEnded');
  const { events } = await ada.request('replay', { match });
  expect(events.filter(({ event }) => event === 'verdict')).toMatchObject([{ verdict: 'wrong' }]);

  ada.request('rematch').catch(() => {});
  expect(await bo.next('invitation')).toMatchObject({ deck: 'ada/week:reverse', strict: true });
});
