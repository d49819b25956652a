import { expect, test } from 'vitest';
import { REQUEST_TIMEOUT_MS } from '../../src/translate/http.js';
import { refusal } from '../support/basics.js';
import { fakeService, myMemoryReply, wordList } from '../support/translator.js';
import { accept, startDuel, startWorld } from '../support/world.js';

const numbered = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const translated = (word) => myMemoryReply(`${word} in English`);

async function worldWith(answer, { words, ...options } = {}) {
  const { url, requests } = await fakeService(answer);
  const world = await startWorld({
    translatorUrl: url,
    dictionary: words && wordList(words.join('\n')),
    ...options,
  });
  const [ada, bo] = await world.friends('ada', 'bo');
  return { ...world, ada, bo, requests };
}

/** Plays a match out, and returns its cards. */
async function cardsOfMatch({ ada, bo }, terms) {
  const match = await startDuel(ada, bo, terms);
  for (const each of [ada, bo]) await each.request('resign', { match });
  return (await ada.next('matchEnded')).missed;
}

test('the built-in deck needs no service', async () => {
  const world = await worldWith(translated);
  expect(await cardsOfMatch(world)).toHaveLength(7);
  expect(world.requests).toEqual([]);
});

test('a bare list is the default deck, fetched in parallel while the invitation is pending', async () => {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const { ada, bo, requests } = await worldWith((word) => released.then(() => translated(word)), {
    words: numbered('w', 30),
  });
  expect((await ada.request('decks')).decks[0]).toEqual({ deck: 'words', from: 'it', to: 'en', entries: 30 });
  const challenge = ada.request('challenge', { name: 'bo' });
  await expect.poll(() => requests.length).toBe(7);
  await accept(bo);
  release();
  const { match } = await challenge;
  const { word } = await bo.next('question');
  expect(await bo.request('answer', { match, index: 0, text: `${word} in english` })).toMatchObject({
    verdict: 'right',
  });
});

test('words that cannot be translated are replaced, and none is asked about twice', async () => {
  const answer = (word) => (word.startsWith('good') ? translated(word) : myMemoryReply(word));
  const world = await worldWith(answer, { words: [...numbered('echo', 40), ...numbered('good', 7)] });
  for (const _ of [1, 2]) {
    expect((await cardsOfMatch(world)).map(({ word }) => word).sort()).toEqual(numbered('good', 7));
  }
  expect(new Set(world.requests.map(({ q }) => q)).size).toBe(world.requests.length);
});

test('with the service down, listed words fill the match after a bounded number of tries', async () => {
  const world = await worldWith(() => [500, ''], {
    words: [...numbered('bare', 2000), ...numbered('listed', 7).map((word) => `${word}\tx`)],
  });
  expect((await cardsOfMatch(world)).map(({ word }) => word).sort()).toEqual(numbered('listed', 7));
  expect(world.requests.length).toBeLessThan(30);
});

test('under --translate always, the answers of the service and of the deck both count', async () => {
  const world = await worldWith(translated, { words: ['cane\tdog'], translate: 'always' });
  expect(await cardsOfMatch(world)).toEqual([{ word: 'cane', answers: ['cane in English', 'dog'] }]);
  expect(await refusal(world.ada.request('challenge', { name: 'bo', words: 2 }))).toBe('invalid-request');
});

const quota = [
  200,
  { responseData: { translatedText: 'MYMEMORY WARNING: YOU USED ALL' }, responseStatus: 429 },
];
test.each([
  ['a spent quota', () => quota, { translate: 'always' }, /too many requests/],
  ['only echoes', (word) => myMemoryReply(word), { words: numbered('w', 20) }, /too few of its words/],
  ['translation turned off', translated, { words: numbered('w', 20), translate: 'never' }, /turned off/],
])('with %s both get translation-failed, and no score moves', async (_, answer, options, cause) => {
  const { ada, bo } = await worldWith(answer, options);
  const failure = { code: 'translation-failed', message: expect.stringMatching(cause) };
  for (const _ of [1, 2]) {
    await expect(startDuel(ada, bo)).rejects.toMatchObject(failure);
    expect(await bo.next('matchCalledOff')).toMatchObject(failure);
  }
  expect((await bo.request('ranking')).ranking.map(({ score }) => score)).toEqual([0, 0]);
});

test('a service that never answers holds the players for two timeouts at most', async () => {
  const { ada, bo, requests, clock } = await worldWith(() => new Promise(() => {}), {
    words: numbered('w', 100),
  });
  const outcome = refusal(ada.request('challenge', { name: 'bo', words: 2 }));
  await accept(bo);
  for (const asked of [2, 4]) {
    await expect.poll(() => requests.length).toBe(asked);
    clock.advance(REQUEST_TIMEOUT_MS);
  }
  expect(await outcome).toBe('translation-failed');
});

test('a challenger who leaves while the words are fetched calls the match off', async () => {
  const { ada, bo } = await worldWith(() => new Promise(() => {}), { words: numbered('w', 10) });
  refusal(ada.request('challenge', { name: 'bo' }));
  await accept(bo);
  ada.close();
  expect(await bo.next('matchCalledOff')).toMatchObject({ code: 'offline' });
  expect(await refusal(bo.request('challenge', { bot: true, deck: 'it-en' }))).toBe('not refused');
});

test('a pair that the service lacks is named, is not asked for again, and leaves other pairs working', async () => {
  const answer = () =>
    requests.at(-1).langpair === 'es|en'
      ? myMemoryReply('Dog')
      : [400, { explanation: 'That pair is not installed' }];
  const { ada, bo, requests } = await worldWith(answer, { translator: 'apertium', words: numbered('w', 50) });
  const named = 'the translation service does not translate from it to en.';
  await expect(startDuel(ada, bo)).rejects.toThrow(named);
  await expect(ada.request('translate', { from: 'it', to: 'en', words: numbered('x', 20) })).rejects.toThrow(
    named,
  );
  expect(requests.length).toBeLessThanOrEqual(4);
  expect((await ada.request('translate', { from: 'es', to: 'en', words: ['perro'] })).entries).toEqual([
    { word: 'perro', answers: ['Dog'] },
  ]);
});
