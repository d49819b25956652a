import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

test('in a terminal, a player appeals in a duel and in a quiz, and follows the appeals through a renaming', async () => {
  const world = await startWorld();
  const bo = commandLine({ server: world.address });
  await bo.register('bo');
  const teacher = await world.player('ada');
  await giveDeck(teacher, 'pets', { cane: 'dog', gatto: 'cat' });
  await giveDeck(teacher, 'one', { cane: 'dog' });
  const { code: shared } = await teacher.request('shareDeck', { deck: 'pets' });
  const { code } = await teacher.request('openRoom', { deck: 'one', words: 1 });

  const terminal = openTerminal(bo, ['play']);
  await terminal.enter(/^›/m, `join ${code}`);
  await terminal.shows(/You are in as bo/);
  await teacher.request('runRoom', { command: 'next' });
  await terminal.enter(/cane/, 'hound');
  await terminal.enter(/Type \/appeal\./, '/appeal');
  await terminal.shows(/will see that you answered "hound"/);
  await teacher.request('runRoom', { command: 'end' });
  await terminal.enter(/^›/m, `deck add ${shared}`);
  await terminal.enter(/You have added/, 'challenge --bot --deck ada/pets');
  await terminal.enter(/1\/2 .*›/, '/puase');
  await terminal.enter(/\/puase is no command here[\s\S]*1\/2 .*›/, 'beast');
  await terminal.enter(/2\/2 .*›/, '/appeal');
  await terminal.enter(/will be sent when the match is over/, '');
  await world.clock.advance(61_000);
  await terminal.shows(/will see that you answered "beast"/);

  const ada = commandLine({ server: world.address });
  await ada.feed(`${PASSWORD}\n`, 'login', 'ada', '--password-stdin');
  expect((await ada.run('deck', 'list')).stdout).toContain('2 appeals from bo are waiting.');
  expect((await ada.run('deck', 'rename', 'one', 'dogs')).stdout).toBe('one is now called dogs.\n');
  await ada.run('deck', 'appeals', 'accept', '1');
  expect((await bo.run('appeals')).stdout).toMatch(
    /^waiting +\w+ › beast {2}ada\/pets\naccepted {2}cane › hound {2}ada\/dogs\n$/,
  );
});
