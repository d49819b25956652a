import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { CLOZE, packageOf } from '../support/anki.js';
import { tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { startWorld } from '../support/world.js';

test('a package is previewed, imported twice, and downloaded again', async () => {
  const cwd = tempFolder();
  const cli = commandLine({ server: (await startWorld()).address, cwd });
  const bytes = await packageOf([
    { fields: ['cane', 'dog'], reviews: [[[1000, 3]], [[2000, 1]]] },
    { fields: ['gatto', 'cat [sound:cat.mp3]'], tags: 'pets' },
    { fields: ['chien', 'dog'], deck: 'French' },
    { type: CLOZE, fields: ['Il {{c1::cane}}', ''] },
  ]);
  writeFileSync(join(cwd, 'mine.colpkg'), bytes);
  writeFileSync(join(cwd, 'cut.apkg'), bytes.subarray(0, 500));
  const [preview, cut] = await Promise.all([
    cli.json('deck', 'preview', 'mine.colpkg', '--anki-deck', 'french'),
    cli.run('deck', 'preview', 'cut.apkg'),
    cli.register('ada'),
  ]);
  expect(preview.entries).toEqual([{ word: 'chien', answers: ['dog'] }]);
  expect(preview.decks).toContainEqual({ name: 'Italian', notes: 2, isChosen: false });
  expect(cut).toMatchObject({ status: 1, stderr: expect.stringContaining('cut.apkg: It is damaged') });

  expect((await cli.run('deck', 'preview', 'mine.colpkg')).stderr).not.toMatch(/header/i);

  const command = ['deck', 'import', 'mine.colpkg', '--from', 'it', '--to', 'en'];
  const { stdout, stderr } = await cli.run(...command);
  expect(stdout).toContain('Added 2 entries and 2 reviews.');
  expect(stderr).toMatch(/1 cloze note was left out.*1 sound was left out.*"French" \(1\).*--anki-deck/s);
  expect(await cli.json(...command)).toEqual({
    deck: 'mine',
    entries: 2,
    added: 0,
    reviews: 0,
    leftOut: { cloze: 1, occlusion: 0, pictures: 0, sounds: 1 },
    notes: expect.any(Array),
  });

  expect(await cli.json('download')).toEqual({
    file: 'wordquizzle-ada.zip',
    decks: 1,
    answers: 2,
    results: 0,
  });
  const files = Object.keys(unzipSync(readFileSync(join(cwd, 'wordquizzle-ada.zip'))));
  expect(files).toEqual(['decks.csv', 'decks/mine.csv', 'answers.csv', 'results.json', 'settings.json']);
});
