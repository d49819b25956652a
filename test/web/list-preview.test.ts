import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { BROWSER_TEST_MS, inspect, registered } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const VERBS = `Anglais;Prétérit;Français;Divers;Score
swim;swam;nager;sport;3
the table;;la table;meuble;1
tired;;fatigué(e);état;2`;

test('the preview shows the columns, and the user corrects them', async () => {
  const { server } = await startWorld();
  const ada = await registered(server, 'ada', { viewport: { width: 360, height: 560 } });
  await ada.tab('Decks');
  await ada.getByLabel('Or paste a list').fill(VERBS);
  await ada.push('Preview');
  await ada.shows('never asked, unless the judging is strict: "the table"');
  await ada.shows('Column 5 ("3", …) is not used.');
  await ada.shows(/Right answers: .*fatiguée/);
  const chosen = () =>
    ada.locator('.card select').evaluateAll((all) => all.map(({ value }) => value).join(' '));
  expect(await chosen()).toBe('en fr word forms answer note ignored');
  const { y, height } = await ada.getByRole('button', { name: 'Continue' }).boundingBox();
  expect(y + height).toBeLessThanOrEqual(560);
  await inspect(ada, 'list-preview');

  const header = ada.getByLabel('The first row names the columns');
  await header.uncheck();
  await ada.locator('.list-entries').getByText('Anglais').waitFor();
  await header.check();
  await ada.getByLabel('Column 4: Divers').selectOption('tags');
  await ada.shows('#sport');
  await ada.getByLabel('Words in').selectOption('fr');
  await expect.poll(chosen).toBe('fr en answer forms word tags ignored');

  await ada.goBack();
  expect(await ada.getByLabel('Or paste a list').inputValue()).toBe(VERBS);
  await ada.goForward();
  await ada.push('Continue');
  await ada.field('Name of the deck').fill('Verbs');
  await ada.push('Save');
  await ada.shows('French to English · 3 words');
  const [download] = await Promise.all([ada.waitForEvent('download'), ada.push('For Anki: Verbs')]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('\nnager\tswim\tswam\t"sport"\n');

  const sheets = ['uno', 'due'].map((sheet) => ({ sheet, data: [[sheet, `not ${sheet}`]] }));
  const buffer = await writeExcelFile(sheets).toBuffer();
  await ada.locator('[type=file]').setInputFiles({ name: 'two.xlsx', mimeType: '', buffer });
  await ada.shows('Choose the language of the words and of the answers.');
  expect(await ada.getByLabel('Words in').inputValue()).toBe('');
  await ada.getByLabel('Sheet').selectOption('due');
  await ada.locator('.list-entries').getByText('not due').waitFor();
  await ada.reload();
  await ada.shows('Bring your own list');

  const inTurn = 'chat\ncat\nchien\ndog';
  await ada.getByLabel('Or paste a list').fill(inTurn);
  await ada.push('Preview');
  await ada.shows('4 words');
  await ada.getByLabel('Lines per card').selectOption('2');
  await ada.shows('2 words');
  await ada.reload();
  expect(await ada.getByLabel('Or paste a list').inputValue()).toBe(inTurn);
});
