import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { ROOT, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { lexiconOf } from '../support/lexicons.js';
import { peopleAt, startWorld } from '../support/world.js';

/** A copy of the package, with a line added to the Italian deck. */
function editedPackage(line) {
  const root = tempFolder();
  for (const path of ['package.json', 'dist', 'data/decks', 'data/maps'])
    cpSync(join(ROOT, path), join(root, path), {
      recursive: true,
      filter: (each) => !each.endsWith('types'),
    });
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));
  appendFileSync(join(root, 'data/decks/it-en.tsv'), `\n${line}\n`);
  return commandLine({ program: [process.execPath, join(root, 'dist/wordquizzle.cjs')] });
}

test('an edited deck is read anew, and the others come out as the build stored them', async () => {
  const { address } = await editedPackage('lo zibetto\tcivet').serve();
  const [edited, stored] = [await peopleAt(address).guest(), await (await startWorld()).guest()];
  expect(await fetchDeck(edited, 'it-en')).toEqual([
    ...(await fetchDeck(stored, 'it-en')),
    { word: 'lo zibetto', answers: ['civet'] },
  ]);
  for (const deck of ['de-en', 'en-de'])
    expect(await fetchDeck(edited, deck)).toEqual(await fetchDeck(stored, deck));
});

test('a fault in an edited deck stops the start', async () => {
  await expect(editedPackage('no tab').serve()).rejects.toThrow(/it-en.tsv: line \d+/);
});

test('the stored word lists hold real words, and hardly any others', async () => {
  for (const [language, word] of Object.entries({
    en: 'horse',
    it: 'nono',
    es: 'año',
    fr: 'où',
    de: 'schon',
  })) {
    const lexicon = await lexiconOf(language);
    expect(lexicon.has(word)).toBe(true);
    const madeUp = Array.from({ length: 50_000 }, (_, number) => `${word}q${number.toString(26)}x`);
    expect(madeUp.filter((each) => lexicon.has(each)).length).toBeLessThan(5);
  }
});
