import { mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { journalsIn } from '../support/basics.js';
import { answer, classroomIn, viewOf } from '../support/rooms.js';
import { startWorld } from '../support/world.js';

test('a quiz that the disk refuses tells its host, stays whole for them, and is stored once the disk is back', async () => {
  const { world, host, code, pupils, run } = await classroomIn(await startWorld(), ['Ada']);
  await answer(pupils[0], 0, (await run('next')).right);
  const second = await run('next');
  expect(second.host).not.toHaveProperty('unsaved');
  // A change to a user brings a snapshot, after which the journal needs a new file.
  await world.player('bo');
  await expect.poll(() => journalsIn(world.data)).toEqual([]);
  const { journal } = JSON.parse(readFileSync(join(world.data, 'users.json'), 'utf8'));
  const obstacle = join(world.data, `journal-${journal + 1}.log`);
  mkdirSync(obstacle);
  await answer(pupils[0], 1, second.right);
  expect(await viewOf(host)).toMatchObject({ phase: 'answer', host: { unsaved: true } });
  const whole = { players: [{ marks: 'rr' }] };
  expect((await run('end')).host).toMatchObject({ unsaved: true, summary: whole });
  await host.request('joinRoom', { code });
  expect((await viewOf(host)).host).toMatchObject({ unsaved: true, summary: whole });

  rmdirSync(obstacle);
  world.clock.advance(5000);
  expect(await host.request('roomResults', { code })).toMatchObject({ phase: 'ended', summary: whole });
});
