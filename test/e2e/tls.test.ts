import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { expect, test } from 'vitest';
import { connect, connectWebSocket } from 'wordquizzle';
import { WebSocket } from 'ws';
import { newCertificate, readCertificate } from '../../src/storage/certificate.js';
import { refusal, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { rawTcp } from '../support/raw.js';
import { openTerminal } from '../support/terminal.js';
import { PASSWORD, peopleAt, startDuel, watched } from '../support/world.js';

// Under --require-tls the server takes loopback for any other network, which is as near as a test can come to one.

const ADA = { name: 'ada', password: PASSWORD };

test('both ports speak TLS, and take no password or token without it', async () => {
  const cli = commandLine();
  const { listening, address } = await cli.serve('--require-tls');
  const { port, httpPort, fingerprint } = listening;
  const ca = readFileSync(join(cli.cwd, 'data/browser.crt'));
  const { player, play } = peopleAt(address, { fingerprint });
  const ada = await player('ada');
  const bo = await player(
    'bo',
    watched(
      await connectWebSocket(
        () =>
          new WebSocket(`wss://127.0.0.1:${httpPort}/ws`, { ca, origin: `https://127.0.0.1:${httpPort}` }),
      ),
    ),
  );
  await ada.request('addFriend', { name: 'bo' });
  await startDuel(bo, ada, { words: 1 });
  await Promise.all([play(ada, 'r'), play(bo, 's'), ada.next('matchEnded')]);

  const plain = await rawTcp(port);
  const plainSocket = watched(await connectWebSocket(() => new WebSocket(`ws://127.0.0.1:${httpPort}/ws`)));
  for (const [type, payload] of [
    [10, { ...ADA, name: 'cy' }],
    [11, ADA],
    [12, { token: ada.token }],
    [70, { key: 'x' }],
  ])
    expect(await plain.ask(type, payload)).toMatchObject({ code: 'tls-required' });
  expect([
    await refusal(plainSocket.request('login', ADA)),
    await refusal(plainSocket.request('ping')),
  ]).toEqual(['tls-required', 'not refused']);

  const page = async (scheme) =>
    (
      await request(`${scheme}://127.0.0.1:${httpPort}/`, {
        dispatcher: new Agent({ connect: { ca } }),
        reset: true,
      })
    ).body.text();
  for (const scheme of ['http', 'https']) expect(await page(scheme)).toContain('<title>WordQuizzle</title>');
  for (const options of [{ fingerprint: 'ab'.repeat(32) }, { trust: ({ isCertified }) => isCertified }])
    expect(await refusal(connect(address, options))).toBe('untrusted-server');
  expect((await cli.json('admin', 'users')).users).toHaveLength(2);
});

test('the command line pins the certificate, which a restart keeps, and sends nothing to another', async () => {
  const cli = commandLine();
  let server = await cli.serve('--require-tls');
  const { port, fingerprint } = server.listening;
  const restart = async () => {
    server.child.kill('SIGTERM');
    await server.done;
    server = await cli.serve('--require-tls', '--port', String(port));
  };
  expect((await cli.register('ada', '--server', server.address)).stderr).toMatch(
    /in the clear.*--fingerprint/,
  );
  expect(
    (await cli.register('ada', '--server', server.address, '--fingerprint', 'ab'.repeat(32))).stderr,
  ).toContain('posing');
  expect(
    (await cli.register('ada', '--server', server.address, '--fingerprint', fingerprint.toUpperCase()))
      .status,
  ).toBe(0);
  await restart();
  expect(await cli.json('score')).toEqual({ score: 0 });

  rmSync(join(cli.cwd, 'data/tls.pem'));
  await restart();
  expect((await cli.json('score')).error).toMatchObject({
    code: 'untrusted-server',
    message: expect.stringContaining(server.listening.fingerprint),
  });
  expect(await cli.json('score', '--fingerprint', server.listening.fingerprint)).toEqual({ score: 0 });
  expect(await cli.json('score')).toEqual({ score: 0 });
});

/** 127.1 is loopback to the system, and another machine to the command line. */
const asRemote = ({ listening }) => `127.1:${listening.port}`;

test('on first use a person is asked about the fingerprint, and a script is told it', async () => {
  const server = await commandLine().serve('--require-tls');
  const { fingerprint } = server.listening;
  const cli = commandLine({ server: asRemote(server) });
  const wary = openTerminal(cli, ['register', 'ada']);
  await wary.enter(new RegExp(`${fingerprint}\n.*\\(y/n\\)$`), 'n');
  expect((await wary.ended()).status).toBe(1);
  const trusting = openTerminal(cli, ['register', 'ada']);
  await trusting.enter(/\(y\/n\)$/, 'y');
  await trusting.enter(/Choose a password:$/, PASSWORD);
  await trusting.enter(/Once more:$/, PASSWORD);
  await trusting.shows(/Welcome, ada/);
  expect(await cli.run('score')).toMatchObject({ status: 0, stderr: '' });
  expect(await commandLine({ server: asRemote(server) }).register('bo')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(fingerprint),
  });
});

test("the admin's certificate needs no pin, is renewed in place, and is not given up for a stranger's", async () => {
  const [first, second, stranger] = await Promise.all(
    [1, 2, 3].map(async () => {
      const path = join(tempFolder(), 'tls.pem');
      writeFileSync(path, await newCertificate(['127.1']));
      return path;
    }),
  );
  const [live, authorities] = ['live.pem', 'authorities.pem'].map((name) => join(tempFolder(), name));
  cpSync(first, live);
  writeFileSync(authorities, [first, second].map((path) => readFileSync(path)).join(''));
  const server = await commandLine().serve('--tls-cert', live);
  const cli = commandLine({ server: asRemote(server), env: { NODE_EXTRA_CA_CERTS: authorities } });
  const renewWith = async (path) => {
    cpSync(path, live);
    await expect.poll(() => server.output.stderr).toContain(readCertificate(path).fingerprint);
  };
  expect(await cli.register('ada')).toMatchObject({ status: 0, stderr: '' });
  await renewWith(second);
  expect(await cli.json('score')).toEqual({ score: 0 });
  await renewWith(stranger);
  expect((await cli.json('score')).error.code).toBe('untrusted-server');
});

test("a proxy's word on TLS and addresses is taken only if it is trusted", async () => {
  const through = async ({ listening }, headers, origin) =>
    watched(
      await connectWebSocket(
        () =>
          new WebSocket(`ws://127.0.0.1:${listening.httpPort}/ws`, {
            headers: { host: 'words.example', ...headers },
            origin,
          }),
      ),
    );
  const https = { 'x-forwarded-for': '10.1.1.1, 203.0.113.9', 'x-forwarded-proto': 'https' };
  const unaware = await commandLine().serve();
  for (const headers of [https, {}])
    expect(await refusal((await through(unaware, headers)).request('register', ADA))).toBe('tls-required');
  expect(await refusal(through(unaware, {}, 'http://words.example'))).toBe('no-server');

  const server = await commandLine().serve('--trust-proxy', '127.0.0.0/8');
  const plain = await through(server, { ...https, 'x-forwarded-proto': 'https, http' });
  expect(await refusal(plain.request('register', ADA))).toBe('tls-required');
  await (await through(server, https, 'https://words.example')).request('register', ADA);
  await expect.poll(() => server.output.stderr).toContain('"user":"ada","address":"203.0.113.9"');
  for (const origin of ['https://evil.example', 'http://localhost', 'null'])
    expect(await refusal(through(server, https, origin))).toBe('no-server');
});
