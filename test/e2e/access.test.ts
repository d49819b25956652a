import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.js';

test("a closed server gets its first teacher, whose pupil joins the class's room with no code", async () => {
  const shell = commandLine({ env: { WORDQUIZZLE_REGISTRATION: 'closed' } });
  const { address } = await shell.serve();
  const cli = commandLine({ server: address, cwd: shell.cwd });
  expect((await cli.register('tess')).stderr).toContain('takes no new accounts');
  const { link } = await cli.json('admin', 'invite', '--teacher');
  expect((await cli.register('tess', '--invite', link)).status).toBe(0);
  expect(await cli.json('admin', 'teacher', 'TESS')).toEqual({ name: 'tess' });
  await cli.run('class', 'create', '7B');
  await writeFile(join(cli.cwd, 'names.txt'), 'Anna Rossi\n');
  const [{ name, password }] = (await cli.json('class', 'add', '7B', 'names.txt')).pupils;
  await cli.feed(`${password}\n`, 'login', name, '--password-stdin');

  const { code } = await cli.start('room', '--class', '7B', '--as', 'tess', '--json').event('roomOpened');
  for (const args of [[], [code]])
    expect((await cli.start('join', ...args, '--json').event('room')).you.name).toBe(name);
});
