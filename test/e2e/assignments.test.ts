import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/cli.js';
import { DUE, school, WORDS } from '../support/school.js';
import { openTerminal } from '../support/terminal.js';
import { PASSWORD, startWorld } from '../support/world.js';

test('a script does homework, a person sits a test, and the teacher marks it', async () => {
  const world = await startWorld();
  const { ada, assign } = await school(world);
  ada.close();
  const [teacher, pupil] = [1, 2].map(() => commandLine({ server: world.address }));
  const { assignment: homework } = await assign({ last: 2 });
  await teacher.feed(`${PASSWORD}\n`, 'login', 'teacher', '--password-stdin');
  const login = await pupil.feed(`${ada.password}\n`, 'login', ada.name, '--password-stdin');
  expect(login.stdout).toContain(`${homework}  animals · 7B · Homework · 2 words · due ${DUE}`);

  const events = jsonLines((await pupil.feed('cow\ncat\ndog\n', 'homework', homework, '--json')).stdout);
  expect(events.filter(({ event }) => event === 'question').map(({ word }) => word)).toEqual([
    'cane',
    'gatto',
    'cane',
  ]);
  expect(events.at(-1)).toMatchObject({ event: 'assignmentEnded', status: 'done' });

  const terms = [
    '--due',
    DUE,
    '--test',
    '--range',
    '3-4',
    '--minutes',
    '5',
    '--extra-time',
    'Ada Lovelace=2',
  ];
  const { assignment } = await teacher.json('class', 'assign', '7B', 'animals', ...terms);
  const terminal = openTerminal(pupil, ['play']);
  await terminal.shows(/Test · 2 words · due 2027-12-01 · 7 minutes/);
  await terminal.enter(/^›/m, `homework ${assignment}`);
  await terminal.enter(/Enter starts the test/, '');
  await terminal.shows(/7 min 1\/2/);
  const { word } = (
    await world.guest().then(async (client) => {
      await client.request('login', { name: ada.name, password: ada.password, online: false });
      return client.request('openAssignment', { assignment });
    })
  ).question;
  await terminal.enter(/1\/2 .* ›/, '/handin');
  await terminal.enter(/\/handin is no command here[\s\S]*1\/2 .* ›/, '=1+1');
  await terminal.enter(/2\/2 .* ›/, '/hand-in');
  await terminal.shows(/Your test is handed in/);

  const { pupils } = await teacher.json(
    'class',
    'results',
    '7B',
    assignment,
    '--typed',
    '--csv',
    'marks.csv',
  );
  expect(pupils[0]).toMatchObject({
    pupil: 'Ada Lovelace',
    name: ada.name,
    status: 'done',
    right: 0,
    wrong: 2,
  });
  expect(pupils[0].answers).toEqual([{ word, typed: '=1+1', verdict: 'wrong' }]);
  expect(readFileSync(join(teacher.cwd, 'marks.csv'), 'utf8')).toMatch(
    /^\uFEFF"Pupil",.*"farfalla".*\r\n"Ada Lovelace",.*"Done",0,2,.*"'=1\+1"/,
  );
  expect(await teacher.json('class', 'overrule', '7B', assignment, ada.name, word)).toEqual({ changed: 1 });
  for (const command of ['delete-assignment', 'release']) {
    const asked = openTerminal(teacher, ['class', command, '7B', assignment]);
    await asked.enter(/\? \(y/, 'n');
    await asked.shows(/Nothing was changed\.\nstatus 1/);
  }
  await teacher.run('class', 'release', '7B', assignment);
  await terminal.enter(/^›/m, `homework ${assignment}`);
  await terminal.shows(
    new RegExp(`${WORDS[word === 'cavallo' ? 'farfalla' : 'cavallo']}.*1 of 2 right`, 's'),
  );
  expect((await teacher.run('class', 'marks', '7B')).stdout).toMatch(/Ada Lovelace +1 +1/);
});
