import fs, {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from 'wordquizzle';
import { DAY_MS } from '../../src/base/clock.js';
import { readAdminPass } from '../../src/storage/folder/admin-pass.js';
import { commitRestore } from '../../src/storage/folder/backup.js';
import { backUpIfDue } from '../../src/storage/folder/daily-backups.js';
import { openDatabase } from '../../src/storage/folder/database.js';
import { removeAbandonedDrafts, withDraft } from '../../src/storage/folder/drafts.js';
import { claimFolder, whileReading } from '../../src/storage/folder/locks.js';
import { renamePatiently, renamePatientlySync } from '../../src/storage/folder/rename.js';
import { backUpFolder, exportUsers, restoreFolder } from '../../src/storage/folder/repair.js';
import { journalsIn, manualClock, readUsers, refusal, tempFolder } from '../support/basics.js';
import { startDuel, startWorld } from '../support/world.js';

const namesIn = (folder) => readUsers(folder).map(({ name }) => name);
const entriesOf = (folder, pattern) => readdirSync(folder).filter((name) => pattern.test(name));
const systemError = (code) => Object.assign(new Error(code), { code });

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** A store in use, whose changes stay in the journal until `database.snapshot()`. */
async function openStore() {
  const folder = tempFolder();
  onTestFinished(claimFolder(folder));
  const database = await openDatabase(folder, manualClock(), () => {}, new Map());
  onTestFinished(() => database.close());
  const register = (name) => database.transact(() => database.operations.register(name, 'hash'));
  return { folder, database, register };
}

test('a backup and an export hold what is only in the journal, and write nothing in the data folder', async () => {
  const { folder, register } = await openStore();
  register('ada');
  // LMDB's own lock file notes every read.
  const contents = () =>
    entriesOf(folder, /(?<!mdb-lock)$/).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
  const before = contents();
  const target = join(tempFolder(), 'monday');
  await backUpFolder(folder, target);
  expect([namesIn(folder), namesIn(target), journalsIn(target)]).toEqual([[], ['ada'], []]);
  expect([...(await exportUsers(folder))].join('')).toBe(readFileSync(join(target, 'users.json'), 'utf8'));
  expect(contents()).toEqual(before);
});

test('a snapshot waits for a copy, and changes do not', async () => {
  const { folder, database, register } = await openStore();
  register('ada');
  let snapshot: Promise<void>;
  await whileReading(folder, async () => {
    snapshot = database.snapshot();
    await backUpFolder(folder, join(tempFolder(), 'monday'));
    register('bo');
    expect(namesIn(folder)).toEqual([]);
  });
  await snapshot;
  expect(namesIn(folder)).toEqual(['ada', 'bo']);
});

test('only abandoned drafts are removed', async () => {
  const folder = tempFolder();
  const kept = ['backup-20270101T000000000Z', 'before-restore-20270101T000000000Z', 'film.partial'];
  for (const name of kept) mkdirSync(join(folder, name));
  const killed = tempFolder();
  await withDraft(folder, async (draft) => {
    mkdirSync(draft);
    cpSync(folder, killed, { recursive: true });
    const loneLock = join(killed, `staged-${basename(draft)}.lock`);
    writeFileSync(loneLock, '');
    utimesSync(loneLock, 0, 0);
    await Promise.all([folder, killed].map(removeAbandonedDrafts));
    expect(existsSync(draft)).toBe(true);
  });
  expect([readdirSync(folder), readdirSync(killed)]).toEqual([kept, kept]);
});

test('a restore whose reply is lost says whether it took effect', async () => {
  const { folder: backup, register } = await openStore();
  register('ada');
  const data = tempFolder();
  writeFileSync(join(data, 'users.json'), '{"version": 2, "users": []}');
  let commit: () => void;
  const cutOff = (isCommitted) =>
    restoreFolder(backup, data, async (staged) => {
      commit = () => commitRestore(data, staged);
      if (isCommitted) commit();
      throw new Error('The connection dropped.');
    });
  await expect(cutOff(false)).rejects.toThrow('The connection dropped.');
  // The request may still reach the server.
  expect(commit).toThrow();
  expect(readdirSync(data)).toEqual(['users.json']);

  const { users, replaced } = await cutOff(true);
  expect([users, namesIn(data), namesIn(replaced)]).toEqual([1, ['ada'], []]);
});

test('a restore request that fails its check leaves matches, players and backups alone', async () => {
  const { data, friends, play } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  await startDuel(ada, bo, { words: 1 });
  const { server, key } = readAdminPass(data);
  const admin = await connect(server);
  onTestFinished(() => admin.close());
  await admin.request('admin', { key });
  const { folder } = await admin.request('backUp');
  mkdirSync(join(data, 'staged-damaged'));
  writeFileSync(join(data, 'staged-damaged/users.json'), 'ruined');
  for (const staged of ['staged-damaged', basename(folder), '..', ''])
    expect(await refusal(admin.request('restore', { staged })), staged).toBe('storage-failed');
  await Promise.all([play(ada, 'r'), play(bo, 's')]);
  expect(await ada.next('matchEnded')).toMatchObject({ score: 2 });
  expect(namesIn(folder)).toEqual(['ada', 'bo']);
});

test('daily backups follow changes, and an old one goes only when a new one is whole and nobody reads it', async () => {
  const { folder, database, register } = await openStore();
  const clock = manualClock();
  const settings = {
    ...{ folder, clock, date: clock.now, count: 2, log() {} },
    hasUsers: async () => database.operations.health().users > 0,
    backUp: (target) => backUpFolder(folder, target),
  };
  const backups = () => entriesOf(folder, /^daily-/).map((name) => join(folder, name));
  const after = async (ms, overrides = {}) => {
    clock.advance(ms);
    await backUpIfDue({ ...settings, ...overrides });
    return backups().map((backup) => namesIn(backup).length);
  };
  expect(await after(DAY_MS / 2)).toEqual([]);
  register('ada');
  expect(await after(1)).toEqual([1]);
  await database.snapshot();
  expect(await after(DAY_MS)).toEqual([1]);
  register('bo');
  expect(await after(1)).toEqual([1, 2]);
  register('cy');
  expect(await after(1)).toEqual([1, 2]);

  await expect(after(DAY_MS - 9, { backUp: () => Promise.reject(systemError('EIO')) })).rejects.toThrow(
    'EIO',
  );
  vi.spyOn(fs.promises, 'statfs').mockResolvedValueOnce({ bavail: 1000, bsize: 4096 });
  syncBuiltinESMExports();
  await expect(after(1)).rejects.toThrow('the disk has 4 MB free');
  expect(await whileReading(backups()[0], () => after(1))).toEqual([1, 2, 3]);
  register('di');
  expect(await after(DAY_MS)).toEqual([3, 4]);

  register('ed');
  expect(await after(1, { date: () => clock.now() + 400 * DAY_MS })).toEqual([4, 5]);
  register('fay');
  expect(await after(DAY_MS)).toEqual([4, 6]);
});

test('a server makes its daily backup soon after it starts', async () => {
  const { data, clock, player } = await startWorld({ dailyBackups: 1 });
  await player('ada');
  clock.advance(5000);
  await expect.poll(() => entriesOf(data, /^daily-backup-20270101T/), { timeout: 10_000 }).toHaveLength(1);
  expect(namesIn(join(data, ...entriesOf(data, /^daily-/)))).toEqual(['ada']);
});

test.each([
  [renamePatiently, fs.promises, 'rename'],
  [renamePatientlySync, fs, 'renameSync'],
])('a rename is tried again while its file is in use, as on Windows (%#)', async (rename, module, name) => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'draft'), '');
  const spy = vi.spyOn(module, name);
  for (const code of ['EPERM', 'EBUSY'])
    spy.mockImplementationOnce(() => {
      throw systemError(code);
    });
  syncBuiltinESMExports();
  const move = async () => rename(join(folder, 'draft'), join(folder, 'final'));
  await move();
  await expect(move()).rejects.toThrow('ENOENT');
  expect([readdirSync(folder), spy.mock.calls.length]).toEqual([['final'], 4]);
});

test('neither a lock nor the journal is opened to append, which Windows could not lock or truncate', async () => {
  const spy = vi.spyOn(fs, 'openSync');
  syncBuiltinESMExports();
  (await openStore()).register('ada');
  const flags = spy.mock.calls.filter(([path]) => /[/.]lock$|journal-/.test(path)).map(([, flags]) => flags);
  expect(flags.length).toBeGreaterThan(2);
  for (const each of flags)
    expect(each & (fs.constants.O_RDWR | fs.constants.O_APPEND)).toBe(fs.constants.O_RDWR);
});
