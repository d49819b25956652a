import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { newCertificate } from '../../src/storage/certificate.js';
import { checkStore, connectToStore, withStore } from '../../src/storage/redis/connection.js';
import { DURABLE, startBalancer, startStore } from '../support/store.js';
import { PASSWORD, startWorld } from '../support/world.js';

const check = (store) => withStore({ store }, (redis) => checkStore(redis, { store }));
const startNode = (store) => startWorld({ store, translate: 'never', drainSeconds: 0, rateLimits: false });

test('after a failover that leaves connections open, a node finds the primary and has lost nothing', async () => {
  const settings = { ...DURABLE, 'repl-diskless-sync-delay': 0 };
  const first = await startStore(settings);
  const second = await startStore({ ...settings, replicaof: ['127.0.0.1', first.port] });
  await expect(check(second.url)).rejects.toThrow('is a replica');
  const ports = [first.port];
  const { server, logs, guest } = await startNode(`redis://${(await startBalancer(ports)).address}`);
  const health = async () => (await fetch(`http://127.0.0.1:${server.httpPort}/healthz`)).status;
  const register = async (name) => (await guest()).request('register', { name, password: PASSWORD });
  await expect.poll(() => first.ask('INFO', 'replication'), { interval: 100 }).toContain('state=online');
  await register('ada');

  await first.ask('FAILOVER');
  // The address follows only once the node has come back to the replica. The store worker stays idle throughout.
  await expect.poll(() => logs.join()).toContain('is a replica');
  ports[0] = second.port;
  await expect.poll(health, { interval: 50 }).toBe(200);
  await register('bo');
  expect((await second.ask('HKEYS', 'wq:users')).sort()).toEqual(['ada', 'bo']);
});

test("the manual's ACL user works, and one that lacks something is told what to grant", async () => {
  const { url, ask } = await startStore();
  const line = /^ACL SETUSER .*/m.exec(readFileSync('docs/cluster.md', 'utf8'))[0].split(' ');
  const store = `${url.replace('//', '//wordquizzle:SECRET@')}/2`;
  for (const [taken, advice] of [
    ['resetchannels', 'Grant it &wq:* with'],
    ['resetkeys resetchannels', 'Grant it ~wq:* &wq:* with'],
    ['resetkeys %R~wq:*', 'Grant it ~wq:* with'],
    ['-@scripting', 'Grant it +eval +evalsha with'],
    ['-subscribe -zadd', 'Grant it +subscribe +zadd with'],
    ['-config', '+config|get'],
    ['-select', "'select' command"],
  ]) {
    await ask(...line, ...taken.split(' '));
    await expect(check(store)).rejects.toThrow(advice);
    await ask('ACL', 'DELUSER', 'wordquizzle');
  }
  await ask(...line);
  const ada = await (await startNode(store)).player('ada');
  await ada.request('resign', await ada.request('challenge', { bot: true, mode: 'connect4', classic: true }));
  await ada.next('matchEnded');
});

test.each([
  ['localhost', ['localhost']],
  ['127.0.0.1', []],
])('rediss://%s sends the server names %j', async (host, expected) => {
  const pem = await newCertificate([host]);
  const names = [];
  const server = createServer({
    ...{ cert: pem, key: pem },
    SNICallback(name, done) {
      names.push(name);
      done(null);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const store = `rediss://${host}:${server.address().port}`;
  await expect(connectToStore({ store })).rejects.toThrow(/self.signed/);
  expect(names).toEqual(expected);
});
