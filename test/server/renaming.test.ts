import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { answerFrom, giveDeck, startDuel, startWorld } from '../support/world.js';

const ownDecks = async (client) =>
  (await client.request('decks')).decks.flatMap(({ deck, levels }) => (levels ? [] : deck));
const weakest = async (client) => (await client.request('stats')).weakest.map(({ deck }) => deck);

test('a renamed deck keeps its code, its readers, their schedules, its appeals and its matches', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await giveDeck(ada, 'week 1', { cane: 'dog' });
  const { code } = await ada.request('shareDeck', { deck: 'week 1' });
  await bo.request('addDeck', { code });
  const match = await startDuel(ada, bo, { deck: 'week 1' });
  await Promise.all([answerFrom(ada, { cane: 'dog' }, 1), answerFrom(bo, { cane: 'hound' }, 1)]);
  await Promise.all([ada.next('matchEnded'), bo.next('matchEnded')]);

  expect(await ada.request('renameDeck', { deck: 'week 1', name: 'pets' })).toMatchObject({
    deck: 'pets',
    code,
  });
  await giveDeck(ada, 'week 1', { cane: 'cane' });
  await bo.request('appeal', { match, deck: 'ada/week 1', word: 'cane', typed: 'hound' });
  expect([await ownDecks(ada), await ownDecks(bo)]).toEqual([['pets', 'week 1'], ['ada/pets']]);
  expect(await refusal(bo.request('deck', { deck: 'ada/week 1' }))).toBe('unknown-deck');
  expect(await weakest(bo)).toEqual(['ada/pets']);
  const [appeal] = (await ada.request('appeals')).appeals;
  const [past] = (await ada.request('history')).matches;
  expect([appeal.deck, past.deck, (await bo.request('report', { match })).deck]).toEqual([
    'pets',
    'pets',
    'ada/pets',
  ]);

  expect((await bo.next('matchStarted')).deck).toBe('ada/week 1');
  const challenge = ada.request('challenge', { name: 'bo', deck: 'pets:reverse' });
  const { invitation, deck } = await bo.next('invitation');
  await bo.request('respond', { invitation, accept: true });
  await challenge;
  const started = await bo.next('matchStarted');
  for (const each of [ada, bo]) await each.request('resign', { match: started.match });
  expect([deck, started.deck, (await bo.next('matchEnded')).deck]).toEqual(Array(3).fill('ada/pets:reverse'));
});

test('only its owner renames a deck, and only to a name that is free', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  for (const name of ['one', 'two']) await giveDeck(ada, name);
  await bo.request('addDeck', await ada.request('shareDeck', { deck: 'one' }));
  const rename = (client, deck, name) => client.request('renameDeck', { deck, name });
  expect(await refusal(rename(ada, 'one', 'TWO'))).toBe('deck-exists');
  for (const name of ['it-en', 'a#1', ''])
    expect(await refusal(rename(ada, 'one', name))).toBe('invalid-request');
  expect(await refusal(rename(bo, 'ada/one', 'mine'))).toBe('invalid-request');
  expect((await rename(ada, 'one', 'One')).deck).toBe('One');
});

test("a new deck does not inherit a deleted one's schedule", async () => {
  const ada = await (await startWorld()).player('ada');
  for (let round = 0; round < 3; round++) {
    expect((await giveDeck(ada)).deck).toBe('animals');
    expect(await weakest(ada)).toEqual([]);
    await ada.request('review', { deck: 'animals', word: 'cane', text: 'cat' });
    expect(await weakest(ada)).toEqual(['animals']);
    await ada.request('deleteDeck', { deck: 'animals' });
  }
});

test('sharing again gives the same code, unless a new one is asked for', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await giveDeck(ada);
  const share = async (options = {}) =>
    (await ada.request('shareDeck', { deck: 'animals', ...options })).code;
  const code = await share();
  await bo.request('addDeck', { code });
  await share({ stop: true });
  expect(await ownDecks(bo)).toEqual([]);
  expect([await share(), await ownDecks(bo)]).toEqual([code, ['ada/animals']]);
  expect(await share({ renew: true })).not.toBe(code);
  expect([await refusal(bo.request('addDeck', { code })), await ownDecks(bo)]).toEqual(['unknown-deck', []]);
});
