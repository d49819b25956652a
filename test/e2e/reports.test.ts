import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { accept, PASSWORD, startDuel, startWorld } from '../support/world.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

/** ada also logs in as a client, so that a test can play for her without a process. */
async function adaAsClient(world) {
  const ada = await world.guest();
  return Object.assign(ada, await ada.request('login', { name: 'ada', password: PASSWORD }));
}

test('report shows a match again, with its missed words, its winner and why it ended', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = await adaAsClient(world);
  const match = await startDuel(bo, ada, { words: 2 });
  await Promise.all([world.play(ada, 'w'), world.play(bo, 'rr')]);
  world.clock.advance(60_000);
  const ended = await ada.next('matchEnded');
  expect(ended).toMatchObject({ reason: 'time', seat: 1, missed: [{ typed: 'zzz' }, {}] });
  expect(await cli.json('report', match)).toEqual(ended);
  const text =
    /^You lost\. bo won\. Time is up\.\n.*\n.* bo\n.* ada \(you\)\n[\s\S]*\(you: zzz\)[\s\S]*Your score is -1/;
  expect((await cli.run('report', match)).stdout).toMatch(text);
  expect((await cli.feed(`report ${match}\n`, '--as', 'ada')).stdout).toMatch(text);
  expect((await cli.json('report', 'nothing')).error).toEqual({
    code: 'unknown-match',
    message: expect.stringContaining('nothing'),
    reason: expect.stringMatching(/^[a-z-]+$/),
    params: { match: 'nothing' },
  });
});

test('a room game under a nickname is yours in the history, and says who resigned and that no score moved', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = await adaAsClient(world);
  const { code } = await bo.request('openRoom', { mode: 'snake', classic: true });
  await ada.request('joinRoom', { code, nickname: 'Zed' });
  await bo.request('runRoom', { command: 'next' });
  const { match } = await bo.next('matchStarted');
  await bo.request('resign', { match });
  await ada.next('matchEnded');
  expect((await cli.run('history')).stdout).toMatch(new RegExp(`${match}  won +0 : 0  bo · snake · classic`));
  expect((await cli.run('report', match)).stdout).toBe(
    'You won! bo resigned.\n  Points  Player\n       0  Zed (you)\n       0  bo\n\nThis match moved no score.\n',
  );
});

test('a match that the server stopped is interrupted, not won or drawn', async () => {
  const { world, cli, bo } = await adaAndFriend(await startWorld());
  const ada = cli.start('challenge', 'bo');
  await accept(bo);
  const { match } = await bo.next('matchStarted');
  await world.play(bo, 'r');
  await world.server.close();
  const { stdout } = await ada.done;
  expect(stdout).toContain('The match was interrupted. The server stopped');
  expect(stdout).not.toMatch(/won|lost|draw/);
  await startWorld({ data: world.data, port: world.server.port });
  expect((await cli.run('history')).stdout).toContain(`${match}  interrupted    0 : 2  bo`);
});

test('a challenge for later that is off is told once', async () => {
  const { cli, bo } = await adaAndFriend(emptyWorld());
  await cli.feed('zzz\n', 'challenge', 'bo', '--later', '--words', '1');
  await bo.request('respond', { invitation: (await bo.next('invitation')).invitation, accept: false });
  const first = await cli.run('challenge', 'nobody', '--json');
  expect(jsonLines(first.stdout)).toMatchObject([{ event: 'matchCalledOff', later: true }, { error: {} }]);
  expect(jsonLines((await cli.run('challenge', 'nobody', '--json')).stdout)).toMatchObject([{ error: {} }]);
});

test("a challenge for later goes from the screen when its sender's account is deleted", async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = openTerminal(cli);
  await ada.shows(/● bo online\n›$/);
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(bo, 's');
  await ada.shows(/Enter for next time\) ›$/);
  await bo.request('deleteAccount', { password: PASSWORD });
  await ada.shows(/The invitation is off.*\n\nada · .* no friend online\n›$/);
});

test('a failure that is local has a reason and params too', async () => {
  expect((await commandLine().json('room', '--csv', 'nowhere/new.csv')).error).toMatchObject({
    reason: 'output-unwritable',
    params: { file: 'nowhere/new.csv' },
  });
});
