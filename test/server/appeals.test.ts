import { expect, test } from 'vitest';
import { fetchDeck, importDeck } from 'wordquizzle';
import { refusal } from '../support/basics.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

async function sharedAnimals() {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await giveDeck(ada);
  const { deck } = await bo.request('addDeck', await ada.request('shareDeck', { deck: 'animals' }));
  return { world, ada, bo, deck };
}
const answer = (client, deck, word, text) => client.request('review', { deck, word, text });
const statuses = async (client) =>
  (await client.request('myAppeals')).appeals.map(({ answer, status }) => `${answer} ${status}`);
const weakest = async (client) => (await client.request('stats')).weakest.map(({ word }) => word).sort();

test('an appeal files the answer and the deck that it names, and nothing that was not typed', async () => {
  const { bo, deck } = await sharedAnimals();
  await answer(bo, deck, 'cane', 'pooch');
  await answer(bo, deck, 'cane', 'table');
  await giveDeck(bo, 'own');
  await answer(bo, 'own', 'cane', 'pooch');
  expect(await bo.request('appeal', { deck, word: 'cane', typed: ' pooch ' })).toEqual({
    deck,
    word: 'cane',
    answer: 'pooch',
  });
  expect(await refusal(bo.request('appeal', { deck, word: 'cane', typed: 'mutt' }))).toBe('unknown-word');
});

test("an appeal is read in its deck's language", async () => {
  const { bo, deck } = await sharedAnimals();
  await answer(bo, deck, 'cane', 'e Dog');
  expect(await bo.request('appeal', { deck, word: 'cane', typed: 'e Dog' })).toMatchObject({
    answer: 'e Dog',
  });
});

test('the owner hears who is waiting, the player the outcome, and an accepted answer counts as right', async () => {
  const { ada, bo, deck } = await sharedAnimals();
  await answer(ada, 'animals', 'cane', 'hound');
  for (const [word, typed] of [
    ['cane', 'hound'],
    ['gatto', 'tiger'],
    ['farfalla', 'moth'],
  ]) {
    await answer(bo, deck, word, typed);
    await bo.request('appeal', { deck, word, typed });
  }
  await ada.next('appealsChanged');
  expect(await ada.request('waitingAppeals')).toEqual({ count: 3, players: ['bo'] });
  await ada.request('settleAppeals', { ids: [1], accept: true });
  await ada.request('settleAppeals', { ids: [2], accept: false });
  await bo.next('appealsChanged');
  expect(await weakest(bo)).toEqual(['farfalla', 'gatto']);
  expect(await statuses(bo)).toEqual(['moth waiting', 'tiger rejected', 'hound accepted']);

  expect(await ada.request('appeal', { word: 'cane' })).toMatchObject({ accepted: true });
  expect(await weakest(ada)).toEqual([]);
  await bo.request('deleteAccount', { password: PASSWORD });
  expect(await ada.request('waitingAppeals')).toEqual({ count: 0, players: [] });
});

test('Reject takes an answer back after the deck was read and saved with it', async () => {
  const { ada, bo, deck } = await sharedAnimals();
  await answer(bo, deck, 'cane', 'hound');
  await bo.request('appeal', { word: 'cane' });
  await ada.request('settleAppeals', { ids: [1], accept: true });
  const cards = await fetchDeck(ada, 'animals');
  await importDeck(ada, { deck: 'animals', from: 'it', to: 'en', replace: true }, cards);
  expect((await fetchDeck(ada, 'animals'))[0].answers).toEqual(['dog', 'hound']);
  await ada.request('settleAppeals', { ids: [1], accept: false });
  expect((await fetchDeck(ada, 'animals'))[0].answers).toEqual(['dog']);
});

test("an appeal on a deck's other direction reaches its owner, and goes with the deck", async () => {
  const { ada, bo, deck } = await sharedAnimals();
  await answer(bo, `${deck}:reverse`, 'cat', 'micio');
  await bo.request('appeal', { deck: `${deck}:reverse`, word: 'cat', typed: 'micio' });
  expect((await ada.request('appeals')).appeals).toMatchObject([
    { deck: 'animals:reverse', answer: 'micio' },
  ]);
  await ada.request('deleteDeck', { deck: 'animals' });
  expect([(await ada.request('appeals')).appeals, await statuses(bo)]).toEqual([[], []]);
});

test('a user and a guest appeal while a quiz runs, once the word has closed', async () => {
  const { world, ada, bo } = await sharedAnimals();
  await giveDeck(ada, 'one', { cane: 'dog' });
  const { code } = await ada.request('openRoom', { deck: 'one', words: 1 });
  const guest = await world.guest();
  await guest.request('guest');
  await guest.request('joinRoom', { code, nickname: 'Cy' });
  await bo.request('joinRoom', { code });
  await ada.request('runRoom', { command: 'next' });
  const wanted = { room: code, word: 'cane', typed: 'hound' };
  await guest.request('answerInRoom', { index: 0, text: 'hound' });
  expect(await refusal(guest.request('appeal', wanted))).toBe('unknown-word');
  await bo.request('answerInRoom', { index: 0, text: 'hound' });
  for (const player of [guest, bo]) {
    while ((await player.next('room')).phase !== 'answer');
    await player.request('appeal', wanted);
  }
  expect((await ada.request('appeals')).appeals).toEqual([
    { id: 1, deck: 'one', word: 'cane', answer: 'hound', players: ['bo'], guests: ['Cy'] },
  ]);
  await ada.request('settleAppeals', { ids: [1], accept: true });
  await ada.request('runRoom', { command: 'end' });
  while ((await bo.next('room')).phase !== 'ended');
  expect(await statuses(bo)).toEqual(['hound accepted']);
});

test('undoing an answer withdraws the appeal that was made for it, and no other', async () => {
  const { ada, bo, deck } = await sharedAnimals();
  const claim = async (client, deck, word, typed) => {
    await answer(client, deck, word, typed);
    await client.request('claimReview', { deck, word, typed });
    await client.request('appeal', { deck, word, typed });
  };
  const open = async () =>
    (await ada.request('appeals')).appeals.map(({ answer, players }) => `${answer} ${players}`);
  await claim(ada, 'animals', 'cane', 'hound');
  await claim(bo, deck, 'cane', 'hound');
  await claim(bo, deck, 'gatto', 'puss');
  for (const word of ['cane', 'gatto']) await bo.request('undoReview', { deck, word });
  await bo.next('appealsChanged');
  expect([await open(), await statuses(bo)]).toEqual([['hound ada'], []]);

  await claim(ada, 'animals', 'cane', 'hound');
  await ada.request('undoReview', { deck: 'animals', word: 'cane' });
  expect([await open(), await statuses(ada)]).toEqual([['hound ada'], ['hound waiting']]);
});

test('appeals follow a deck through a new name, a respelt word and a restart', async () => {
  const { world, ada, bo, deck } = await sharedAnimals();
  for (const [word, typed] of [
    ['cane', 'hound'],
    ['gatto', 'puss'],
    ['farfalla', 'moth'],
  ]) {
    await answer(bo, deck, word, typed);
    await bo.request('appeal', { deck, word, typed });
  }
  await ada.request('settleAppeals', { ids: [1, 2], accept: true });
  await ada.request('renameDeck', { deck: 'animals', name: 'pets' });
  const save = (cards) => importDeck(ada, { deck: 'pets', from: 'it', to: 'en', replace: true }, cards);
  const [cane, gatto, farfalla] = await fetchDeck(ada, 'pets');
  const micio = { word: 'micio', answers: ['kitty', 'puss'] };
  await save([micio, cane, gatto, farfalla]);
  await save([micio, { ...cane, word: 'il cane' }, farfalla]);
  await world.server.close();

  const again = await startWorld({ data: world.data });
  const [owner, player] = await Promise.all([again.guest(), again.guest()]);
  await owner.request('login', { name: 'ada', password: PASSWORD });
  await player.request('login', { name: 'bo', password: PASSWORD });
  const shown = async () =>
    (await fetchDeck(player, 'ada/pets')).map(({ word, answers }) => `${word}: ${answers}`);
  expect(await shown()).toEqual(['micio: kitty,puss', 'il cane: dog,hound', 'farfalla: butterfly']);
  expect(await statuses(player)).toEqual(['moth waiting', 'puss accepted', 'hound accepted']);
  expect((await owner.request('appeals', { accepted: true })).appeals).toEqual([
    { id: 1, deck: 'pets', word: 'il cane', answer: 'hound', players: ['bo'] },
    { id: 2, deck: 'pets', word: 'gatto', answer: 'puss', players: ['bo'] },
  ]);
  await owner.request('settleAppeals', { ids: [1, 2], accept: false });
  await owner.request('settleAppeals', { ids: [3], accept: true });
  expect(await shown()).toEqual(['micio: kitty,puss', 'il cane: dog', 'farfalla: butterfly,moth']);
  expect(await statuses(player)).toEqual(['moth accepted', 'puss rejected', 'hound rejected']);
});
