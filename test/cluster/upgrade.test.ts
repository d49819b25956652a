import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createConnection, createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { startServer } from 'wordquizzle/server';
import { clock, copyOf, expectSameAnswers, logInAt, pathOf, RELEASE, read } from '../fixtures/format-1.js';
import { manualClock, readUsers, tempFolder } from '../support/basics.js';
import { watchingBugs } from '../support/bugs.js';
import { commandLine, jsonLines } from '../support/cli.js';
import { cleanUp } from '../support/lifetime.js';
import { startStore } from '../support/store.js';
import { peopleAt } from '../support/world.js';

const OLD_NODE = '000001';
const versionOf = (folder) => JSON.parse(readFileSync(join(folder, 'users.json'), 'utf8')).version;

async function connectedStore() {
  const store = await startStore();
  const redis = new Redis(store.url);
  cleanUp(() => redis.disconnect());
  return { ...store, redis };
}

/** As a node of the release left it when it was killed, a minute ago, in the middle of three duels. */
async function releasedStore() {
  const store = await connectedStore();
  await Promise.all(jsonLines(read('redis.jsonl')).map((command) => store.redis.call(...command)));
  await store.redis.zadd('wq:nodes', Date.now() - 60_000, OLD_NODE);
  return store;
}

/** The release's own scripts: a node joins, sends a heartbeat and writes a user, and an admin restores. */
const oldWrites = ({ redis }) =>
  [
    ['bus.lua', '0000ff', 'wq:0:', 2, 'join', OLD_NODE, 3, 'SET', 'wq:format', 1],
    ['bus.lua', '0000ff', 'wq:0:', 2, 'beat', 'silent'],
    ['commit.lua', '0000ff', 0, 0, 'user:old', 'v', '{"name":"old","score":0,"friends":[]}', 0],
    ['swap.lua', 'true', 'wq:users', 'nothing'],
  ].map(([script, ...args]) =>
    redis.eval(read(script), 0, ...args).then(
      () => 'done',
      ({ message }) => message.split(' ')[0],
    ),
  );

async function expectFenced(store) {
  expect(await Promise.all(oldWrites(store))).toEqual(Array(4).fill('WRONGTYPE'));
  expect(await store.redis.hexists('wq:users', 'old')).toBe(0);
}

async function startNode({ url }, options = {}) {
  const logs = [];
  const log = watchingBugs((message, fields) => logs.push({ message, ...fields }));
  const settings = { port: 0, httpPort: 0, translate: 'never', drainSeconds: 0, data: tempFolder() };
  const server = await startServer({ ...settings, store: url, clock, log, ...options });
  cleanUp(() => server.close());
  return { logs, address: `127.0.0.1:${server.port}` };
}

/** The players of the rated duels that the release left unfinished. */
const DUELLING = ['Ada', 'bo', 'di'];

test('of nodes that start at once, one backs the store up and upgrades it, and old nodes are shut out', async () => {
  const store = await releasedStore();
  const nodes = await Promise.all([1, 2, 3].map(() => startNode(store)));
  const backups = nodes.flatMap(({ logs }) => logs.filter(({ event }) => event === 'upgrade-backup'));
  expect(backups).toHaveLength(1);
  const [{ folder, message }] = backups;
  expect([message, versionOf(folder), readUsers(folder).length]).toEqual([
    expect.stringContaining(folder),
    1,
    6,
  ]);
  await expectFenced(store);
  expect(await store.redis.get('wq:format')).toBe('2');
  expect(await store.redis.keys('*scratch*')).toEqual([]);
  await expectSameAnswers(nodes[1].address, DUELLING);
  const ada = await logInAt(nodes[2].address, 'Ada');
  await ada.request('resign', { match: RELEASE.unfinished.later });
  expect(await ada.request('replay', { match: RELEASE.matches.duel })).toMatchObject(RELEASE.replay);
});

test("the release's unfinished duels go on from their last answer", async () => {
  const time = manualClock();
  time.jump(RELEASE.now - time.now());
  const { address } = await startNode(await releasedStore(), { clock: time });
  const { duel, bot, later } = RELEASE.unfinished;
  const { play } = peopleAt(address);
  const [bo, di, cy, ada, zoe] = await Promise.all(
    ['bo', 'di', 'cy', 'Ada', 'Zoë'].map((name) => logInAt(address, name)),
  );
  await Promise.all([di, cy, ada].map((player) => play(player, 'r')));
  const endOf = (player, id) => player.next('matchEnded', ({ match }) => match === id);
  expect(await endOf(bo, duel)).toMatchObject({
    outcome: 'lost',
    score: 6,
    players: [{ points: 1 }, { points: 4 }],
    missed: [{ typed: 'guess by bo' }],
  });
  expect(await endOf(zoe, later)).toMatchObject({ outcome: 'lost', players: [{ points: 4 }, { points: 1 }] });
  time.advance(60_000);
  expect(await endOf(cy, bot)).toMatchObject({
    players: [{ name: 'cy', points: 4 }, { name: 'Quizzle Bot' }],
  });
});

test('a store that began in this format is closed to old nodes too', async () => {
  const store = await connectedStore();
  await startNode(store);
  await expectFenced(store);
});

/** Passes commands on until one matches `pattern`. The store then hears no more, as from a node that was killed. */
async function dyingAt(pattern, port) {
  const proxy = createServer((near) => {
    const far = createConnection({ host: '127.0.0.1', port }).on('error', () => {});
    far.pipe(near.on('error', () => {}));
    near.on('close', () => far.destroy());
    near.on('data', (bytes) => {
      if (!pattern.test(bytes.toString())) return far.write(bytes);
      proxy.close();
      near.destroy();
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { url: `redis://127.0.0.1:${proxy.address().port}` };
}

test('an upgrade that is cut off at any stage keeps old nodes out, and the next start completes it', async () => {
  const store = await releasedStore();
  const records = await store.redis.hgetall('wq:records');
  for (const stage of [/\ncopy\r/, /\nhscan\r/, /\nzadd\r/, /LSET/]) {
    await expect(startNode(await dyingAt(stage, store.port))).rejects.toThrow(/could not be upgraded/);
    await expectFenced(store);
    expect(await store.redis.hgetall('wq:records')).toEqual(records);
    expect(await store.redis.pttl('wq:upgrade-lock')).toBeGreaterThan(0);
    // In place of a wait until the lock runs out.
    await store.redis.del('wq:upgrade-lock');
  }
  await expect(startNode(await dyingAt(/\ndel\r/, store.port))).rejects.toThrow();
  expect(await store.redis.get('wq:format')).toBe('2');
  await expectSameAnswers((await startNode(store)).address, DUELLING);
});

test('if no backup can be made, nothing is upgraded, and the old nodes may go on', async () => {
  const store = await releasedStore();
  const notAFolder = join(tempFolder(), 'file');
  writeFileSync(notAFolder, '');
  await expect(startNode(store, { data: notAFolder })).rejects.toThrow(/could not be upgraded: ENOTDIR/);
  expect(await store.redis.get('wq:format')).toBe('1');
  expect(await Promise.all(oldWrites(store))).toEqual(Array(4).fill('done'));
});

test('admin commands leave a store alone while old nodes run on it', async () => {
  const store = await releasedStore();
  const cli = commandLine({ env: { WORDQUIZZLE_STORE: store.url } });
  await store.redis.zadd('wq:nodes', Date.now() + 60_000, OLD_NODE);
  expect((await cli.run('admin', 'users')).stderr).toContain('Start a node of this version first');
  expect((await cli.run('admin', 'restore', pathOf('backup'))).stderr).toContain('Stop every node');
  expect(versionOf((await cli.json('admin', 'backup')).backup)).toBe(1);
  expect(await cli.json('admin', 'check')).toMatchObject({ users: 6 });
  expect(await store.redis.get('wq:format')).toBe('1');
});

test("the release's backup is restored into the release's store", async () => {
  const store = await releasedStore();
  const { replaced } = await commandLine().json('admin', 'restore', pathOf('backup'), '--store', store.url);
  expect(replaced).toContain('before-restore');
  expect(await store.redis.keys('wq:match:*')).toEqual([]);
  await expectFenced(store);
  await expectSameAnswers((await startNode(store)).address);
});

test("the release's folder moves into a store, and keeps its own format", async () => {
  const store = await connectedStore();
  const data = copyOf('killed');
  const moved = await commandLine().json(
    'admin',
    'migrate',
    'to-store',
    '--data',
    data,
    '--store',
    store.url,
  );
  expect(moved).toMatchObject({ users: 6, replays: 14 });
  expect([versionOf(data), readdirSync(data).filter((name) => name.includes('upgrad'))]).toEqual([1, []]);
  await expectSameAnswers((await startNode(store)).address);
});

test("the release's store moves into a folder, and keeps its own format", async () => {
  const store = await releasedStore();
  const data = tempFolder();
  await commandLine().run('admin', 'migrate', 'to-folder', '--data', data, '--store', store.url);
  expect(await store.redis.get('wq:format')).toBe('1');
  await expectSameAnswers((await startNode({}, { data })).address);
});
