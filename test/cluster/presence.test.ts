import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { EVENTS, REQUESTS } from '../../src/protocol/messages.js';
import { refusal } from '../support/basics.js';
import { friendsAt, startCluster } from '../support/cluster.js';
import { rawUdp } from '../support/raw.js';
import { startStore } from '../support/store.js';
import { accept, PASSWORD, startDuel, startWorld } from '../support/world.js';

const SLOW = { timeout: 120_000 };

let cluster: Awaited<ReturnType<typeof startCluster>>;
let count = 0;
beforeAll(async () => {
  cluster = await startCluster();
}, SLOW.timeout);

/** The tests share three nodes, and so need names of their own. */
const fresh = (...names) => {
  count++;
  return names.map((name) => name + count);
};

test('friends at different nodes see each other, and duel in every mode', SLOW, async () => {
  const { nodes } = cluster;
  const [ada, bo, cy] = await friendsAt(nodes, 'ada', 'bo', 'cy');
  expect(await bo.next('friendAdded')).toMatchObject({ name: 'ada' });
  cy.close();
  await ada.next('presence', ({ name, online }) => name === 'cy' && !online);
  expect((await ada.request('friends')).friends).toEqual([
    { name: 'bo', online: true },
    { name: 'cy', online: false },
  ]);

  const match = await startDuel(ada, bo, { words: 2 });
  const watcher = await nodes[2].guest();
  await watcher.request('guest');
  await watcher.request('watch', await ada.request('share', { match }));
  await Promise.all([nodes[0].play(ada, 'rr'), nodes[1].play(bo, 'ws')]);
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'won', score: 4 });
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost', score: -1 });
  expect(await watcher.next('matchEnded')).toMatchObject({ watching: true, winner: 0 });
  expect((await ada.request('replay', { match })).events.at(-1)).toMatchObject({ outcome: 'won' });
  expect((await bo.request('ranking')).ranking).toEqual([
    { name: 'ada', score: 4 },
    { name: 'bo', score: -1 },
  ]);

  for (const mode of ['connect4', 'snake', 'tanks']) {
    const game = await startDuel(bo, ada, { mode });
    await Promise.all([ada, bo].map((each) => each.next('board', (event) => event.match === game)));
    await bo.request('resign', { match: game });
    expect(await ada.next('matchEnded'), mode).toMatchObject({ match: game, outcome: 'won' });
  }
  await Promise.all([ada.request('rematch'), accept(bo)]);
  expect(await ada.next('matchStarted', ({ series }) => series)).toMatchObject({ series: { wins: [1, 0] } });
});

test('strangers at different nodes meet by quick match, and in rooms by their code', SLOW, async () => {
  const { nodes } = cluster;
  const [ada, bo, cy] = await Promise.all(fresh('ada', 'bo', 'cy').map((name, at) => nodes[at].player(name)));
  for (const [mode, players] of [
    ['duel', [ada, bo]],
    ['connect4', [bo, cy]],
    ['tanks', [cy, ada]],
    ['snake', [ada, bo]],
  ]) {
    const [one, other] = await Promise.all(players.map((each) => each.request('quick', { mode })));
    expect(one, mode).toEqual(other);
    if (mode === 'snake') expect(await cy.request('quick', { mode })).toEqual(one);
    for (const each of [ada, bo, cy]) await each.request('resign', one).catch(() => {});
    for (const each of players) await each.next('matchEnded', ({ match }) => match === one.match);
  }

  const quiz = await ada.request('openRoom', { words: 1 });
  const guest = await nodes[2].guest();
  await guest.request('guest');
  await guest.request('joinRoom', { code: quiz.code.toLowerCase(), nickname: 'Di' });
  await ada.request('runRoom', { command: 'next' });
  expect(await guest.next('room', ({ phase }) => phase === 'question')).toMatchObject({ code: quiz.code });
  await ada.request('leaveRoom');

  const { code } = await bo.request('openRoom', { mode: 'tanks' });
  for (const each of [ada, cy, guest]) await each.request('joinRoom', { code, nickname: each.name ?? 'Di' });
  await bo.request('runRoom', { command: 'next' });
  expect((await guest.next('matchStarted')).players).toEqual([bo.name, ada.name, cy.name, 'Di']);
});

test('a user is online once, comes back through any node, and is banned at all of them', SLOW, async () => {
  const { nodes, cli, store } = cluster;
  const [ada, bo] = await friendsAt(nodes, ...fresh('ada', 'bo'));
  const match = await startDuel(ada, bo, { words: 2 });
  await nodes[0].play(ada, 'r');
  const again = await nodes[2].guest();
  expect(await refusal(again.request('login', { name: ada.name, password: PASSWORD }))).toBe(
    'already-online',
  );
  expect(await again.request('resume', { token: ada.token })).toMatchObject({ match });
  expect((await ada.closed).code).toBe('replaced');
  expect(await again.next('question')).toMatchObject({ match, index: 1 });

  expect(await cli.json('admin', 'show', ada.name, '--store', store.url)).toMatchObject({ online: true });
  await cli.run('admin', 'ban', ada.name, '--store', store.url);
  expect((await again.closed).code).toBe('login-ended');
  await nodes[1].play(bo, 'rr');
  expect(await bo.next('matchEnded')).toMatchObject({
    outcome: 'won',
    players: [{ points: 2 }, { points: 4 }],
  });
});

test('an invitation goes over UDP, whichever node the datagrams reach', SLOW, async () => {
  const { nodes } = cluster;
  const [ada, bo] = await friendsAt(nodes, ...fresh('ada', 'bo'));
  const udp = await rawUdp(nodes[2].listening.port, bo.udp);
  await udp.ask(REQUESTS.udpHello.type, 2 ** 31);
  const challenge = ada.request('challenge', { name: bo.name });
  const { invitation } = await udp.frames.next(({ type }) => type === EVENTS.invitation.type);
  await udp.ask(REQUESTS.respond.type, 1, { invitation, accept: true });
  expect(await challenge).toEqual({ match: invitation });
});

test('wrong passwords are counted over all nodes', SLOW, async () => {
  const { nodes } = cluster;
  const { name } = await nodes[0].player('guessed');
  const codes = [];
  for (let guess = 0; guess < 12; guess++) {
    const stranger = await nodes[guess % 3].guest();
    codes.push(await refusal(stranger.request('login', { name, password: 'guess' })));
  }
  expect(codes).toEqual([...Array(10).fill('wrong-password'), 'rate-limited', 'rate-limited']);
});

test('all nodes show one certificate', SLOW, async () => {
  const { nodes } = await startCluster({ size: 2 }, '--require-tls');
  const [fingerprint, ...others] = nodes.map(({ listening }) => listening.fingerprint);
  expect(fingerprint).toMatch(/^[\da-f]{64}$/);
  expect(others).toEqual([fingerprint]);
});

test('the oldest replays make way at the limit', async () => {
  const { url } = await startStore();
  const ada = await (await startWorld({ store: url, replayMegabytes: 0.002 })).player('ada');
  const matches = [];
  while (matches.length < 6) {
    matches.push(await ada.request('challenge', { bot: true, mode: 'connect4', classic: true }));
    await ada.request('resign', matches.at(-1));
    await ada.next('matchEnded');
  }
  expect(await refusal(ada.request('replay', matches[0]))).toBe('unknown-match');
  expect(await refusal(ada.request('replay', matches[5]))).toBe('not refused');
  expect((await ada.request('history')).matches[0]).toMatchObject({ mode: 'connect4', deck: '' });
});

test('two at different nodes who challenge each other at once get one match', SLOW, async () => {
  const { nodes, store } = cluster;
  for (let pair = 0; pair < 5; pair++) {
    const [ada, bo] = await friendsAt(nodes.slice(pair % 2), ...fresh('ada', 'bo'));
    await bo.next('friendAdded');
    // So that both hear at the same moment where the other is.
    store.signal('SIGSTOP');
    const challenges = [
      ada.request('challenge', { name: bo.name }),
      bo.request('challenge', { name: ada.name }),
    ];
    await sleep(100);
    store.signal('SIGCONT');
    const [one, other] = await Promise.all(challenges);
    expect(one).toEqual(other);
  }
});
