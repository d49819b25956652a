import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCertificate } from '../../src/storage/certificate.js';
import { tempFolder } from '../support/basics.js';
import { BIN, commandLine } from '../support/cli.js';
import { DURABLE, startStore } from '../support/store.js';
import { peopleAt, startWorld } from '../support/world.js';

const SECRET = 'hunter/2@x';
const withPassword = (url, password = SECRET) => url.replace('//', `//:${encodeURIComponent(password)}@`);
const refusedStart = async (cli, ...options) => {
  const { status, stdout, stderr } = await cli.run('serve', '--port', '0', '--http-port', '0', ...options);
  expect(status).toBe(1);
  expect(stdout + stderr).not.toContain('hunter');
  return stderr;
};

test.each([
  ['appendonly', 'no'],
  ['appendfsync', 'everysec'],
  ['no-appendfsync-on-rewrite', 'yes'],
  ['maxmemory-policy', 'allkeys-lru'],
])('a store with %s %s is refused at the start', async (setting, value) => {
  const { url } = await startStore({ ...DURABLE, [setting]: value });
  await expect(startWorld({ store: url, assumeDurable: true })).rejects.toThrow(`${setting} is "${value}"`);
});

test('a store that hides its settings is used only on the word of the admin', async () => {
  const { url } = await startStore({ ...DURABLE, 'rename-command': ['CONFIG', 'HIDDEN'] });
  const cli = commandLine();
  expect(await refusedStart(cli, '--store', url)).toContain('--assume-durable');
  expect((await cli.serve('--store', url, '--assume-durable')).listening).toMatchObject({ users: 0 });
});

test('a password and TLS in the URL work, and the password is never printed', async () => {
  const pem = join(tempFolder(), 'store.pem');
  writeFileSync(pem, await newCertificate(['127.0.0.1']));
  const store = await startStore((port) => ({
    ...DURABLE,
    ...{ port: 0, 'tls-port': port, 'tls-cert-file': pem, 'tls-key-file': pem, 'tls-auth-clients': 'no' },
    requirepass: SECRET,
  }));
  const url = `rediss://127.0.0.1:${store.port}/3`;
  const cli = commandLine({ env: { NODE_EXTRA_CA_CERTS: pem } });
  expect(await refusedStart(commandLine(), '--store', withPassword(url))).toMatch(/self.signed/);
  expect(await refusedStart(cli, '--store', withPassword(url, 'hunter3'))).toContain('WRONGPASS');
  expect(await refusedStart(cli, '--store', withPassword(url.replace(/3$/, '99')))).toContain('out of range');
  expect(await refusedStart(cli, '--store', url.replace('//', `//:${SECRET}@`))).toContain('Percent-encode');

  const node = await cli.serve('--store', withPassword(url));
  await peopleAt(node.address).player('ada');
  await store.kill();
  await expect.poll(() => node.output.stderr).toContain('store-lost');
  await store.start();
  await expect.poll(() => node.output.stderr).toContain('store-back');
  node.child.kill('SIGTERM');
  const { stdout, stderr } = await node.done;
  expect(stdout).toContain(url);
  expect(stdout + stderr).not.toContain('hunter');
});

test('a store that is not there is named', async () => {
  const store = await startStore();
  await store.kill();
  expect(await refusedStart(commandLine(), '--store', withPassword(store.url))).toContain(
    `Cannot use the store at ${store.url}: connect ECONNREFUSED`,
  );
});

test('a server that runs alone opens none of the code of a cluster', async () => {
  const loaded = async (...options) => {
    const node = await commandLine({ program: [process.execPath, BIN], env: { NODE_DEBUG: 'esm' } }).serve(
      ...options,
    );
    await peopleAt(node.address).player('ada');
    // ioredis is inlined, so the files' names alone do not show it.
    const files = new Set(node.output.stderr.match(/file:[^\s']+\/dist\/[\w-]+\.js\b/g));
    const texts = Array.from(files, (url) => readFileSync(new URL(url), 'utf8'));
    expect(texts).not.toEqual([]);
    return (
      /ioredis|redis-worker/.test(node.output.stderr) ||
      texts.some((text) => text.includes('node_modules/ioredis/'))
    );
  };
  expect(await loaded()).toBe(false);
  expect(await loaded('--store', (await startStore()).url)).toBe(true);
});
