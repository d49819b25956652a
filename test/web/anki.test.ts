import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { BASIC, CLOZE, packageOf } from '../support/anki.js';
import { BROWSER_TEST_MS, inspect, PHONE, registered } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test('a package is chosen from, imported with its reviews, and downloaded again', async () => {
  const ada = await registered((await startWorld()).server, 'ada', { viewport: PHONE });
  const bytes = await packageOf([
    { fields: ['cane', 'dog'], reviews: [[[1000, 3]], [[2000, 1]]] },
    { fields: ['gatto', 'cat'], type: { ...BASIC, name: 'Other' } },
    { type: CLOZE, fields: ['Il {{c1::cane}}', ''] },
    ...['chien', 'chat', 'loup'].map((word, at) => ({ fields: [word, `animal ${at}`], deck: 'French' })),
  ]);
  const choose = (buffer) =>
    ada
      .locator('[type=file]')
      .setInputFiles({ name: 'mine.apkg', mimeType: '', buffer: Buffer.from(buffer) });
  await ada.tab('Decks');
  await choose(bytes.subarray(0, 500));
  await ada.shows('It is damaged');
  await choose(bytes);
  await ada.shows('2 notes in other decks were left out: "Italian" (2).');
  await ada.getByLabel('Anki deck').selectOption('Italian');
  await ada.getByLabel('Other (1)').uncheck();
  await ada.shows('1 note of another type was left out');
  await ada.shows('1 cloze note was left out.');
  await ada.shows('Its history has 1 review of the words, and 1 the other way round.');
  await inspect(ada, 'anki-preview');
  await ada.getByLabel('Words in').selectOption('it');
  await ada.getByLabel('Answers in').selectOption('en');
  await ada.push('Import');
  await ada.shows('“Italian” has 1 new word and 2 new reviews.');
  await ada.shows('Italian to English · 1 word');

  await ada.tab('Account');
  const [download] = await Promise.all([ada.waitForEvent('download'), ada.push('Download my data')]);
  await inspect(ada, 'account-download');
  const answers = strFromU8(unzipSync(readFileSync(await download.path()))['answers.csv']);
  expect(answers).toContain('"Italian:reverse","dog","imported","wrong"');
});
