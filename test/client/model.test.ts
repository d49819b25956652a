import { expect, test } from 'vitest';
import { ClientModel } from '../../src/client/model/client-model.js';
import { startPractice } from '../../src/client/model/own-practice.js';
import { PracticeModel } from '../../src/client/model/practice.js';
import { Replay } from '../../src/client/model/replay.js';
import { headlineOf, rowsOf } from '../../src/client/results.js';
import { connect } from '../../src/index.js';
import { sharedWorld } from '../e2e/shared-world.js';
import { ANIMALS, accept, giveDeck, startDuel, watched } from '../support/world.js';

const emptyWorld = sharedWorld();

/** A player with a model. Its client comes from the source, so that both know the same `QuizzleError`. */
async function modelled(world, name) {
  const client = await world.player(name, connect(world.address).then(watched));
  const request = client.request.bind(client);
  const model = new ClientModel(request);
  client.onAny((event) => model.take(event));
  return { client, request, model };
}

async function adaAndBo() {
  const world = emptyWorld();
  const [{ client: ada, ...rest }, bo] = await Promise.all([modelled(world, 'ada'), world.player('bo')]);
  await ada.request('addFriend', { name: 'bo' });
  return { world, ada, bo, ...rest };
}

test('a duel keeps its question, verdict, standings and pause, and becomes a report and a replay', async () => {
  const { world, ada, bo, model, request } = await adaAndBo();
  const starting = model.invitations.challenge({ name: 'bo', words: 2 });
  expect(model.invitations.sent.name).toBe('bo');
  await accept(bo);
  const id = await starting;
  const { word } = await ada.next('question');
  const { match } = model;
  expect([model.invitations.sent, match.role, match.question.word]).toEqual([undefined, 'player', word]);

  await bo.request('pause', { match: id });
  await ada.next('paused');
  expect(match.pauseState).toBe('offered');
  await bo.request('pause', { match: id, paused: false });
  await match.answer(await world.translate(word));
  expect(match.lastVerdict).toMatchObject({ verdict: 'right', word, index: 0 });
  await world.play(bo, 'ws');
  await ada.next('progress', ({ status }) => status === 'finished');
  expect(match.standings).toMatchObject([
    { name: 'ada', answered: 1, points: 2, status: 'playing' },
    { name: 'bo', answered: 2, points: -1, status: 'finished' },
  ]);
  await match.answer('');
  await ada.next('matchEnded');
  expect([model.match, match.question]).toEqual([undefined, undefined]);
  expect(model.notices.reports).toMatchObject([{ seat: 0, match: { id }, end: { outcome: 'won' } }]);

  const replay = new Replay(request, (await ada.request('replay', { match: id })).events);
  replay.seek(replay.toMs);
  expect([replay.hasEnded, replay.match.standings[0].points]).toEqual([true, 2]);
  replay.seek(replay.fromMs - 1);
  expect([replay.hasEnded, replay.match.standings[0].points]).toEqual([false, 0]);
});

test('a board loads its game, and a turn is offered only until it is played', async () => {
  const { ada, bo, model } = await adaAndBo();
  await startDuel(ada, bo, { mode: 'connect4', classic: true });
  await expect.poll(() => model.match?.turn?.options).toHaveLength(7);
  await model.match.move('4');
  expect(model.match.turn).toBeUndefined();
  await model.leaveMatch();
  await ada.next('matchEnded');
  expect(model.notices.reports).toMatchObject([{ end: { outcome: 'lost' }, match: { hasBoard: true } }]);
});

test('after leaving a turn for later early, the report still finds the challenger', async () => {
  const { world, ada, bo, model } = await adaAndBo();
  await model.invitations.challenge({ name: 'bo', later: true, words: 2 });
  await ada.next('question');
  await model.leaveMatch();
  await accept(bo);
  await world.play(bo, 'rr');
  await ada.next('matchEnded');
  const [report] = model.notices.reports;
  expect(report.end.players[report.seat].name).toBe('ada');
  expect(rowsOf(report.end)).toMatchObject([
    { name: 'bo', isYou: false, isWinner: true },
    { name: 'ada', isYou: true },
  ]);
});

test('a block withdraws the notice of the friendship, but not a challenge that can still be accepted', async () => {
  const { world, ada, model } = await adaAndBo();
  const cy = await world.player('cy');
  await cy.request('addFriend', { name: 'ada' });
  await cy.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(cy, 's');
  await ada.next('invitation');
  expect([model.notices.newFriends, model.invitations.received.length]).toEqual([['cy'], 1]);
  await cy.request('block', { name: 'ada' });
  await ada.next('friendRemoved');
  expect(model.notices.newFriends).toEqual([]);
  await model.invitations.respond(model.invitations.received[0], true);
  await ada.next('matchStarted');
  expect([model.isPlaying, model.invitations.received]).toEqual([true, []]);
});

test('a search that is stopped is no failure', async () => {
  const { model } = await modelled(emptyWorld(), 'ada');
  const search = model.invitations.quick({});
  expect(model.invitations.isSearching).toBe(true);
  await model.invitations.stopSearching();
  expect(await search).toBeUndefined();
});

test('a room asks a player each word once, and forgets itself when they are removed', async () => {
  const { ada, bo, model } = await adaAndBo();
  const { code } = await bo.request('openRoom');
  const { room } = model;
  await room.join(code, 'Zed');
  await bo.request('runRoom', { command: 'next' });
  await ada.next('room', ({ phase }) => phase === 'question');
  expect(room.isAsked).toBe(true);
  await room.answer('zzz');
  expect(room.isAsked).toBe(false);
  await bo.request('runRoom', { command: 'remove', name: 'Zed' });
  await ada.next('roomLeft');
  expect([room.quiz, room.removal.code]).toEqual([undefined, code]);
});

test('practice repeats a missed word, counts first tries, and goes on from its saved state', async () => {
  const { client, request } = await modelled(emptyWorld(), 'ada');
  await giveDeck(client);
  const { practice: first } = await startPractice(request, { deck: 'animals' }, {});
  expect(first.state.steps.map(({ kind }) => kind[0]).join('')).toBe('tttcccttt');
  while (first.step.kind === 'teach') first.next();
  while (first.step.kind === 'choose') first.choose(first.exercise.choices.right);
  const { word } = first.exercise;
  await first.answer('zzz');
  const practice = new PracticeModel(first.judge, JSON.parse(JSON.stringify(first.state)));
  while (practice.exercise) await practice.answer(ANIMALS[practice.exercise.word]);
  expect(practice.state.last).toMatchObject({ word, verdict: 'right' });
  expect(practice.summary).toEqual({
    answered: 3,
    right: 2,
    missed: [{ word, answers: [ANIMALS[word]], typed: 'zzz' }],
  });
});

test.each([
  [{ seat: 0, winner: 0 }, { id: 'won' }],
  [{ winner: 1 }, { id: 'other-won', name: 'bo' }],
  [{}, { id: 'draw' }],
  [{ seat: 0, winner: 0, reason: 'interrupted' }, { id: 'interrupted' }],
  [
    { seat: 0, place: 4, of: 30 },
    { id: 'place', place: 4, of: 30 },
  ],
])('the headline of %j is %j', (fields, headline) => {
  const players = ['ada', 'bo'].map((name) => ({ name, points: 0 }));
  expect(headlineOf({ players, outcome: 'won', reason: 'finished', ...fields })).toEqual(headline);
});
