import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { REQUEST_TIMEOUT_MS } from '../../src/translate/http.js';
import { openTranslator, QUOTA_PAUSE_MS } from '../../src/translate/translator.js';
import { manualClock, tempFolder } from '../support/basics.js';
import { fakeService, myMemoryReply } from '../support/translator.js';

const languages = { from: 'it', to: 'en' };

async function open(answer, settings = {}, folder = tempFolder()) {
  const { url, requests } = await fakeService(answer);
  const clock = manualClock();
  const logs = [];
  const translator = await openTranslator(
    { translatorUrl: `${url}/base/`, ...settings },
    folder,
    clock,
    (line) => logs.push(line),
  );
  onTestFinished(() => translator.close());
  return { translator, requests, clock, logs, translate: (word) => translator.translate(word, languages) };
}

describe('MyMemory', () => {
  const entry = (translation, more) => ({ segment: 'cane', translation, match: 1, quality: '74', ...more });
  const machine = (translation) => entry(translation, { match: 0.85, 'created-by': 'MT!' });

  test('is asked as its API describes', async () => {
    const { translate, requests } = await open(() => myMemoryReply('x'), {
      translatorEmail: 'a@school.example',
    });
    await translate('più & meno');
    expect(requests).toEqual([
      { method: 'GET', path: '/base/get', q: 'più & meno', langpair: 'it|en', de: 'a@school.example' },
    ]);
  });

  test.each([
    ['a bare reply', myMemoryReply('Dog', ''), ['Dog']],
    [
      'several entries',
      myMemoryReply('dog', [entry('dog'), entry('Dog.', { segment: 'Cane.' }), entry('hound')]),
      ['dog', 'hound'],
    ],
    ['an echo on top', myMemoryReply('cane', [entry('cane'), entry('dog')]), ['dog']],
    [
      'echoes against the machine',
      myMemoryReply('cane', [entry('cane'), entry('CANE'), machine('dog')]),
      ['dog'],
    ],
    ['an echo alone', myMemoryReply('Cane'), []],
    ['an echo from the machine', myMemoryReply('pie', [entry('pie'), machine('cane')]), []],
    ['mostly echoes', myMemoryReply('pie', [entry('pie'), entry('cane'), entry('Cane')]), []],
    [
      'another segment on top',
      myMemoryReply('hot dog', [entry('hot dog', { segment: 'cane caldo' }), entry('dog')]),
      ['dog'],
    ],
    ['a poor match', myMemoryReply('dog', [entry('dog'), entry('cat', { match: 0.4 })]), ['dog']],
    [
      'entities, blanks and escapes',
      myMemoryReply('', [entry(''), entry('man&#39;s friend'), entry('\u001b[2J')]),
      ["man's friend"],
    ],
    ['senses in one string', myMemoryReply('dog, hound'), ['dog', 'hound']],
  ])('with %s', async (_, reply, answers) => {
    expect(await (await open(() => reply)).translate('cane')).toEqual(answers);
  });

  test.each([
    [
      'an error inside HTTP 200',
      [
        200,
        { responseData: { translatedText: 'INVALID TARGET LANGUAGE' }, responseStatus: '403', matches: '' },
      ],
    ],
    ['a page instead of JSON', [200, '<html>']],
    ['null', [200, 'null']],
    ['HTTP 500', [500, '']],
  ])('%s is a failure, and is not cached', async (_, reply) => {
    const { translate, translator, logs } = await open(() => reply);
    await expect(translate('cane')).rejects.toThrow();
    expect(translator.known('cane', languages)).toBeUndefined();
    expect(logs).toEqual([expect.stringContaining('The translator (mymemory) failed')]);
  });

  const warning = { translatedText: 'MYMEMORY WARNING: YOU USED ALL AVAILABLE FREE TRANSLATIONS FOR TODAY' };
  test.each([
    [200, { responseData: warning, responseStatus: 429, quotaFinished: null }],
    [200, { responseData: warning, responseStatus: 200 }],
    [429, 'Too Many Requests'],
  ])('a spent quota (%#) stops the asking for a while', async (...spent) => {
    const { translate, requests, clock } = await open(() =>
      requests.length === 1 ? spent : myMemoryReply('cat'),
    );
    await expect(translate('cane')).rejects.toThrow();
    await expect(translate('gatto')).rejects.toThrow(/allowance/);
    expect(requests).toHaveLength(1);
    clock.advance(QUOTA_PAUSE_MS);
    expect(await translate('gatto')).toEqual(['cat']);
  });
});

test('LibreTranslate gives its alternatives, and its errors are failures', async () => {
  const replies = {
    cane: [200, { translatedText: 'dog', alternatives: ['hound', 'cane', 'Dog'] }],
    pizza: [200, { translatedText: 'Pizza', alternatives: ['pie'] }],
    gatto: [403, { error: 'Invalid API key' }],
  };
  const { translate, requests } = await open((word) => replies[word], {
    translator: 'libretranslate',
    translatorKey: 'k',
  });
  expect(await translate('cane')).toEqual(['dog', 'hound']);
  expect(requests[0]).toMatchObject({
    method: 'POST',
    path: '/base/translate',
    source: 'it',
    target: 'en',
    api_key: 'k',
  });
  expect(await translate('pizza')).toEqual([]);
  await expect(translate('gatto')).rejects.toThrow('Invalid API key');
});

test("Apertium's marked words are unknown, and its errors are failures", async () => {
  const replies = {
    perro: myMemoryReply('Dog'),
    xyz: myMemoryReply('*xyz'),
    gato: [400, { explanation: 'That pair is not installed' }],
  };
  const { translate, requests } = await open((word) => replies[word], { translator: 'apertium' });
  expect(await translate('perro')).toEqual(['Dog']);
  expect(requests[0]).toEqual({ method: 'GET', path: '/base/translate', q: 'perro', langpair: 'it|en' });
  expect(await translate('xyz')).toEqual([]);
  await expect(translate('gato')).rejects.toThrow('not installed');
});

test('a silent service times out', async () => {
  const { translate, requests, clock } = await open(() => new Promise(() => {}));
  const translation = translate('cane');
  await expect.poll(() => requests.length).toBe(1);
  clock.advance(REQUEST_TIMEOUT_MS);
  await expect(translation).rejects.toThrow(/no reply within/);
});

test('a word is asked once, and remembered across restarts and past a torn line', async () => {
  const folder = tempFolder();
  appendFileSync(join(folder, 'translations.jsonl'), '\n{"key":"torn');
  const first = await open(() => myMemoryReply('dog'), {}, folder);
  await Promise.all([first.translate('cane'), first.translate('cane')]);
  await first.translator.close();
  expect(first.requests).toHaveLength(1);
  const { translator } = await open(() => [500, ''], {}, folder);
  expect(translator.known('cane', languages)).toEqual(['dog']);
  expect(translator.known('cane', { from: 'it', to: 'de' })).toBeUndefined();
});
