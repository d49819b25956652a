import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../cli/program.js';
import { refusal } from '../support/basics.js';
import { commandLine, duelByCommandLine, jsonLines } from '../support/cli.js';
import { wordList } from '../support/translator.js';
import { accept, PASSWORD, startWorld } from '../support/world.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

async function setUp(options) {
  const world = await startWorld(options);
  return { world, cli: commandLine({ server: world.address }) };
}

test('two friends register, duel and see the ranking, all under --json', async () => {
  const world = emptyWorld();
  const cli = commandLine({ server: world.address });
  expect(await cli.register('ada', '--json')).toEqual({ status: 0, stdout: '{"name":"ada"}\n', stderr: '' });
  await cli.register('bo');
  expect(await cli.json('friends', 'add', 'ada')).toEqual({});
  expect(await cli.json('--as', 'ADA', 'friends')).toEqual({ friends: [{ name: 'bo', online: false }] });

  const [ada, bo] = await duelByCommandLine(cli, world.translate);
  expect([ada, bo]).toMatchObject([
    { status: 0, stderr: 'bo added you as a friend. If that is unwelcome: block bo\n' },
    { status: 0, stderr: '' },
  ]);
  const events = ({ stdout }) => jsonLines(stdout).filter(({ event }) => event !== 'progress');
  expect(events(ada)).toMatchObject([
    { event: 'matchStarted', words: 2 },
    { event: 'question', index: 0 },
    { event: 'verdict', verdict: 'right', points: 2 },
    { event: 'question', index: 1 },
    { event: 'verdict', verdict: 'right', points: 4 },
    { event: 'matchEnded', outcome: 'won', score: 4 },
  ]);
  expect(events(bo).slice(0, 3)).toMatchObject([
    { event: 'waiting' },
    { event: 'invitation', from: 'ada' },
    { event: 'matchStarted' },
  ]);

  expect(await cli.json('score')).toEqual({ score: -1 });
  expect((await cli.run('ranking')).stdout).toBe(
    '  #  Score  Player\n  1      4  ada\n  2     -1  bo (you)\n',
  );
  expect((await cli.run('friends', 'remove', 'ada')).stdout).toBe('You and ada are no longer friends.\n');
});

test('a saved login is private, remembers its server, and is revoked by logout', async () => {
  const { address } = emptyWorld();
  const cli = commandLine();
  await cli.register('ada', '--server', address);
  const logins = join(cli.cwd, 'home/logins');
  expect(readdirSync(logins).map((file) => statSync(join(logins, file)).mode & 0o777)).toEqual([0o600]);
  expect(await cli.json('score')).toEqual({ score: 0 });

  const other = await startWorld();
  expect((await cli.json('score', '--server', other.address)).error.code).toBe('not-logged-in');

  expect(await cli.json('logout')).toEqual({});
  expect(await cli.run('score', '--server', address)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('`wordquizzle login NAME`'),
  });
  const login = (password) =>
    cli.feed(password, 'login', 'Ada', '--password-stdin', '--json', '--server', address);
  expect(JSON.parse((await login('guess')).stdout).error.code).toBe('wrong-password');
  expect((await login(`${PASSWORD}\r\n`)).stdout).toBe('{"name":"ada"}\n');
});

test('without a server, the error says how to start one', async () => {
  const { world, cli } = await setUp();
  await world.server.close();
  const message = `No server at ${world.address}. Start one with \`wordquizzle serve\`.`;
  expect(await cli.run('ranking')).toEqual({ status: 1, stdout: '', stderr: `${message}\n` });
  expect(await cli.json('ranking')).toEqual({
    error: { code: 'no-server', message, reason: 'no-server-there', params: { address: world.address } },
  });
});

test.each([
  [['rankings'], /Did you mean ranking\?/],
  [['challenge'], /name or --bot/],
  [['challenge', '--bot', 'bo'], /easy, medium, hard. To challenge a friend/],
  [['challenge', 'bo', '--words', '51'], /from 1 to 50/],
  [['register', 'ada'], /--password-stdin/],
  [['score', '--server', 'a:b'], /not an address/],
  [['serve', '--translator', 'babel'], /mymemory, libretranslate, apertium/],
  [['room', '--typed'], /--csv/],
  [['deck'], /command is missing/],
])('%j is bad usage', async (args, message) => {
  const cli = commandLine();
  expect(await cli.run(...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect((await cli.json(...args)).error.message).toMatch(message);
});

test('--help leads with an example, for every command', async () => {
  expect(await commandLine().run('friends', 'add', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Example:\n {2}wordquizzle friends add/),
  });
  const below = (parent, path) =>
    parent.commands.flatMap((command) => {
      const name = `${path} ${command.name()}`;
      return [{ name, command }, ...below(command, name)];
    });
  for (const { name, command } of below(createProgram(), 'wordquizzle')) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`^Example:\n  ${name}`));
  }
});

test('decks are listed and shown whole, without a login', async () => {
  const dictionary = wordList(Array.from({ length: 6000 }, (_, n) => `w${n}\ta${n}`).join('\n'), 'big.txt');
  const { cli } = await setUp({ dictionary });
  expect((await cli.run('deck', 'list')).stdout).toMatch(
    /^big {4}it → en, 6000 words \(default\)\n(?:\w\w-\w\w {2}\w\w → \w\w, \d{4} words in 3 levels\n){8}$/,
  );
  expect((await cli.run('deck', 'show', 'it-en')).stdout).toMatch(/^il cane +dog; /m);
  expect((await cli.json('deck', 'show', 'big')).entries).toHaveLength(6000);
});

test('a challenge that times out exits with 1', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const { done } = cli.start('challenge', 'bo', '--json');
  await bo.next('invitation');
  world.clock.advance(10_000);
  expect(await done).toMatchObject({ status: 1, stdout: expect.stringContaining('"code":"timeout"') });
});

test('wait asks, outlasts a refusal and a timeout, and exits when time is up', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = cli.start('wait', '--json');
  await ada.event('waiting');
  const invite = async (react) => {
    const outcome = refusal(bo.request('challenge', { name: 'ada' }));
    await ada.event('invitation');
    react();
    return outcome;
  };
  expect(await invite(() => ada.type('n'))).toBe('refused');
  expect(await invite(() => world.clock.advance(10_000))).toBe('timeout');
  await ada.event('invitationWithdrawn');
  expect(await invite(() => ada.type('y'))).toBe('not refused');
  await ada.event('question');
  world.clock.advance(60_000);
  expect(jsonLines((await ada.done).stdout).at(-1)).toMatchObject({ event: 'matchEnded', outcome: 'draw' });
});

test('when its input ends, a player leaves the match and still gets the report', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const done = cli.feed('zzz\n', 'challenge', 'bo', '--words', '3');
  await accept(bo);
  await bo.next('progress', ({ status }) => status === 'left');
  await world.play(bo, 'sss');
  const { status, stdout } = await done;
  expect(status).toBe(0);
  expect(stdout).toMatch(/wrong -1[\s\S]*You lost[\s\S]*Your score is -1/);
  expect(stdout).not.toContain('Time is up');
});

test('wait returns to a match that a killed process left', async () => {
  const { cli, bo } = await adaAndFriend(emptyWorld());
  const first = cli.start('challenge', 'bo', '--json');
  await accept(bo);
  const question = await first.event('question');
  first.child.kill('SIGKILL');
  expect((await cli.run('challenge', '--bot')).stderr).toContain('`wordquizzle wait` returns to it');
  expect(await cli.start('wait', '--json').event('question')).toEqual(question);
});

test('the interactive client works in a pipe, without escape codes', async () => {
  const cli = commandLine();
  // The bot needs a clock that runs by itself.
  const { address } = await startWorld({ clock: undefined });
  const script = [
    'register',
    'ada',
    PASSWORD,
    'friends add nobody',
    'nonsense',
    'challenge --bot hard --words 2',
    'zzz',
    '',
    'ranking',
  ];
  const { status, stdout, stderr } = await cli.feed(`${script.join('\n')}\n`, '--server', address);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /ada vs Quizzle Bot[\s\S]*wrong -1[\s\S]*skipped[\s\S]*Words you missed[\s\S]*0 {2}ada \(you\)/,
  );
  expect(stderr).toMatch(/Nobody named "nobody"[\s\S]*Unknown command[\s\S]*1\/2 .+ ›/);
  expect(stdout + stderr).not.toContain('\u001b');
  expect(stdout + stderr).not.toContain(PASSWORD);
});
