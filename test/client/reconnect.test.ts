import { expect, test } from 'vitest';
import { connectWebSocket } from 'wordquizzle';
import { WebSocket } from 'ws';
import { sharedWorld } from '../e2e/shared-world.js';
import { refusal, seededRandom } from '../support/basics.js';
import { commandLine, jsonLines } from '../support/cli.js';
import { badNetwork } from '../support/network.js';
import { wordList } from '../support/translator.js';
import { PASSWORD, peopleAt, startDuel, startWorld, watched } from '../support/world.js';

const emptyWorld = sharedWorld();

/** ada is behind a bad network; her friend bo is not. */
async function scene({ overWebSocket = false, delaysOf, world = emptyWorld() } = {}) {
  const network = await badNetwork(overWebSocket ? world.server.httpPort : world.server.port, delaysOf);
  const connection = overWebSocket
    ? connectWebSocket(() => new WebSocket(`ws://${network.address}/ws`)).then(watched)
    : undefined;
  const ada = await peopleAt(network.address).player('ada', connection);
  const bo = await world.player('bo');
  await ada.request('addFriend', { name: 'bo' });
  const isBack = () => new Promise((resolve) => ada.onConnection((isConnected) => isConnected && resolve()));
  return { world, network, ada, bo, isBack };
}

test.each([
  ['TCP', 'toServer', false],
  ['TCP', 'toClient', false],
  ['WebSocket', 'toClient', true],
])(
  'over %s, an answer cut off on the way %s counts once, and no question comes twice',
  async (_, way, overWebSocket) => {
    const { world, network, ada, bo } = await scene({ overWebSocket });
    await startDuel(ada, bo, { words: 3 });
    await world.play(ada, 'r');
    const { match, index, word } = await ada.next('question');
    network.swallow(way);
    const verdict = ada.request('answer', { match, index, text: await world.translate(word) });
    if (way === 'toClient') await bo.next('progress', ({ answered }) => answered === 2);
    network.cut();
    expect(await verdict).toMatchObject({ verdict: 'right', points: 4 });
    await Promise.all([world.play(ada, 'r'), world.play(bo, 'sss')]);
    expect(await ada.next('matchEnded')).toMatchObject({ score: 6 });
    expect((await ada.received('question')).map((each) => each.index)).toEqual([0, 1, 2]);
    expect(await ada.received('matchStarted')).toHaveLength(1);
  },
);

test('a match waits 30 seconds for a player who dropped; one who is later still gets the report', async () => {
  const { world, network, ada, bo, isBack } = await scene();
  const dropFor = async (ms) => {
    network.isDown = true;
    network.cut();
    await bo.next('progress', ({ status }) => status === 'away');
    world.clock.advance(ms);
    network.isDown = false;
    await isBack();
  };
  await startDuel(ada, bo, { words: 2, seconds: 100 });
  await world.play(bo, 'ss');
  await dropFor(29_900);
  await world.play(ada, 'r');
  await dropFor(30_000);
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'won', missed: [expect.anything()] });
});

test('a challenge whose reply was lost is found again, and another change is not repeated blindly', async () => {
  const { network, ada, bo } = await scene();
  network.swallow('toClient');
  const [duel, removal] = [startDuel(ada, bo), refusal(ada.request('unblock', { name: 'bo' }))];
  const { match } = await bo.next('matchStarted');
  network.cut();
  expect([await duel, await removal]).toEqual([match, 'interrupted']);
});

test('a dead connection is found by heartbeat, so nobody stays online; a live one is kept', async () => {
  const { world, network, bo } = await scene({ world: await startWorld() });
  const login = async () =>
    refusal((await world.guest()).request('login', { name: 'ada', password: PASSWORD }));
  network.isDown = true;
  network.swallow('toServer', 'toClient');
  for (let seconds = 0; seconds < 22.5; seconds += 2.5) {
    if (seconds === 15) expect(await login()).toBe('already-online');
    world.networkClock.advance(2500);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  expect(await bo.next('presence', ({ online }) => !online)).toMatchObject({ name: 'ada' });
  expect(await login()).toBe('not refused');
  expect(bo.events.map(({ event }) => event)).not.toContain('heartbeat');
});

test('a client that comes back does not push out the one that its user has started since', async () => {
  const { world, network, ada } = await scene();
  network.isDown = true;
  network.cut();
  const phone = await world.guest();
  await phone.request('resume', { token: ada.token });
  network.isDown = false;
  expect((await ada.closed).code).toBe('replaced');
  expect(await phone.request('score')).toEqual({ score: 0 });
});

test('the command line plays on after a drop, and after a crash of the server it is told', async () => {
  const host = commandLine();
  const options = ['--dictionary', wordList('uno\tyes\ndue\tyes')];
  const server = await host.serve(...options);
  const network = await badNetwork(server.listening.port);
  const cli = commandLine({ server: network.address });
  await cli.register('ada');
  const first = cli.start('challenge', '--bot', '--json');
  await first.event('question');
  network.cut();
  first.type('yes\nyes');
  const { status, stdout, stderr } = await first.done;
  expect([status, stderr]).toEqual([0, 'The connection was lost. Trying again…\nConnected again.\n']);
  const events = jsonLines(stdout).map(({ event }) => event);
  expect(events.filter((event) => event !== 'progress')).toEqual([
    'matchStarted',
    'question',
    'verdict',
    'question',
    'verdict',
    'matchEnded',
  ]);

  const second = cli.start('challenge', '--bot', '--json');
  await second.event('question');
  server.child.kill('SIGKILL');
  await server.done;
  await host.serve(...options, '--port', String(server.listening.port));
  expect(jsonLines((await second.done).stdout).at(-1).error.message).toMatch(/The match is off.*restart/);
});

test.each([
  [
    '30% lost, 30% doubled and all out of order',
    30,
    (random) => [0.7, 0.3].filter((share) => random() < share).map(() => random() * 40),
  ],
  ['all lost', 3, () => []],
])('with datagrams %s, each invitation is shown exactly once', async (_, count, delays) => {
  const random = seededRandom(30);
  const { world, ada, bo } = await scene({ delaysOf: () => delays(random) });
  const ticking = setInterval(() => world.clock.advance(125), 25);
  for (let n = 0; n < count; n++) {
    const match = await startDuel(bo, ada);
    for (const each of [ada, bo]) await each.request('resign', { match });
    await bo.next('matchEnded');
  }
  clearInterval(ticking);
  const shown = (await ada.received('invitation')).map(({ invitation }) => invitation);
  expect(shown).toEqual((await bo.received('matchStarted')).map(({ match }) => match));
});

test('an acceptance and a last answer whose replies were lost both get them after all', async () => {
  const { world, network, ada, bo } = await scene({ delaysOf: () => [] });
  const challenge = bo.request('challenge', { name: 'ada', words: 1 });
  const { invitation } = await ada.next('invitation');
  network.swallow('toClient');
  const accepted = ada.request('respond', { invitation, accept: true });
  await challenge;
  network.cut();
  expect(await accepted).toEqual({});

  await world.play(bo, 's');
  const { match, index, word } = await ada.next('question');
  network.swallow('toClient');
  const verdict = ada.request('answer', { match, index, text: await world.translate(word) });
  await bo.next('matchEnded');
  network.cut();
  expect(await verdict).toMatchObject({ verdict: 'right' });
  expect(await ada.next('matchEnded')).toMatchObject({ score: 2 });
  await bo.request('resume', { token: bo.token });
  expect(await refusal(bo.request('respond', { invitation, accept: true }))).toBe('unknown-invitation');
});
