import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readUsers, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

async function school(isRunning) {
  const cli = commandLine();
  const data = join(cli.cwd, 'data');
  // On the system's clock, which the admin's commands use too.
  const start = () => startWorld({ data, clock: undefined });
  let world = await start();
  const [ada, bo] = await world.friends('ada', 'bo');
  await giveDeck(ada);
  const stop = () => world.server.close();
  if (!isRunning) await stop();
  /** The code with which a login is refused, on the running server or a new one. */
  const login = async (name, password = PASSWORD) => {
    if (!isRunning) world = await start();
    const client = await world.guest();
    const code = await client.request('login', { name, password, online: false }).then(
      () => 'ok',
      (error) => error.code,
    );
    if (!isRunning) await stop();
    return code;
  };
  return { cli, data, ada, bo, login, admin: (...args) => cli.json('admin', ...args) };
}

describe.each([
  ['running', true],
  ['stopped', false],
])('with the server %s', (_, isRunning) => {
  const ending = isRunning ? 'login-ended' : 'shutting-down';

  test('users, show and check read the store, and give out no hash', async () => {
    const { cli, admin } = await school(isRunning);
    expect((await admin('users')).users).toContainEqual({ name: 'bo', score: 0, friends: 1, banned: false });
    expect(await admin('show', 'ADA')).toEqual({
      name: 'ada',
      score: 0,
      banned: false,
      online: isRunning,
      friends: ['bo'],
      blocked: [],
      logins: 1,
      decks: ['ada/animals'],
      matches: 0,
    });
    expect((await cli.run('admin', 'check')).stdout).toMatch(/^All is well: 2 users/);
    expect((await admin('show', 'nobody')).error.code).toBe('unknown-user');
  });

  test('reset-password, ban and delete take effect at once', async () => {
    const { cli, ada, bo, admin, login } = await school(isRunning);
    const { password } = await admin('reset-password', 'ada');
    expect([(await ada.closed).code, await login('ada'), await login('ada', password)]).toEqual([
      ending,
      'wrong-password',
      'ok',
    ]);
    await cli.feed(`${PASSWORD}\n`, 'admin', 'reset-password', 'ada', '--password-stdin');
    await admin('ban', 'bo');
    expect([(await bo.closed).code, await login('bo')]).toEqual([ending, 'banned']);
    await admin('unban', 'bo');
    await admin('delete', 'ada');
    expect([await login('bo'), await login('ada')]).toEqual(['ok', 'not-registered']);
    expect(await admin('show', 'bo')).toMatchObject({ friends: [] });
  });

  test('restore goes back to a backup, and keeps what it replaces', async () => {
    const { cli, data, admin, login } = await school(isRunning);
    await admin('backup', 'monday/');
    for (const name of ['.', ...readdirSync(join(cli.cwd, 'monday'))])
      expect(statSync(join(cli.cwd, 'monday', name)).mode & 0o077).toBe(0);
    expect((await admin('backup', 'monday')).error.message).toContain('exists already');
    await admin('delete', 'ada');
    writeFileSync(join(cli.cwd, 'bad.json'), '{"version": 1, "users": [{"name": "x"}]}');
    for (const backup of ['bad.json', 'nowhere'])
      expect((await admin('restore', backup)).error.message).toContain(backup);
    expect(await login('bo')).toBe('ok');

    const { users, replaced } = await admin('restore', 'monday');
    expect([users, await login('ada')]).toEqual([2, 'ok']);
    expect(await admin('show', 'ada')).toMatchObject({ friends: ['bo'], decks: ['ada/animals'] });
    expect(readUsers(replaced.startsWith('/') ? replaced : join(cli.cwd, replaced))).toMatchObject([
      { name: 'bo' },
    ]);
    expect(readdirSync(data).filter((name) => /^(?:restoring|staged|backup)/.test(name))).toEqual([]);
  });
});

test('restore works on a folder that is damaged or gone, and a crash half-way is mended', async () => {
  const { cli, data, admin } = await school(false);
  await admin('backup', 'monday');
  writeFileSync(join(data, 'users.json'), 'ruined');
  expect(await admin('restore', 'monday')).toMatchObject({ users: 2 });
  expect(await admin('restore', 'monday/users.json', '--data', 'new/home')).toMatchObject({ users: 2 });

  await admin('delete', 'ada');
  mkdirSync(join(data, 'restoring/replaced'), { recursive: true });
  for (const name of ['seal.json', 'records.mdb']) cpSync(join(cli.cwd, 'monday', name), join(data, name));
  cpSync(join(cli.cwd, 'monday/users.json'), join(data, 'restoring/users.json'));
  expect(await admin('show', 'ada')).toMatchObject({ decks: ['ada/animals'] });
});

test('a restore that was prepared but not asked for never happens, and commands may overlap', async () => {
  const { data, admin } = await school(false);
  const { backup } = await admin('backup');
  cpSync(backup, join(data, 'staged-by-a-killed-command'), { recursive: true });
  expect(await Promise.all([admin('ban', 'ada'), admin('ban', 'bo')])).toEqual([
    { name: 'ada' },
    { name: 'bo' },
  ]);
  expect((await admin('users')).users).toMatchObject([{ banned: true }, { banned: true }]);
});

test('a command on a copy of the folder leaves the running server alone', async () => {
  const { data, admin, login } = await school(true);
  const { backup } = await admin('backup');
  const copy = tempFolder();
  cpSync(backup, copy, { recursive: true });
  cpSync(join(data, 'admin.json'), join(copy, 'admin.json'));
  expect(await admin('delete', 'ada', '--data', copy)).toEqual({ name: 'ada' });
  expect(await login('ada')).toBe('ok');
});
