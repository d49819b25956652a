import { expect, test } from 'vitest';
import { fetchDeck, importDeck } from 'wordquizzle';
import { refusal } from '../support/basics.js';
import { fakeService, myMemoryReply, wordList } from '../support/translator.js';
import { ANIMALS, answerFrom, giveDeck, PASSWORD, startDuel, startWorld } from '../support/world.js';

const ownDecks = async (client) => (await client.request('decks')).decks.filter(({ levels }) => !levels);
const verdictOf = async (client, deck, word, text) =>
  (await client.request('check', { deck, answers: [{ word, text }] })).verdicts[0].verdict;
const numbered = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`parola${n}`, `word${n}`]));

test('a guest checks answers against a built-in deck, in both directions', async () => {
  const guest = await (await startWorld()).guest();
  expect(await verdictOf(guest, 'it-en', 'CANE', 'a dog')).toBe('right');
  expect(await verdictOf(guest, 'it-en', 'la casa', 'hoise')).toBe('right');
  expect(await verdictOf(guest, 'it-en', 'casa', 'horse')).toBe('wrong');
  expect(await verdictOf(guest, 'it-en', 'casa', '')).toBe('wrong');
  expect(await verdictOf(guest, 'en-it', 'the dog', 'cane')).toBe('right');
  expect(await verdictOf(guest, 'it-en', 'xyzzy', 'dog')).toBe('unknown-word');
});

test('a match keeps to its level, and forgives a slip with the spelling', async () => {
  const { friends } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  const level = await fetchDeck(ada, 'de-en', 2);
  const match = await startDuel(ada, bo, { deck: 'de-en', level: 2, words: 50 });
  for (const each of [ada, bo]) await each.request('resign', { match });
  expect(level).toEqual(expect.arrayContaining((await ada.next('matchEnded')).missed));

  await giveDeck(ada, 'one', { farfalla: 'butterfly' });
  expect(await refusal(ada.request('challenge', { bot: true, deck: 'one', level: 1 }))).toBe(
    'invalid-request',
  );
  const next = await ada.request('challenge', { bot: true, deck: 'one' });
  expect(await ada.request('answer', { ...next, index: 0, text: 'buterfly' })).toMatchObject({
    verdict: 'right',
    spelling: 'butterfly',
  });
});

test('a deck is private; a match on it needs no access and moves no score', async () => {
  const { friends, guest } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  expect(await giveDeck(ada, 'Animals', { ...ANIMALS, zebra: 'zebra' })).toMatchObject({
    deck: 'Animals',
    entries: 4,
  });
  expect(await ownDecks(ada)).toEqual([{ deck: 'Animals', from: 'it', to: 'en', entries: 4 }]);
  expect(await fetchDeck(ada, 'ada/animals')).toHaveLength(4);
  expect(await ownDecks(bo)).toEqual([]);
  for (const deck of ['animals', 'ada/Animals']) {
    for (const other of [bo, await guest()]) {
      expect(await refusal(other.request('deck', { deck }))).toBe('unknown-deck');
      expect(await refusal(other.request('check', { deck, answers: [] }))).toBe('unknown-deck');
    }
    for (const name of ['deleteDeck', 'shareDeck', 'practice', 'review', 'challenge'])
      expect(await refusal(bo.request(name, { deck, word: 'cane', text: '', bot: true })), name).toBe(
        'unknown-deck',
      );
  }

  await startDuel(ada, bo, { deck: 'animals' });
  expect(await ada.next('matchStarted')).toMatchObject({ deck: 'Animals', words: 3, rated: false });
  expect(await bo.next('matchStarted')).toMatchObject({ deck: 'ada/Animals' });
  await Promise.all([answerFrom(ada, ANIMALS), answerFrom(bo, {})]);
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'won', score: 0 });
});

test('a code lets a class add a deck, until it is withdrawn or the deck is deleted', async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await giveDeck(ada);
  const { code } = await ada.request('shareDeck', { deck: 'animals' });
  expect(await ada.request('shareDeck', { deck: 'animals' })).toEqual({ deck: 'animals', code });
  expect(await refusal(bo.request('addDeck', { code: 'AAAA-AAAA' }))).toBe('unknown-deck');
  for (const typed of [code, ` ${code.toLowerCase().replace('-', '')}`])
    await bo.request('addDeck', { code: typed });
  expect(await ownDecks(bo)).toEqual([{ deck: 'ada/animals', from: 'it', to: 'en', entries: 3 }]);
  expect(await refusal(bo.request('shareDeck', { deck: 'ada/animals' }))).toBe('invalid-request');

  await giveDeck(ada, 'animals', { topo: 'mouse' }, { replace: true });
  expect((await bo.request('practice', { deck: 'ada/animals' })).exercises).toMatchObject([{ word: 'topo' }]);
  await bo.request('deleteDeck', { deck: 'ada/animals' });
  expect([await ownDecks(bo), await ownDecks(ada)]).toMatchObject([[], [{ code }]]);

  for (const [request, stop] of [['shareDeck', true], ['deleteDeck']]) {
    await bo.request('addDeck', await ada.request('shareDeck', { deck: 'animals' }));
    await ada.request(request, { deck: 'animals', stop });
    await giveDeck(ada, 'animals', ANIMALS, { replace: true });
    expect(await refusal(bo.request('deck', { deck: 'ada/animals' }))).toBe('unknown-deck');
  }
  expect(await refusal(bo.request('addDeck', { code }))).toBe('unknown-deck');
});

test('a bad import is refused with its cause, and changes nothing', async () => {
  const { player, guest } = await startWorld();
  const ada = await player('ada');
  await giveDeck(ada);
  const send = (fields) =>
    ada.request('importDeck', {
      deck: 'animals',
      replace: true,
      from: 'it',
      to: 'en',
      entries: [],
      ...fields,
    });
  expect(await refusal(giveDeck(await guest()))).toBe('not-logged-in');
  expect(await refusal(giveDeck(ada, 'ANIMALS'))).toBe('deck-exists');
  await expect(giveDeck(ada, 'IT-EN')).rejects.toThrow(/a deck of the server/);
  await expect(giveDeck(ada, '../x')).rejects.toThrow(/cannot name a deck/);
  await expect(send({})).rejects.toThrow(/at least one entry/);
  await expect(send({ from: 'Italian' })).rejects.toThrow(/"from" must be a language code/);
  await expect(send({ entries: [{ word: 'a' }] })).rejects.toThrow(/entries.0.answers/);
  await expect(send({ entries: [{ word: 'a', answers: [] }] })).rejects.toThrow(/no translation/);
  await expect(send({ entries: [{ word: 'a\u001b', answers: ['b'] }] })).rejects.toThrow(
    /Entry 1: .*control/,
  );
  await expect(send({ offset: 5, entries: [{ word: 'a', answers: ['b'] }] })).rejects.toThrow(/Start again/);
  expect(await refusal(giveDeck(ada, 'animals', numbered(50_001), { replace: true }))).toBe('too-large');
  expect(await refusal(ada.request('deleteDeck', { deck: 'it-en' }))).toBe('invalid-request');
  expect(await fetchDeck(ada, 'animals')).toHaveLength(3);
});

test('the largest decks fit until the quota, and survive a restart', async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  const words = numbered(50_000);
  for (const name of 'abcd') await giveDeck(ada, name, words);
  expect(await refusal(giveDeck(ada))).toBe('quota-exceeded');
  await ada.request('deleteDeck', { deck: 'a' });
  await giveDeck(ada);
  await world.server.close();

  const again = await (await startWorld({ data: world.data })).guest();
  await again.request('login', { name: 'ada', password: PASSWORD });
  expect((await ownDecks(again)).map(({ deck }) => deck)).toEqual(['b', 'c', 'd', 'animals']);
  expect((await fetchDeck(again, 'd')).map(({ word }) => word)).toEqual(Object.keys(words));
});

test('bare words are translated on import; a failure stores nothing, and nothing is asked twice', async () => {
  let isDown = true;
  const { url, requests } = await fakeService((word) =>
    word === 'gatto' && isDown ? [500, ''] : myMemoryReply(ANIMALS[word] ?? word),
  );
  const ada = await (await startWorld({ translatorUrl: url })).player('ada');
  const bare = { cane: '', gatto: '', pizza: '', topo: 'mouse' };
  expect(await refusal(giveDeck(ada, 'animals', bare))).toBe('translation-failed');
  expect(await ownDecks(ada)).toEqual([]);
  isDown = false;
  expect(await giveDeck(ada, 'animals', bare)).toEqual({ deck: 'animals', entries: 3, untranslated: [2] });
  expect(await refusal(giveDeck(ada, 'animals', { farfalla: '' }))).toBe('deck-exists');
  expect(requests.map(({ q }) => q).sort()).toEqual(['cane', 'gatto', 'gatto', 'pizza']);
});

test("an appeal reaches the deck's owner, who adds the answer and can take it back", async () => {
  const [ada, bo] = await (await startWorld()).friends('ada', 'bo');
  await giveDeck(ada);
  await startDuel(ada, bo, { deck: 'animals' });
  await Promise.all([
    answerFrom(ada, { cane: 'Hound', gatto: 'cat' }),
    answerFrom(bo, { cane: 'hound', gatto: 'puss, kitty', farfalla: 'moth' }),
  ]);
  expect((await bo.next('matchEnded')).missed).toContainEqual({
    word: 'cane',
    answers: ['dog'],
    typed: 'hound',
  });

  expect(await bo.request('appeal', { word: 'il cane' })).toEqual({
    deck: 'ada/animals',
    word: 'cane',
    answer: 'hound',
  });
  await ada.request('appeal', { word: 'cane' });
  await bo.request('appeal', { word: 'farfalla' });
  await expect(bo.request('appeal', { word: 'gatto' })).rejects.toThrow(/several answers/);
  expect(await refusal(ada.request('appeal', { word: 'gatto' }))).toBe('unknown-word');
  expect(await bo.request('appeals')).toEqual({ appeals: [] });
  expect(await refusal(bo.request('settleAppeals', { ids: [1], accept: true }))).toBe('invalid-request');
  expect((await ada.request('appeals')).appeals).toEqual([
    { id: 1, deck: 'animals', word: 'cane', answer: 'hound', players: ['bo', 'ada'] },
    { id: 2, deck: 'animals', word: 'farfalla', answer: 'moth', players: ['bo'] },
  ]);

  await ada.request('settleAppeals', { ids: [1], accept: true });
  await ada.request('settleAppeals', { ids: [2], accept: false });
  await giveDeck(ada, 'animals', ANIMALS, { replace: true });
  expect(await ada.request('appeals')).toEqual({ appeals: [] });
  expect([
    await verdictOf(ada, 'animals', 'cane', 'hound'),
    await verdictOf(ada, 'animals', 'farfalla', 'moth'),
  ]).toEqual(['right', 'wrong']);
  await ada.request('settleAppeals', { ids: [1], accept: false });
  expect(await verdictOf(ada, 'animals', 'cane', 'hound')).toBe('wrong');
});

test("only the admin's key opens the appeals on the server's decks", async () => {
  const ada = await (await startWorld({ dictionary: wordList('cane\tdog') })).player('ada');
  await ada.request('review', { deck: 'words', word: 'cane', text: 'hound' });
  await ada.request('appeal', { word: 'cane' });
  expect(await refusal(ada.request('admin', { key: '' }))).toBe('wrong-password');
  expect(await ada.request('appeals')).toEqual({ appeals: [] });
});

test("an import keeps a card's details, and its notation is judged in both directions", async () => {
  const [ada] = await (await startWorld()).friends('ada', 'bo');
  const details = {
    example: 'Sie singt.',
    exampleTranslation: 'She sings.',
    note: 'strong',
    tags: ['verbs'],
  };
  const word = 'singen, sang, hat gesungen';
  await importDeck(ada, { deck: 'book', from: 'de', to: 'en' }, [
    { word, answers: ['to sing'], ...details },
    { word: 'Zimmer, das', answers: ['room, chamber'] },
  ]);
  const forms = ['sang', 'hat gesungen'];
  expect((await fetchDeck(ada, 'book'))[0]).toEqual({ word, answers: ['to sing'], forms, ...details });
  expect(await verdictOf(ada, 'book', 'singen', 'sing')).toBe('right');
  expect(await verdictOf(ada, 'book:reverse', 'chamber', 'das Zimmer')).toBe('right');
  expect(await verdictOf(ada, 'book:reverse', 'room', 'das')).toBe('wrong');
  const answers = ['singen', word].map((text) => ({ word: 'to sing', text }));
  const { verdicts } = await ada.request('check', { deck: 'book:reverse', strict: true, answers });
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['wrong', 'right']);
});
