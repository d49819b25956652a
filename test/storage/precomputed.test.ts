import { appendFileSync, cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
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

test('the stored English word list is the one that a thread reads', async () => {
  const file = readdirSync(join(ROOT, 'dist')).find((name) => name.startsWith('lexicon-en-'));
  const stored = JSON.parse(readFileSync(join(ROOT, 'dist', file), 'utf8'));
  expect(stored.join()).toBe((await lexiconOf('en')).hashes.join());
});
