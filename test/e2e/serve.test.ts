import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { request } from 'undici';
import { expect, test } from 'vitest';
import { readUsers, refusal } from '../support/basics.js';
import { commandLine, jsonLines } from '../support/cli.js';
import { fakeService, wordList } from '../support/translator.js';
import { adminOf, PASSWORD, peopleAt, startDuel } from '../support/world.js';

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
  expect(output.stdout).toMatch(
    /To play in a browser, open http:\/\/127\.0\.0\.1:\d+\/\nOr open.*\n\n {2}wordquizzle --server 127\.0\.0\.1:\d+/,
  );
});

test('a stop settles the matches and tells the players', async () => {
  const cli = commandLine();
  const server = await cli.serve();
  const { friends, play } = peopleAt(server.address);
  const [ada, bo] = await friends('ada', 'bo');
  await startDuel(ada, bo);
  await play(ada, 'r');
  server.child.kill('SIGTERM');
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost' });
  expect([(await ada.closed).code, (await server.done).status]).toEqual(['shutting-down', 0]);
  expect(readUsers(join(cli.cwd, 'data')).find(({ name }) => name === 'ada').score).toBe(2);
});

test('it refuses a folder in use, a missing list and a bad certificate', async () => {
  const cli = commandLine();
  const first = await cli.serve();
  const failure = async (...args) => {
    const { status, stderr } = await cli.run('serve', '--port', '0', '--http-port', '0', ...args);
    return `${status} ${stderr}`;
  };
  expect(await failure()).toMatch(/^1 Another server is using/);
  first.child.kill('SIGKILL');
  await first.done;
  expect(await failure('--tls-cert', wordList('no'))).toMatch(/^1 Cannot use .* as a certificate/);
  expect(await failure('--trust-proxy', 'nginx')).toMatch(/^1 --trust-proxy takes addresses/);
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

test('every option of serve can come from the environment, and a flag wins', async () => {
  const { stdout: help } = await commandLine().run('serve', '--help');
  const own = help.slice(0, help.indexOf('-h, --help')).replace(/\s+/g, ' ');
  const flags = Array.from(
    own.split('Options:')[1].matchAll(/ --([a-z-]+)(?: <\w+>)? /g),
    ([, flag]) => flag,
  );
  expect(flags.length).toBeGreaterThan(15);
  for (const flag of flags) expect(own).toContain(`WORDQUIZZLE_${flag.toUpperCase().replaceAll('-', '_')})`);

  const env = {
    WORDQUIZZLE_DATA: 'elsewhere',
    WORDQUIZZLE_PORT: '1',
    WORDQUIZZLE_REQUIRE_TLS: 'false',
    WORDQUIZZLE_LOG_LEVEL: '',
  };
  const cli = commandLine({ env });
  const { listening } = await cli.serve();
  expect(listening).toEqual({
    event: 'listening',
    port: expect.any(Number),
    httpPort: expect.any(Number),
    file: join(cli.cwd, 'elsewhere/users.json'),
    users: 0,
  });
  expect(listening.port).not.toBe(1);
  expect(await cli.json('admin', 'users')).toEqual({ users: [] });
});

test('the log is JSON lines that hold no secret and no escape code', async () => {
  const server = await commandLine().serve('--dictionary', wordList('\u001b[2J\u009b\u202e\tx\ncane\tdog\n'));
  const ada = await peopleAt(server.address).player('ada');
  await refusal(ada.request('login', { name: 'ada', password: 'hunter2' }));
  server.child.kill('SIGTERM');
  const { stderr } = await server.done;
  expect(jsonLines(stderr)).toMatchObject([
    { level: 'warn', message: expect.stringContaining('Skipped line 1') },
    { level: 'info', event: 'listening' },
    { event: 'registered', user: 'ada', address: '127.0.0.1' },
    { event: 'login' },
    { level: 'warn', event: 'wrong-password', user: 'ada', time: expect.stringMatching(/^\d{4}-/) },
    { event: 'stopped' },
  ]);
  for (const unwanted of ['hunter2', PASSWORD, ada.token, '\\u001b', '\u009b', '\u202e'])
    expect(stderr).not.toContain(unwanted);
});

test('a log that nobody reads holds up neither the players nor the stop', async () => {
  const server = await commandLine().serve('--no-rate-limits');
  server.child.stderr.pause();
  const ada = await peopleAt(server.address).player('ada');
  const admin = await adminOf(dirname(server.listening.file));
  await Promise.all(Array.from({ length: 4000 }, () => admin.request('ban', { name: 'ada', banned: false })));
  expect(await ada.request('score')).toEqual({ score: 0 });
  server.child.kill('SIGTERM');
  expect(await once(server.child, 'exit')).toEqual([0, null]);
  server.child.stderr.resume();
});

test('/healthz is public, and /metrics is for this machine or the holder of the token', async () => {
  const get = async ({ listening }, path, headers) => {
    const { statusCode, body } = await request(`http://127.0.0.1:${listening.httpPort}${path}`, {
      headers,
      reset: true,
    });
    return `${statusCode} ${await body.text()}`;
  };
  const server = await commandLine().serve();
  const ada = await peopleAt(server.address).player('ada');
  await ada.request('challenge', { bot: true });
  await refusal(ada.request('addFriend', { name: 'nobody' }));
  const forwarded = { 'x-forwarded-for': '203.0.113.9' };
  expect(await get(server, '/healthz', forwarded)).toBe('200 ok\n');
  const metrics = (await get(server, '/metrics')).split('\n');
  expect(metrics).toEqual(
    expect.arrayContaining([
      '# TYPE wordquizzle_requests_total counter',
      'wordquizzle_requests_total{request="login"} 1',
      'wordquizzle_errors_total{code="unknown-user"} 1',
      'wordquizzle_players_online 1',
      'wordquizzle_matches_running 1',
      'wordquizzle_users 1',
    ]),
  );
  for (const headers of [forwarded, { host: 'rebound.example' }])
    expect(await get(server, '/metrics', headers)).toMatch(/^403/);

  const guarded = await commandLine({ env: { WORDQUIZZLE_METRICS_TOKEN: 'sesame' } }).serve();
  expect(await get(guarded, '/metrics')).toMatch(/^403/);
  expect(await get(guarded, '/metrics', { ...forwarded, authorization: 'Bearer sesame' })).toMatch(/^200/);
});
