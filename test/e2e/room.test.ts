import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { ANIMALS, giveDeck, PASSWORD, startWorld } from '../support/world.js';
import { sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

/** A teacher with a deck, and a pupil's machine with no account. */
async function school(world = emptyWorld()) {
  const teacher = commandLine({ server: world.address, env: { LC_ALL: 'en_US.UTF-8' } });
  await teacher.register('teacher');
  const client = await world.guest();
  await client.request('login', { name: 'teacher', password: PASSWORD, online: false });
  await giveDeck(client);
  return { world, teacher, pupil: commandLine({ server: world.address }) };
}

async function viewWhere(process, fits) {
  for (;;) {
    const view = await process.event('room');
    if (fits(view)) return view;
  }
}
const inPhase = (process, wanted) => viewWhere(process, ({ phase }) => phase === wanted);

test('a room is hosted and played by scripts, and its results are saved, then and later', async () => {
  const { teacher, pupil } = await school();
  const host = teacher.start('room', '--deck', 'animals', '--words', '2', '--csv', 'out.csv', '--json');
  const { code } = await host.event('roomOpened');
  const [ada, bo] = ['Ada', '=Bo'].map((name) => pupil.start('join', code, '--name', name, '--json'));
  await Promise.all([inPhase(ada, 'lobby'), inPhase(bo, 'lobby')]);
  const words = [];
  for (const wrongAnswer of ['zzz', '']) {
    host.type('');
    words.push((await inPhase(host, 'question')).word);
    ada.type(ANIMALS[words.at(-1)]);
    bo.type(wrongAnswer);
    await inPhase(host, 'answer');
  }
  host.type('');
  for (const { done } of [host, ada, bo]) expect(await done).toMatchObject({ status: 0, stderr: '' });

  const csv = `\uFEFF"Place","Name","Points","Right","${words.join('","')}"\r\n1,"Ada",300,2,1,1\r\n2,"'=Bo",0,0,0,\r\n`;
  expect(readFileSync(join(teacher.cwd, 'out.csv'), 'utf8')).toBe(csv);
  expect(await teacher.run('room', code, '--csv', 'again.csv')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Words that the class missed:.*wrote: zzz/s),
  });
  expect(readFileSync(join(teacher.cwd, 'again.csv'), 'utf8')).toBe(csv);
});

test('in terminals, a pupil picks a choice by its number and the host sees the leaderboard', async () => {
  const { world, teacher, pupil } = await school();
  const host = openTerminal(teacher, ['room', '--deck', 'animals', '--choices']);
  const [, code] = await host.shows(/code is (\w+)/);
  const ada = openTerminal(pupil, ['join', code.toLowerCase()]);
  await ada.enter(/Your nickname:/, 'Ada');
  await ada.shows(/You are in as Ada/);
  world.clock.advance(200);
  await host.enter(/1 player Ada/, '');
  const [, word] = await ada.shows(/1\/3 (\w+)/);
  const [, number] = await ada.shows(new RegExp(`(\\d)  ${ANIMALS[word]}`));
  await host.enter(/0 of 1 have answered/, 'pause');
  await ada.shows(/Paused/);
  await host.enter(/Paused/, 'resume');
  await ada.enter(/›$/, number);
  await ada.shows(/right \+150/);
  await host.enter(/1 of 1 right\n +1 +150 +Ada/, 'end');
  await host.shows(/Nobody missed a word/);
  for (const terminal of [host, ada]) expect(await terminal.ended()).toEqual({ status: 0, isRestored: true });
});

test('a pupil who runs join again has their seat back, until the host removes them', async () => {
  const { teacher, pupil } = await school();
  const host = teacher.start('room', '--deck', 'animals', '--json');
  const { code } = await host.event('roomOpened');
  const joining = ['join', code, '--name', 'Ada', '--json'];
  const first = pupil.start(...joining);
  await inPhase(first, 'lobby');
  expect(JSON.parse((await pupil.run(...joining)).stdout).error.code).toBe('name-taken');
  host.type('start');
  first.type(ANIMALS[(await inPhase(first, 'question')).word]);
  await inPhase(first, 'answer');
  first.child.kill('SIGKILL');
  await first.done;

  const second = pupil.start(...joining);
  expect((await second.event('room')).you).toMatchObject({ name: 'Ada', points: 150 });
  host.type('remove ada');
  expect(await second.done).toMatchObject({ status: 1, stdout: expect.stringContaining('removed you') });
});

test('a wrong code, or a file that cannot be written, is explained before anything starts', async () => {
  const { teacher, pupil } = await school();
  expect(await pupil.run('join', '000000', '--name', 'Ada')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No open room has the code'),
  });
  writeFileSync(join(teacher.cwd, 'old.csv'), 'kept');
  for (const file of ['old.csv', 'nowhere/new.csv'])
    expect(await teacher.run('room', '--csv', file)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(file),
    });
});

test('rooms lists a quiz after a restart, and its results are saved with what was typed, until it is deleted', async () => {
  const { world, teacher } = await school(await startWorld());
  const host = teacher.start('room', '--deck', 'animals', '--words', '1', '--json');
  const { code } = await host.event('roomOpened');
  const ada = await world.player('ada');
  await ada.request('joinRoom', { code, nickname: 'Ada' });
  host.type('');
  const { word } = await ada.next('room', ({ phase }) => phase === 'question');
  await ada.request('answerInRoom', { index: 0, text: '=SUM(1;"2")' });
  await inPhase(host, 'answer');
  host.type('');
  await host.done;
  await world.server.close();
  await startWorld({ data: world.data, port: world.server.port });

  expect((await teacher.json('rooms')).rooms).toMatchObject([{ code, mode: 'quiz', phase: 'ended' }]);
  expect((await teacher.run('rooms')).stdout).toContain(`${code}  ended  quiz · animals · 1 player`);
  expect(jsonLines((await teacher.run('room', code, '--json')).stdout)).toMatchObject([
    { event: 'roomOpened', code },
    { event: 'room', phase: 'ended', host: { summary: { players: [{ name: 'Ada' }] } } },
  ]);
  expect((await teacher.run('room', code, '--csv', 'typed.csv', '--typed')).status).toBe(0);
  expect(readFileSync(join(teacher.cwd, 'typed.csv'), 'utf8')).toBe(
    `\uFEFF"Place","Name","Points","Right","${word}"\r\n1,"Ada",0,0,"'=SUM(1;""2"")"\r\n`,
  );
  expect(await teacher.json('rooms', 'delete', code)).toEqual({});
  expect((await teacher.json('rooms')).rooms).toEqual([]);
  expect((await teacher.json('room', code)).error.code).toBe('unknown-room');
});

test('the host sees who has left a quiz and removes them, and the quiz enters a history', async () => {
  const { world, teacher, pupil } = await school();
  const host = openTerminal(teacher, ['room', '--deck', 'animals']);
  const [, code] = await host.shows(/code is (\w+)/);
  const [ada, bo] = await Promise.all([world.player('ada'), world.player('bo')]);
  for (const each of [ada, bo]) await each.request('joinRoom', { code });
  host.press('\r');
  const { word } = await ada.next('room', ({ phase }) => phase === 'question');
  for (const each of [ada, bo]) await each.request('answerInRoom', { index: 0, text: ANIMALS[word] });
  await bo.request('leaveRoom');
  world.clock.advance(200);
  await host.enter(/Left, .*: bo\n›$/, 'remove bo');
  host.press('end\r');
  await host.shows(/The room has ended\.\n +1 +150 +ada\n\nNobody missed/);

  await pupil.feed(`${PASSWORD}\n`, 'login', 'ada', '--password-stdin');
  const [, match] = /([\da-f]{12}) .* 150 {2}place 1 of 1 · quiz · /.exec(
    (await pupil.run('history')).stdout,
  );
  expect((await pupil.run('report', match)).stdout).toMatch(/^You are number 1 of 1\. The host ended it\./);
});

test('the results of a room for games are saved when it closes, and later', async () => {
  const { world, teacher } = await school();
  const host = teacher.start('room', '--mode', 'snake', '--classic', '--csv', 'now.csv', '--json');
  const { code } = await host.event('roomOpened');
  const bo = await world.player('bo');
  await bo.request('joinRoom', { code });
  host.type('');
  await bo.request('resign', { match: (await bo.next('matchStarted')).match });
  await host.event('matchEnded');
  host.type('end');
  expect(await host.done).toMatchObject({ status: 0, stderr: '' });
  expect((await teacher.run('room', code, '--csv', 'later.csv')).stdout).toMatch(
    /Snake · room \w+ · ended\n +1 +0 +teacher · 1 win/,
  );
  for (const file of ['now.csv', 'later.csv'])
    expect(readFileSync(join(teacher.cwd, file), 'utf8')).toBe(
      '\uFEFF"Place","Name","Points","Right"\r\n1,"teacher",0,0\r\n2,"bo",0,0\r\n',
    );
});
