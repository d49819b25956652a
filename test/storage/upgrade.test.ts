import fs, { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { OrderedIndex } from '../../src/domain/ordered-index.js';
import { openDatabase } from '../../src/storage/folder/database.js';
import { openDataFiles } from '../../src/storage/folder/open.js';
import { recoverFolder } from '../../src/storage/folder/repair.js';
import { historyPages } from '../../src/storage/migrations/002-match-results/history.js';
import { assignSeats, outcomesOf } from '../../src/storage/migrations/002-match-results/seats.js';
import {
  clock,
  copyOf,
  expectSameAnswers,
  logInAt,
  pathOf,
  RELEASE,
  read,
  withAllItsAnswers,
} from '../fixtures/format-1.js';
import { readUsers, refusal, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { startWorld } from '../support/world.js';

const backupsIn = (data) => readdirSync(data).filter((name) => name.startsWith('before-upgrade-'));
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const upgrade = async (data) => (await openDatabase(data, clock, () => {}, new Map())).close();

async function contentsOf(data) {
  const { low, accounts, records } = await openDataFiles(data, () => {});
  records.flush();
  const contents = { version: low.data.version, users: accounts.users(), records: [...records.entries()] };
  await records.close();
  return contents;
}

describe('a folder that the release left with a journal', () => {
  let world: Awaited<ReturnType<typeof startWorld>>;
  const reportOf = async (name, title) =>
    (await logInAt(world.address, name, { online: false })).request('report', {
      match: RELEASE.matches[title],
    });
  beforeAll(async () => {
    world = await startWorld({ data: copyOf('killed'), clock });
  });

  test('answers as the release did', async () => {
    await expectSameAnswers(world.address);
    const ada = await logInAt(world.address, 'Ada', { online: false });
    expect(await ada.request('replay', { match: RELEASE.matches.duel })).toMatchObject(RELEASE.replay);
  });

  test('has version 2 and the same users, and the log names a backup in the former format', async () => {
    const text = readFileSync(join(world.data, 'users.json'), 'utf8');
    expect(text).toBe(read('stopped/users.json').replace(/1, "journal": \d+/, '2, "journal": 0'));
    const backup = join(world.data, ...backupsIn(world.data));
    expect(world.logs).toEqual([expect.stringContaining(backup)]);
    expect(await contentsOf(backup)).toEqual(await contentsOf(copyOf('stopped')));
  });

  test.each([
    ['duel', 'Ada', 'bo'],
    ['draw', 'bo', 'Zoë'],
    ['own deck', 'Ada', 'bo'],
    ['deleted rival', 'Ada'],
    ['resigned', 'Ada', 'bo'],
    ['bot', 'Zoë'],
    ['classic', 'bo'],
    ['nicknames', 'Ada', 'bo'],
    ['swapped nicknames', 'Ada', 'bo'],
    ['played later', 'Ada', 'bo'],
    ['dismissed', 'bo', 'Zoë'],
    ['in between', 'Ada', 'Zoë'],
    ['in the journal', 'di', 'bo'],
  ])('gives the report of the match "%s" again, with its missed words', async (title, ...names) => {
    for (const name of names) {
      const { outcome, players, missed, winner, score } = RELEASE.reports[title][name];
      const report = await reportOf(name, title);
      expect(report).toMatchObject({ outcome, players, missed: missed.map(withAllItsAnswers), score });
      expect(report.winner).toBe(winner);
    }
  });

  test.each(['nicknames', 'swapped nicknames'])('knows who was who in the game with %s', async (title) => {
    expect([(await reportOf('bo', title)).seat, (await reportOf('Ada', title)).seat]).toEqual([1, 2]);
    expect(await refusal(reportOf('cy', title))).toBe('unknown-match');
  });

  test('shows the missed words of a deck that is gone, without their answers', async () => {
    const [{ word, typed }] = RELEASE.reports['deleted deck'].Ada.missed;
    expect((await reportOf('Ada', 'deleted deck')).missed).toEqual([{ word, typed, answers: [] }]);
  });

  test('has the same inboxes, and a challenge that was waiting can be played', async () => {
    const clients = {};
    for (const [name, { inbox }] of Object.entries(RELEASE.users)) {
      clients[name] = await logInAt(world.address, name);
      const told = () => clients[name].events.filter(({ event }) => event !== 'presence');
      await expect.poll(told).toMatchObject(inbox);
    }
    await clients.Ada.request('respond', { invitation: RELEASE.matches.waiting, accept: true });
    await world.play(clients.Ada, 'rr');
    expect(await clients.Zoë.next('matchEnded')).toMatchObject({
      outcome: 'lost',
      missed: RELEASE.reports.waiting.Zoë.missed,
    });
    expect((await clients.Ada.request('history')).matches[0].match).toBe(RELEASE.matches.waiting);
  });
});

test('upgraded records each carry a version, and hold no sentence', async () => {
  const data = copyOf('stopped');
  await upgrade(data);
  const { records } = await contentsOf(data);
  expect(
    records.filter(([key, value]) => value[0] !== 1 || /^(match|diary|mail|later|added-by):/.test(key)),
  ).toEqual([]);
  expect(records.filter(([key]) => key.startsWith('result:'))).toHaveLength(14);
  expect(JSON.stringify(records)).not.toMatch(/refused the|did not play|has left|matchEnded/);
});

test('a crash before any step of the upgrade loses nothing, and leaves one backup', async () => {
  const data = copyOf('killed');
  const images = [];
  const spies = ['renameSync', 'linkSync', 'rmSync'].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      images.push(tempFolder());
      cpSync(data, images.at(-1), { recursive: true });
      return real(...args);
    });
  });
  syncBuiltinESMExports();
  await upgrade(data).finally(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
  expect(images.length).toBeGreaterThan(10);
  const [before, after] = [await contentsOf(copyOf('stopped')), await contentsOf(data)];
  for (const image of images) {
    await upgrade(image);
    expect(readdirSync(image).filter((name) => name.endsWith('.partial'))).toEqual([]);
    // Without its seal a folder is opened without a scan, which saves a process.
    for (const folder of [image, join(image, ...backupsIn(image))]) rmSync(join(folder, 'seal.json'));
    expect(await contentsOf(image)).toEqual(after);
    expect(await contentsOf(join(image, ...backupsIn(image)))).toEqual(before);
  }
});

test('edits by hand are kept, and a user who was cut out can be put back', async () => {
  const data = copyOf('stopped');
  const { users } = JSON.parse(read('stopped/users.json'));
  const others = users.filter(({ name }) => name !== 'di');
  const edited = others.map((user) => ({
    ...user,
    class: '3b',
    friends: user.friends.filter((name) => name !== 'di'),
  }));
  writeFileSync(
    join(data, 'users.json'),
    JSON.stringify({ version: 1, school: 'Dante', users: edited }, null, 2),
  );
  await upgrade(data);
  expect(JSON.parse(readFileSync(join(data, 'users.json'), 'utf8'))).toEqual({
    version: 2,
    journal: 0,
    school: 'Dante',
    users: edited,
  });
  // This file says version 1, though the records beside it are converted.
  cpSync(pathOf('stopped/users.json'), join(data, 'users.json'));
  await expectSameAnswers((await startWorld({ data, clock })).address);
});

test('a lone users.json is upgraded', async () => {
  const data = tempFolder();
  cpSync(pathOf('stopped/users.json'), join(data, 'users.json'));
  await upgrade(data);
  expect(await contentsOf(data)).toEqual({ version: 2, users: readUsers(pathOf('stopped')), records: [] });
});

test('a folder that will not start is left in its format, and is upgraded once it is recovered', async () => {
  const data = copyOf('killed');
  edit(join(data, 'users.json'), (text) => text.replace('"name": "cy",', '"name": "cy", "class": "3b",'));
  await expect(upgrade(data)).rejects.toThrow(/was edited.*admin recover/);
  expect(await recoverFolder(data)).toMatchObject({ users: 6, leftOut: [] });
  await expectSameAnswers((await startWorld({ data, clock })).address);
});

test('a damaged record stops the upgrade, even in a folder without a seal', async () => {
  const data = copyOf('stopped');
  const path = join(data, 'records.mdb');
  writeFileSync(path, readFileSync(path, 'latin1').replaceAll('butterfly', 'butterfry'), 'latin1');
  rmSync(join(data, 'seal.json'));
  await expect(upgrade(data)).rejects.toThrow(/"cards:ada\/animals" is damaged/);
  expect(readFileSync(join(data, 'users.json'), 'utf8')).toBe(read('stopped/users.json'));
  expect(readdirSync(data).filter((name) => name.includes('upgrad'))).toEqual([]);
});

test('records whose users.json was lost are still upgraded after a recovery', async () => {
  const data = copyOf('stopped');
  rmSync(join(data, 'users.json'));
  await recoverFolder(data);
  await upgrade(data);
  expect(new Map((await contentsOf(data)).records).get('answer-count:di')).toEqual([1, 1]);
});

test("the release's backup is restored, whether the server runs or not", async () => {
  const cli = commandLine();
  const running = await startWorld({ clock });
  const stopped = join(tempFolder(), 'data');
  mkdirSync(stopped);
  for (const data of [running.data, stopped])
    expect(await cli.json('admin', 'restore', pathOf('backup'), '--data', data)).toMatchObject({ users: 6 });
  await expectSameAnswers(running.address);
  expect(await cli.run('admin', 'check', '--data', stopped)).toMatchObject({
    stdout: expect.stringContaining('All is well: 6 users'),
    stderr: expect.stringContaining('before-upgrade-'),
  });
  await expectSameAnswers((await startWorld({ data: stopped, clock })).address);
});

test.each([
  ['won', 1, ['lost', 'won']],
  ['lost', 0, ['lost', 'won']],
])('one who %s a classic game 8:0 under a nickname had seat %i', (outcome, seat, outcomes) => {
  const players = [
    ['Visitor', 0, 0, 0, 0],
    ['Ace', 8, 0, 0, 0],
  ];
  const seats = assignSeats('snake', players, [{ user: 'ada', outcome, attempts: [] }]);
  expect([seats.findIndex(Boolean), outcomesOf(players, seats)]).toEqual([seat, outcomes]);
});

test.each([1, 32, 33, 1100])(
  'a history of %i matches becomes an index that can be read and added to',
  (count) => {
    const ids = Array.from({ length: count }, (_, at) => `m${at}`);
    const pages = new Map(
      historyPages(
        'ada',
        ids.map((id, at) => [id, at]),
      ),
    );
    const table = Object.assign(pages, { getAll: (keys) => keys.map((key) => pages.get(key)) });
    const index = new OrderedIndex(table, 'history:ada');
    index.add(count, 'new');
    expect([index.size, index.highest()]).toEqual([count + 1, ['new', ...ids.toReversed()]]);
  },
);
