import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.js';
import { startCluster } from '../support/cluster.js';
import { answer, classroomIn, viewIn } from '../support/rooms.js';
import { startStore } from '../support/store.js';
import { peopleAt, startWorld } from '../support/world.js';

/** Each starts servers, and gives the one for the room and a way to kill it, which resolves to the one that goes on. */
const SERVERS = {
  async 'a lone server'() {
    const cli = commandLine();
    const start = async () => {
      const server = await cli.serve('--translate', 'never');
      return { ...server, ...peopleAt(server.address, { reconnect: false }) };
    };
    const first = await start();
    return { first, next: start };
  },
  async 'a node'() {
    const { nodes } = await startCluster({ size: 2, env: { WORDQUIZZLE_LEASE_MS: '1500' } });
    return { first: nodes[0], next: async () => nodes[1] };
  },
};

test.each(Object.keys(SERVERS))(
  'after a kill -9 of %s, its quiz is kept as of the last closed word',
  async (kind) => {
    const { first, next } = await SERVERS[kind]();
    const { host, code, pupils, run } = await classroomIn(first, ['Bo']);
    const cy = await first.player('cy');
    await cy.request('joinRoom', { code });
    const { right } = await run('next');
    await answer(pupils[0], 0, 'moth');
    await answer(cy, 0, right);
    await viewIn(cy, 'answer');
    await answer(cy, 1, (await run('next')).right);
    first.child.kill('SIGKILL');
    await first.done;

    const server = await next();
    const [teacher, pupil] = [await server.guest(), await server.guest()];
    await teacher.request('resume', { token: host.token, online: false });
    await pupil.request('resume', { token: cy.token, online: false });
    await expect
      .poll(async () => (await teacher.request('rooms')).rooms)
      .toMatchObject([{ code, phase: 'ended' }]);
    expect((await teacher.request('roomResults', { code })).summary.players).toMatchObject([
      { name: 'cy', typed: [right] },
      { name: 'Bo', typed: ['moth'] },
    ]);
    expect((await pupil.request('history')).matches).toMatchObject([
      { mode: 'quiz', reason: 'interrupted', place: 1 },
    ]);
    expect(await pupil.request('stats')).toMatchObject({ days: [{ answered: 1, right: 1 }] });
  },
);

test('a quiz pauses while the store is away, and goes on from the same word', async () => {
  const store = await startStore();
  const world = await startWorld({ store: store.url, drainSeconds: 0 });
  const { host, pupils, run } = await classroomIn(world, ['Bo']);
  const { right } = await run('next');
  await store.kill();
  await expect.poll(() => world.logs.join()).toContain('The store was lost');
  world.clock.advance(60_000);
  await store.start();
  for (const client of [host, pupils[0]])
    expect(await client.next('room', ({ paused }) => paused)).toMatchObject({
      index: 0,
      remainingMs: 20_000,
    });
  await run('resume');
  await answer(pupils[0], 0, right);
  expect((await viewIn(pupils[0], 'answer')).you).toMatchObject({ verdict: 'right' });
});
