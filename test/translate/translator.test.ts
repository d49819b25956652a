import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { REQUEST_TIMEOUT_MS } from '../../src/translate/http.js';
import { queriesFor } from '../../src/translate/queries.js';
import { openTranslator, REFUSAL_PAUSE_MS } from '../../src/translate/translator.js';
import { manualClock, tempFolder } from '../support/basics.js';
import { fakeService, myMemoryReply } from '../support/translator.js';

const LONGEST_WAIT_MS = 30_000;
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
  const translate = (word, pair = languages, owner = 'ada') =>
    translator.translate(word, pair, { owner, longestWaitMs: LONGEST_WAIT_MS, isWanted: () => true });
  return { translator, requests, clock, logs, translate };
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
    ['null, for an unknown word', myMemoryReply(null), []],
    ['null beside an entry', myMemoryReply(null, [entry(null), entry('dog')]), ['dog']],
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
    clock.advance(REFUSAL_PAUSE_MS);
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

test.each([
  ['amigo/a', 'es', [['amigo'], ['amiga']]],
  ['heureux, -euse', 'fr', [['heureux'], ['heureuse']]],
  ['the sofa, couch', 'en', [['the sofa', 'sofa'], ['couch']]],
  ['bank (river)', 'en', [['bank']]],
  ['chat m', 'fr', [['chat']]],
  ['der Hund -e', 'de', [['der Hund', 'Hund']]],
  ['l’acqua', 'it', [['l’acqua', 'acqua']]],
  ['(to) help sb.', 'en-GB', [['to help', 'help']]],
  ['etw. kaufen', 'de', [['kaufen']]],
  ['I want something', 'en', [['I want something']]],
  ['estoy bien, gracias', 'es', [['estoy bien, gracias']]],
])('%s is sent as plain words', (entry, from, queries) => {
  expect(queriesFor(entry, from)).toEqual(queries);
});

test('textbook forms get fair answers, whatever an older cache holds for them', async () => {
  const folder = tempFolder();
  const old = { 'apertium es en amigo/a': ['Fellow', 'to'], 'apertium en es to eat': ['Para comer'] };
  for (const [key, answers] of Object.entries(old))
    appendFileSync(join(folder, 'translations.jsonl'), `\n${JSON.stringify({ key, answers })}`);
  const words = { amigo: 'Fellow', amiga: 'Friend', 'to book': 'Para reservar', book: 'Libro', cat: 'Gato' };
  const { translate } = await open(
    (q) => myMemoryReply(words[q] ?? `*${q}`),
    { translator: 'apertium' },
    folder,
  );
  expect(await translate('amigo/a', { from: 'es', to: 'en' })).toEqual(['Fellow', 'Friend']);
  const english = ['to eat', 'to book', 'the cat (pet)'].map((word) =>
    translate(word, { from: 'en', to: 'es' }),
  );
  expect(await Promise.all(english)).toEqual([['comer'], ['reservar'], ['Gato']]);
});

const inside200 = (translatedText) => [200, { responseData: { translatedText }, responseStatus: '403' }];
const NO_SUCH_PAIR = {
  mymemory: inside200("'XX' IS AN INVALID TARGET LANGUAGE . EXAMPLE: LANGPAIR=EN|IT"),
  libretranslate: [400, { error: 'xx is not supported' }],
  apertium: [400, { explanation: 'That pair is not installed' }],
};

test.each([
  ['mymemory', 'pt_br', 'zh-Hant', ['pt-BR|zh-TW']],
  ['mymemory', 'es-419', 'en-XX', ['es|en-XX', 'es|en']],
  ['libretranslate', 'en-GB', 'pt-BR', ['en|pt-BR', 'en|pt']],
  ['libretranslate', 'zh-CN', 'zh-TW', ['zh-Hans|zh-Hant']],
  ['apertium', 'es', 'pt-BR', ['es|pt_BR']],
  ['apertium', 'en-GB', 'es', ['en_GB|es', 'en|es']],
])('%s is asked for %s to %s as %j, and then only as the last', async (translator, from, to, pairs) => {
  const asked = () => requests.map(({ langpair, source, target }) => langpair ?? `${source}|${target}`);
  const known = translator === 'libretranslate' ? [200, { translatedText: 'x' }] : myMemoryReply('x');
  const { translate, requests, logs } = await open(
    () => (asked().at(-1) === pairs.at(-1) ? known : NO_SUCH_PAIR[translator]),
    { translator },
  );
  for (const word of ['one', 'two']) expect(await translate(word, { from, to })).toEqual(['x']);
  expect(asked()).toEqual([...pairs, pairs.at(-1)]);
  expect(logs).toEqual([]);
});

test.each([
  ...Object.entries(NO_SUCH_PAIR).map(([name, reply]) => [name, reply, 'pair-refused']),
  ['mymemory', inside200('INVALID EMAIL PROVIDED'), 'key-refused'],
  ['mymemory', inside200('QUERY LENGTH LIMIT EXCEEDED'), undefined],
  ['libretranslate', [403, { error: 'Invalid API key' }], 'key-refused'],
  ['libretranslate', [400, { error: 'Please contact the server operator to get an API key' }], 'key-refused'],
  ['libretranslate', [403, { error: 'Too many request limits violations' }], 'quota-spent'],
])('from %s, %j means %s', async (translator, reply, reason) => {
  const error = await (await open(() => reply, { translator })).translate('cane').catch((each) => each);
  expect(error).toBeInstanceOf(Error);
  expect(error.reason).toBe(reason && `translation-${reason}`);
});

describe('a service that takes four words at a time', () => {
  /** It answers only when told to, the oldest request first. */
  async function openSlow() {
    const waiting = [];
    const answer = () => new Promise((resolve) => waiting.push(resolve));
    const opened = await open(answer, { translator: 'libretranslate' });
    const answerOne = async (left) => {
      await expect.poll(() => waiting.length, { interval: 1 }).toBe(Math.min(4, left));
      waiting.shift()([200, { translatedText: 'x' }]);
    };
    const imported = Array.from({ length: 20 }, (_, n) => opened.translate(`word${n}`));
    return { ...opened, answerOne, imported };
  }

  test("is sent no more, and another user's word does not wait for an import", async () => {
    const { translate, requests, clock, answerOne, imported } = await openSlow();
    const other = translate('word19', languages, 'bo');
    for (let left = 20; left > 0; left--) {
      await answerOne(left);
      clock.advance(REQUEST_TIMEOUT_MS / 8);
    }
    expect((await Promise.all([...imported, other])).flat()).toHaveLength(21);
    expect(requests.findIndex(({ q }) => q === 'word19')).toBe(5);
  });

  test('does not keep a word waiting for ever', async () => {
    const { clock, answerOne, imported } = await openSlow();
    const outcomes = Promise.allSettled(imported);
    clock.jump(LONGEST_WAIT_MS + 1);
    await answerOne(20);
    await expect(imported[19]).rejects.toMatchObject({ reason: 'translation-busy' });
    clock.advance(0);
    expect(await outcomes).toHaveLength(20);
  });
});

test('the proxy of the environment is used, except for loopback and NO_PROXY', async () => {
  const seen = [];
  const proxy = createServer((request, response) => {
    seen.push(request.url.split('?')[0]);
    response.end(JSON.stringify(myMemoryReply('proxied')[1]));
  }).on('connect', (request, socket) => {
    seen.push(`CONNECT ${request.url}`);
    socket.on('error', () => {}).resume();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    vi.unstubAllEnvs();
  });
  const { url } = await fakeService(() => myMemoryReply('direct'));
  // 0.0.0.0 reaches this machine, and does not count as loopback.
  const remote = url.replace('127.0.0.1', '0.0.0.0');
  const openAt = (translatorUrl, env = {}) => {
    const address = `http://127.0.0.1:${proxy.address().port}`;
    for (const [name, value] of Object.entries({
      HTTP_PROXY: address,
      HTTPS_PROXY: address,
      NO_PROXY: '',
      ...env,
    }))
      for (const each of [name, name.toLowerCase()]) vi.stubEnv(each, value);
    return open(() => [500, ''], { translatorUrl });
  };
  expect(await (await openAt(remote)).translate('cane')).toEqual(['proxied']);
  expect(await (await openAt(url)).translate('cane')).toEqual(['direct']);
  expect(await (await openAt(remote, { NO_PROXY: '0.0.0.0' })).translate('cane')).toEqual(['direct']);
  await expect((await openAt(remote, { HTTP_PROXY: 'proxy:3128' })).translate('cane')).rejects.toThrow(
    'must be URLs',
  );

  const { translate, clock } = await openAt(remote.replace('http', 'https'));
  const unanswered = translate('cane');
  await expect.poll(() => seen).toEqual([`${remote}/get`, `CONNECT ${new URL(remote).host}`]);
  clock.advance(REQUEST_TIMEOUT_MS);
  await expect(unanswered).rejects.toThrow(/no reply within/);
});
