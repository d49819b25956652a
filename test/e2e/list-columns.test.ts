import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.js';
import { wordList } from '../support/translator.js';
import { sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

const LIST = 'Anglais;Prétérit;Français;Divers\nswim;swam;nager;sport\ntired;;fatigué(e);état\n';

test('the preview shows the columns and the notation, and flags change them', async () => {
  const cli = commandLine();
  const { stdout, stderr } = await cli.run('deck', 'preview', wordList(LIST), '--roles', 'Divers=tags');
  expect(stderr).toMatch(
    /2 Prétérit +forms +swam\n[\s\S]*4 Divers +tags[\s\S]*Header: yes\. Languages: en → fr/,
  );
  expect(stdout).toMatch(/swim +nager\n +swam\n +#sport\ntired +fatigué\(e\)\n +right answers: .*fatiguée/);
  const flags = ['--no-header', '--roles', '3=answer,2=example-translation'];
  expect(await cli.json('deck', 'preview', wordList(LIST), ...flags)).toMatchObject({
    header: false,
    entries: [{ word: 'Anglais', answers: ['Français'], exampleTranslation: 'Prétérit' }, {}, {}],
  });
  expect((await cli.run('deck', 'preview', wordList(LIST), '--roles', '2=colour')).status).toBe(2);
});

test("a header gives the deck its languages, and both exports return the deck's details", async () => {
  const cli = commandLine({ server: emptyWorld().address });
  await cli.register('ada');
  await cli.json('deck', 'import', wordList(LIST, 'verbs.csv'));
  expect((await cli.json('deck', 'list')).decks).toContainEqual(
    expect.objectContaining({ deck: 'verbs', from: 'en', to: 'fr' }),
  );
  for (const flags of [[], ['--anki']]) {
    const { stdout } = await cli.run('deck', 'export', 'verbs', ...flags);
    expect((await cli.json('deck', 'preview', wordList(stdout))).entries).toEqual([
      { word: 'swim', answers: ['nager'], forms: ['swam'], note: 'sport' },
      { word: 'tired', answers: ['fatigué(e)'], note: 'état' },
    ]);
  }
});
