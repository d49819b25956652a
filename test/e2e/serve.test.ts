import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readUsers, refusal } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { fakeService, wordList } from '../support/translator.js';
import { peopleAt, startDuel } from '../support/world.js';

test.each(['SIGINT', 'SIGTERM'])('it names its file, and %s leaves that exact', async (signal) => {
  const cli = commandLine();
  const data = join(cli.cwd, 'data');
  const first = await cli.serve();
  await peopleAt(first.address).friends('ada', 'bo');
  first.child.kill(signal);
  expect(await first.done).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`${data}/users.json (new)`),
  });
  expect(
    readUsers(data)
      .flatMap(({ friends }) => friends)
      .sort(),
  ).toEqual(['ada', 'bo']);

  const { output } = cli.start('serve', '--port', '0', '--http-port', '0');
  await expect.poll(() => output.stdout).toContain(`${data}/users.json (2 users)`);
  expect(output.stdout).toMatch(/To play.*\n\n {2}wordquizzle --server 127\.0\.0\.1:\d+/);
});

test('what was acknowledged survives kill -9', async () => {
  const cli = commandLine();
  const first = await cli.serve();
  const { friends, play } = peopleAt(first.address);
  const [ada, bo] = await friends('ada', 'bo');
  await startDuel(ada, bo, { words: 1 });
  await Promise.all([play(ada, 'r'), play(bo, 'w'), ada.next('matchEnded')]);
  first.child.kill('SIGKILL');
  await first.done;

  const back = await peopleAt((await cli.serve()).address).guest();
  await back.request('resume', { token: bo.token });
  expect((await back.request('ranking')).ranking).toEqual([
    { name: 'ada', score: 2 },
    { name: 'bo', score: -1 },
  ]);
});

test('it refuses a folder in use, an open address and a missing list', async () => {
  const cli = commandLine();
  await cli.serve();
  const failure = async (...args) => {
    const { status, stderr } = await cli.run('serve', '--port', '0', '--http-port', '0', ...args);
    return `${status} ${stderr}`;
  };
  expect(await failure()).toMatch(/^1 Another server is using/);
  expect(await failure('--host', '0.0.0.0')).toMatch(/^1 Refusing to listen/);
  expect(await failure('--dictionary', 'nowhere.txt')).toBe('1 nowhere.txt: There is no such file.\n');
});

test('the translation options reach the service', async () => {
  const { url, requests } = await fakeService(() => [200, { translatedText: 'Hund' }]);
  const options = ['--translator', 'libretranslate', '--translator-url', url, '--from', 'es', '--to', 'de'];
  const { address } = await commandLine().serve(
    '--dictionary',
    wordList('perro\n'),
    '--no-rate-limits',
    ...options,
  );
  const ada = await peopleAt(address).player('ada');
  expect(await refusal(ada.request('challenge', { bot: true }))).toBe('not refused');
  expect(requests).toMatchObject([{ q: 'perro', source: 'es', target: 'de' }]);
});
