import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { refusal } from '../support/basics.js';
import { friendsAt, startCluster } from '../support/cluster.js';
import { startDuel } from '../support/world.js';

const SLOW = { timeout: 120_000 };
/** For the tests that wait for a lease to run out. It must still outlast the stalls of a busy machine. */
const SHORT_LEASE = { WORDQUIZZLE_LEASE_MS: '1500' };
const PATIENT = { timeout: 30_000, interval: 50 };

/** Pairs who duel through the balancer without a break, and note every verdict and report that they get. */
async function startLoad({ anywhere }, pairs = 3) {
  const players = [];
  while (players.length < 2 * pairs) players.push(await anywhere.player(`p${players.length}`));
  const answers = new Map(
    (await fetchDeck(players[0], 'it-en')).map(({ word, answers }) => [word, answers[0]]),
  );
  const faults = [];
  let isRunning = true;
  for (const player of players) {
    Object.assign(player, { told: new Map(), reports: new Map(), verdicts: 0 });
    player.on('invitation', ({ invitation }) =>
      player.request('respond', { invitation, accept: true }).catch(() => {}),
    );
    player.on('matchEnded', (report) => player.reports.set(report.match, report));
    player.on('matchCalledOff', (event) => player.told.has(event.match) && faults.push(event));
    player.on('question', async ({ match, index, word }) => {
      await sleep(30);
      try {
        const { points } = await player.request('answer', { match, index, text: answers.get(word) });
        player.told.set(match, points);
        player.verdicts++;
      } catch (error) {
        if (isRunning) faults.push(error);
      }
    });
  }
  const duelling = Array.from({ length: pairs }, async (_, pair) => {
    const [host, guest] = players.slice(2 * pair);
    await host.request('addFriend', { name: guest.name });
    while (isRunning) {
      const { match } = await host
        .request('challenge', { name: guest.name, words: 5 })
        .catch(() => sleep(100, {}));
      if (match) await host.next('matchEnded', (event) => event.match === match).catch(() => {});
    }
  });
  const goesOn = async () => {
    const before = players.map(({ reports }) => reports.size);
    await expect
      .poll(
        () => players.filter(({ reports }, at) => reports.size < before[at] + 2).map(({ name }) => name),
        PATIENT,
      )
      .toEqual([]);
  };
  await goesOn();
  return {
    goesOn,
    /** Each duel in which an answer was acknowledged has ended with all of them, and is in the store once. */
    async expectNothingLost() {
      isRunning = false;
      await Promise.all(duelling);
      expect(faults).toEqual([]);
      for (const player of players) {
        await expect
          .poll(() => [...player.told.keys()].filter((match) => !player.reports.has(match)))
          .toEqual([]);
        const { matches } = await player.request('history', { limit: 1000 });
        expect(matches.map(({ match }) => match).sort()).toEqual([...player.reports.keys()].sort());
        expect(await player.request('score')).toEqual({ score: 10 * matches.length });
      }
    },
  };
}

test('a node that is killed under load loses nothing, and its players play on elsewhere', SLOW, async () => {
  const cluster = await startCluster({ env: SHORT_LEASE }, '--no-rate-limits');
  const { nodes, anywhere } = cluster;
  const [ada, lost] = await friendsAt([nodes[0], nodes[1]], 'ada', 'lost');
  const [bo] = await friendsAt([nodes[1]], 'bo');
  await ada.request('addFriend', { name: 'bo' });
  const snake = await startDuel(ada, bo, { mode: 'snake', seconds: 600 });
  const load = await startLoad(cluster);
  nodes[1].child.kill('SIGKILL');
  lost.close();

  await load.goesOn();
  await load.expectNothingLost();
  expect(await ada.next('matchCalledOff')).toMatchObject({
    match: snake,
    message: expect.stringContaining('stop or restart'),
  });
  expect((await ada.request('friends')).friends).toEqual([
    { name: 'bo', online: false },
    { name: 'lost', online: false },
  ]);
  const back = Object.assign(await anywhere.guest(), { name: 'bo' });
  await back.request('resume', { token: bo.token });
  expect(await startDuel(ada, back)).toBeTypeOf('string');
});

test('Connect Four against the bot goes on from its moves at another node', SLOW, async () => {
  const { nodes, anywhere } = await startCluster({ size: 2, env: SHORT_LEASE });
  const ada = await anywhere.player('ada');
  const { match } = await ada.request('challenge', { bot: true, mode: 'connect4', classic: true });
  await ada.next('board');
  await ada.request('move', { match, index: 0, move: '1' });
  await ada.next('change');
  nodes[0].child.kill('SIGKILL');
  expect((await ada.next('board')).board.cells[35]).toBe('0');
  const isHerTurn = () => refusal(ada.request('move', { match, index: 2, move: '2' }));
  await expect.poll(isHerTurn, PATIENT).toBe('not refused');
});

test('a node that was frozen cannot write a stale result, and joins again', SLOW, async () => {
  const { nodes } = await startCluster({ size: 2, env: { WORDQUIZZLE_LEASE_MS: '2400' } });
  const [ada, bo] = await friendsAt(nodes, 'ada', 'bo');
  // At bo's node, where its time runs out during the freeze with no points for ada.
  const match = await startDuel(ada, bo, { words: 1, seconds: 2 });
  await nodes[1].play(bo, 'r');
  const { word } = await ada.next('question');
  const text = await nodes[0].translate(word);
  nodes[1].child.kill('SIGSTOP');
  await expect
    .poll(() => ada.request('friends'), PATIENT)
    .toEqual({ friends: [{ name: 'bo', online: false }] });
  nodes[1].child.kill('SIGCONT');
  await expect.poll(nodes[1].events, PATIENT).toContain('store-back');
  await ada.request('answer', { match, index: 0, text });
  for (const player of [ada, bo]) {
    expect(await player.next('matchEnded')).toMatchObject({ match, outcome: 'draw', score: 2 });
    expect(await player.request('history')).toMatchObject({ total: 1, matches: [{ outcome: 'draw' }] });
  }
  expect(await startDuel(ada, bo)).toBeTypeOf('string');
});

test('every node can be replaced in turn under load', SLOW, async () => {
  const cluster = await startCluster({ size: 2 }, '--no-rate-limits');
  const load = await startLoad(cluster);
  for (const node of cluster.nodes.splice(0)) {
    node.child.kill('SIGTERM');
    expect(await node.done).toMatchObject({ status: 0, stderr: expect.not.stringContaining('"bug"') });
    cluster.nodes.push(await cluster.startNode());
    await load.goesOn();
  }
  await load.expectNothingLost();
});

test('a node that is told to stop lets a real-time game finish first', SLOW, async () => {
  const { nodes } = await startCluster({ size: 2 });
  const [ada, bo] = await friendsAt(nodes, 'ada', 'bo');
  const match = await startDuel(ada, bo, { mode: 'tanks', classic: true, seconds: 1 });
  nodes[1].child.kill('SIGTERM');
  expect(await ada.next('change', ({ change }) => change.tick === 40)).toMatchObject({ match });
  expect(await ada.next('matchEnded')).toMatchObject({ match, outcome: 'draw' });
  expect((await nodes[1].done).status).toBe(0);
});

test('while the store is dead requests are refused, and afterwards all goes on', SLOW, async () => {
  const { nodes, store } = await startCluster({ size: 2 });
  const [ada, bo, cy] = await friendsAt(nodes, 'ada', 'bo', 'cy');
  const { code } = await cy.request('openRoom', {});
  const match = await startDuel(ada, bo, { words: 2 });
  await Promise.all([nodes[0].play(ada, 'r'), nodes[1].play(bo, 'rw')]);
  const { word } = await ada.next('question');
  const answer = { match, index: 1, text: await nodes[0].translate(word) };

  await store.kill();
  for (const node of nodes) await expect.poll(node.events).toContain('store-lost');
  for (const request of [['pause', { match }], ['score'], ['quick']])
    await expect(ada.request(...request)).rejects.toMatchObject({
      code: 'storage-failed',
      message: expect.stringContaining('cannot reach its store'),
    });
  expect((await nodes[0].page('/healthz')).status).toBe(503);

  const verdict = ada.request('answer', answer);
  await ada.request('ping');
  await store.start();
  expect(await verdict).toMatchObject({ verdict: 'right', points: 4 });
  expect(await ada.next('matchEnded')).toMatchObject({
    match,
    score: 4,
    players: [{ points: 4 }, { points: 1 }],
  });
  expect(await bo.next('matchEnded')).toMatchObject({ match, score: 1 });
  await expect.poll(() => refusal(ada.request('joinRoom', { code })), PATIENT).toBe('not refused');
  expect((await nodes[0].page('/healthz')).status).toBe(200);
});

test('a store that hangs, or is full, is given up on and taken up again', SLOW, async () => {
  const { nodes, store } = await startCluster({ size: 2, env: SHORT_LEASE });
  const [ada, bo] = await friendsAt(nodes, 'ada', 'bo');
  const breaks = [
    [() => store.signal('SIGSTOP'), () => store.signal('SIGCONT')],
    [() => store.ask('CONFIG', 'SET', 'maxmemory', 1), () => store.ask('CONFIG', 'SET', 'maxmemory', 0)],
  ];
  for (const [round, [spoil, mend]] of breaks.entries()) {
    const times = (event) => nodes.map((node) => node.events().filter((each) => each === event).length);
    const match = await startDuel(ada, bo, { words: 1 });
    await nodes[0].play(ada, 'r');
    await spoil();
    expect(
      await refusal(
        ada
          .request('practice', { deck: 'fr-en' })
          .then(({ exercises }) => ada.request('review', { ...exercises[0], text: '' })),
      ),
    ).toBe('storage-failed');
    await expect.poll(() => times('store-lost'), PATIENT).toEqual(Array(2).fill(round + 1));
    expect((await nodes[0].page('/healthz')).status).toBe(503);
    await mend();
    await expect.poll(() => times('store-back'), PATIENT).toEqual(Array(2).fill(round + 1));
    await nodes[1].play(bo, 's');
    expect(await ada.next('matchEnded')).toMatchObject({ match, outcome: 'won', score: 2 * (round + 1) });
  }
});
