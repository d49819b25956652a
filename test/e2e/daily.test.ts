import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { startWorld } from '../support/world.js';

test('a script begins the daily challenge, a person finishes it, and a second try shows the result', async () => {
  const world = await startWorld();
  const cli = commandLine({ server: world.address });
  await cli.register('ada');
  const begun = jsonLines((await cli.feed('zzz\n', 'daily', '--json')).stdout);
  expect(begun).toMatchObject([
    { event: 'matchStarted', mode: 'daily', words: 10 },
    { event: 'question', index: 0 },
    { event: 'verdict', verdict: 'wrong', points: -1 },
    { event: 'question', index: 1 },
    { event: 'dailyStopped', answered: 1 },
  ]);

  const terminal = openTerminal(cli, ['play']);
  await terminal.shows(/on it-en is unfinished.*\n {2}1 word is due.*\n {2}Your streak is 1 day\./);
  // Neither a double Enter nor a held one skips the word that follows.
  await terminal.enter(/^›/m, 'daily\r');
  await terminal.enter(/2\/10 .* ›/, `${await world.translate(begun[3].word)}\r\r\r`);
  await terminal.enter(/3\/10 .* ›/, 'zzz');
  for (let number = 4; number <= 10; number++) await terminal.enter(new RegExp(`${number}/10 .* ›`), '');
  await terminal.shows(/Paste it into a chat:\nWordQuizzle it-en 2027-01-01/);

  expect(await cli.json('daily')).toMatchObject({
    event: 'matchEnded',
    match: begun[0].match,
    players: [{ name: 'ada', points: 0 }],
    share: 'WordQuizzle it-en 2027-01-01 🟥🟩🟥⬜⬜⬜⬜⬜⬜⬜ 0 points',
  });
});
