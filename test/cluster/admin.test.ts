import { once } from 'node:events';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createConnection, createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { clusterAdmin } from 'wordquizzle/server';
import { readUsers, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { startStore } from '../support/store.js';
import { giveDeck, peopleAt, startDuel, startWorld } from '../support/world.js';

const SLOW = { timeout: 120_000 };

let used: Awaited<ReturnType<typeof makeUsedFolder>>;
beforeAll(async () => {
  used = await makeUsedFolder();
});

function usedFolder() {
  const data = tempFolder();
  cpSync(used.data, data, { recursive: true });
  return { ...used, data };
}

/** A stopped server's folder with a little of everything, and the way to ask any server for all of it. */
async function makeUsedFolder() {
  const { server, data, friends, play, address } = await startWorld();
  const [ada, bo] = await friends('Ada', 'bo', 'Zoë');
  await giveDeck(ada);
  await bo.request('addDeck', await ada.request('shareDeck', { deck: 'animals' }));
  const match = await startDuel(ada, bo, { words: 2 });
  await Promise.all([play(ada, 'rr'), play(bo, 'ws'), ada.next('matchEnded')]);
  const allAt = async (at) => {
    const client = await peopleAt(at).guest();
    await client.request('resume', { token: bo.token, online: false });
    const asked = [
      ['ranking'],
      ['ranking', { all: true }],
      ['decks'],
      ['deck', { deck: 'Ada/animals' }],
      ['history'],
      ['replay', { match }],
    ];
    return Promise.all(asked.map((request) => client.request(...request))).finally(() => client.close());
  };
  const all = await allAt(address);
  await server.close();
  const path = join(data, 'users.json');
  writeFileSync(
    path,
    readFileSync(path, 'utf8')
      .replace('"users"', '"school": "Dante", "users"')
      .replace('"name": "bo",', '"name": "bo", "class": "3b",'),
  );
  return { data, all, allAt };
}

test('a folder goes into the store and back, whole', SLOW, async () => {
  const { data, all, allAt } = usedFolder();
  const { url } = await startStore();
  const cli = commandLine();
  const admin = (...args) => cli.run('admin', ...args, '--store', url);
  expect((await admin('migrate', 'to-store', '--data', data)).stdout).toMatch(
    /3 users, \d+ records and 1 replay/,
  );
  expect((await admin('migrate', 'to-store', '--data', data)).stderr).toContain('has users already');

  const node = await startWorld({ store: url });
  expect(await allAt(node.address)).toEqual(all);
  const sansJournal = (text) => text.replace(/"journal": \d+/, '');
  expect(sansJournal((await admin('export')).stdout)).toBe(
    sansJournal(readFileSync(join(data, 'users.json'), 'utf8')),
  );
  await peopleAt(node.address).player('cy');
  const back = join(tempFolder(), 'back');
  expect((await admin('migrate', 'to-folder', '--data', back)).stderr).toContain('Stop every node');
  await node.server.close();

  for (const folder of [back, data]) {
    const { stdout } = await admin('migrate', 'to-folder', '--data', folder);
    expect(stdout.includes('before-restore')).toBe(folder === data);
    expect(readUsers(folder).map(({ name }) => name)).toHaveLength(4);
    const { server, address } = await startWorld({ data: folder });
    const [ranking, , ...rest] = await allAt(address);
    expect([ranking, ...rest]).toEqual(all.toSpliced(1, 1));
    await server.close();
  }
});

test('the other admin commands work on a store', SLOW, async () => {
  const { data, all, allAt } = usedFolder();
  const { url } = await startStore();
  const cli = commandLine({ env: { WORDQUIZZLE_STORE: url } });
  await cli.run('admin', 'migrate', 'to-store', '--data', data);
  const node = await startWorld({ store: url });
  const backup = join(tempFolder(), 'monday');
  expect(await cli.json('admin', 'backup', backup)).toEqual({ backup });
  expect(await cli.json('admin', 'check')).toMatchObject({ users: 3 });
  expect(await cli.json('admin', 'reset-password', 'zoë')).toMatchObject({ name: 'Zoë' });
  expect(await cli.json('admin', 'appeals')).toEqual({ appeals: [] });
  await cli.run('admin', 'delete', 'ada');
  expect((await cli.json('admin', 'users')).users).toMatchObject([{ friends: 0 }, { friends: 0 }]);

  expect((await cli.run('admin', 'restore', backup)).stderr).toContain('Stop every node');
  await node.server.close();
  const { users, replaced } = await cli.json('admin', 'restore', backup);
  expect([users, readUsers(replaced).length]).toEqual([3, 2]);
  expect(await allAt((await startWorld({ store: url })).address)).toEqual(all);
});

test('a folder is exported too, to a private file that is new', async () => {
  const { data } = usedFolder();
  const cli = commandLine();
  const file = join(tempFolder(), 'users.json');
  await cli.run('admin', 'export', file, '--data', data);
  expect(JSON.parse(readFileSync(file, 'utf8')).users).toEqual(readUsers(data));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await cli.run('admin', 'export', file, '--data', data)).stderr).toContain('exists already');
});

test("a restore succeeds, once, if the store's last reply is lost", async () => {
  const store = await startStore();
  let isCut = false;
  const proxy = createServer((near) => {
    const far = createConnection(store.port, '127.0.0.1');
    let isSwapping = false;
    near.on('data', (bytes) => {
      isSwapping = !isCut && bytes.includes('[["wq:users"');
      far.write(bytes);
    });
    far.on('data', (bytes) => {
      isCut ||= isSwapping;
      if (isSwapping) near.destroy();
      else near.write(bytes);
    });
    near.on('error', () => {}).on('close', () => far.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const options = { store: `redis://127.0.0.1:${proxy.address().port}`, data: tempFolder(), progress() {} };
  const { users } = await (await clusterAdmin()).restore(options, join(used.data, 'users.json'));
  expect([isCut, users, await store.ask('HLEN', 'wq:users')]).toEqual([true, 3, 3]);
});
