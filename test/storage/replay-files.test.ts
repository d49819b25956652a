import { expect, test } from 'vitest';
import { ReplayFiles } from '../../src/storage/folder/replay-files.js';
import { tempFolder } from '../support/basics.js';

test('every log that is kept is found, before and after its file is indexed, and while more are added', async () => {
  const replays = new ReplayFiles(tempFolder(), 8000, console.error);
  const logOf = (match) => `{"match": ${match}, "padding": "${'x'.repeat(100)}"}`;
  for (let added = 0; added < 30; added++) {
    replays.add(`m${added}`, logOf(added));
    for (let match = 0; match <= added; match++) expect(await replays.find(`m${match}`)).toBe(logOf(match));
    expect(await replays.find(`m${added + 1}`)).toBeUndefined();
  }
  await replays.close();
});
