import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { startWorld } from '../support/world.js';

test("a script makes a class from a school's list, and a pupil logs in with what it printed", async () => {
  const world = await startWorld();
  const [teacher, pupil] = [1, 2].map(() => commandLine({ server: world.address }));
  const file = join(tempFolder(), '7b.csv');
  writeFileSync(
    file,
    'Nr.;Name;Vorname;Geboren\r\n1;Groß;Jürgen;03.04.2014\r\n2;Neri;Mia;01.12.2013\r\n',
    'latin1',
  );
  await teacher.register('tess');
  expect(await teacher.json('class', 'create', '7B')).toMatchObject({ class: '7B' });
  const { pupils } = await teacher.json('class', 'add', '7B', file);
  expect(pupils.map((each) => each.pupil)).toEqual(['Jürgen Groß', 'Mia Neri']);

  const { name, password } = await teacher.json('class', 'reset-password', '7B', pupils[0].name);
  await pupil.feed(`${password}\n`, 'login', name, '--password-stdin');
  expect(await pupil.json('classmates')).toEqual({
    classes: [{ class: '7B', classmates: [{ name: pupils[1].name, online: false }], week: [] }],
  });
  expect(await teacher.json('class', 'delete', '7B')).toEqual({ class: '7B', accounts: 2 });
});
