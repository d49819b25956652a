import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { BROWSER_TEST_MS, inspect, PHONE, registered } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const cellsOf = (page) =>
  page.locator('.entries input').evaluateAll((inputs) => inputs.map(({ value }) => value));

test('a list from Excel is dropped, fixed, saved, shared and exported', async () => {
  const { server, player } = await startWorld();
  const ada = await registered(server, 'ada');
  await ada.tab('Decks');
  const bytes = [...iconv.encode('città;city\r\ncane;dgo\r\ngatto;cat\r\nperché;why\r\n', 'windows-1252')];
  const dataTransfer = await ada.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'week 1.csv'));
    return transfer;
  }, bytes);
  await ada.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await ada.shows('The file was read as windows-1252');
  // So few words do not show their languages.
  await ada.push('Continue');
  await expect
    .poll(() => ada.evaluate(() => document.activeElement?.getAttribute('name')))
    .toMatch(/from|to/);
  await ada.getByLabel('Words in').selectOption('it');
  await ada.getByLabel('Answers in').selectOption('en');
  await ada.push('Continue');
  await ada.field('Answers 2').fill('dog; hound');
  await ada.push('Remove word 3');
  await ada.shows('3 words');
  expect(await cellsOf(ada)).toEqual(['città', 'city', 'cane', 'dog; hound', 'perché', 'why']);
  await ada.shows('The file was read as windows-1252');
  await inspect(ada, 'deck-editor');
  await ada.tab('Play');
  await ada.tab('Decks');
  await ada.tab('Go on with the list in the editor');
  await ada.push('Save');
  await ada.push('Share week 1');
  const [, code] = /shared as (.*)/.exec(await ada.getByText('shared as').textContent());
  await inspect(ada, 'decks');

  const bo = await player('bo');
  const { deck } = await bo.request('addDeck', { code });
  expect((await bo.request('deck', { deck })).entries).toEqual([
    { word: 'città', answers: ['city'] },
    { word: 'cane', answers: ['dog', 'hound'] },
    { word: 'perché', answers: ['why'] },
  ]);
  const [download] = await Promise.all([ada.waitForEvent('download'), ada.push('Export week 1')]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('"cane","dog; hound"');
});

test('a pasted list and a workbook are read, and what is no list is named', async () => {
  const { server } = await startWorld();
  const ada = await registered(server, 'ada', { viewport: PHONE });
  await ada.tab('Decks');
  await ada.getByLabel('Or paste a list').fill('der Hund = dog\ndie Tür = door');
  await inspect(ada, 'decks-phone');
  await ada.push('Preview');
  await expect.poll(() => ada.getByLabel('Words in').inputValue()).toBe('de');
  await ada.getByLabel('Words in').selectOption('it');
  await ada.shows('Column 1 seems to be in the language "German", but is saved as "Italian".');
  await ada.getByLabel('Words in').selectOption('de');
  await ada.getByLabel('Answers in').selectOption('en');
  await ada.push('Continue');
  await ada.field('Name of the deck').fill('Haus');
  expect(await cellsOf(ada)).toEqual(['der Hund', 'dog', 'die Tür', 'door']);
  await ada.push('Save');
  await ada.shows('German to English · 2 words');

  const choose = (name, buffer) => ada.locator('[type=file]').setInputFiles({ name, mimeType: '', buffer });
  await choose('list.pdf', Buffer.from('%PDF-1.7'));
  expect(await ada.getByRole('alert').textContent()).toMatch(/not a word list/);
  const rows = Array.from({ length: 20_000 }, (_, at) => [`parola ${at}`, `word ${at}`]);
  await choose('list.xlsx', await writeExcelFile(rows).toBuffer());
  await ada.shows('20,000 words');
  await ada.getByLabel('Words in').selectOption('it');
  await ada.getByLabel('Answers in').selectOption('en');
  await ada.push('Continue');
  await ada.field('Name of the deck').waitFor();
  expect((await cellsOf(ada)).slice(0, 2)).toEqual(['parola 0', 'word 0']);
});
