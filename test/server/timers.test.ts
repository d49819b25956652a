import { expect, onTestFinished, test, vi } from 'vitest';
import { ClientModel } from '../../src/client/model/client-model.js';
import { Replay } from '../../src/client/model/replay.js';
import { followServerTime } from '../../src/client/model/server-time.js';
import { manualClock, refusal } from '../support/basics.js';
import { accept, startWorld } from '../support/world.js';

/** A player whose own time stands still, and who handles events only on `wake`, as a suspended tab does. */
async function sleeper(world, name) {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  const client = await world.player(name);
  const request = client.request.bind(client);
  const model = new ClientModel(request);
  const [events, checks] = [[], manualClock()];
  client.onAny((event) => events.push(event));
  onTestFinished(followServerTime(model, request, checks));
  const wake = () => {
    for (const event of events.splice(0)) model.take(event);
    checks.advance(500);
  };
  return { client, request, model, wake };
}

test("an invitation, a duel and a pause show the server's time after late events and sleep", async () => {
  const world = await startWorld();
  const { client: ada, model, wake } = await sleeper(world, 'ada');
  const bo = await world.player('bo');
  await bo.request('addFriend', { name: 'ada' });
  const starting = bo.request('challenge', { name: 'ada', seconds: 30 });
  const { expiresInMs } = await ada.next('invitation');
  world.clock.advance(3000);
  expect((await bo.request('timers')).invitation.expiresInMs).toBe(expiresInMs - 3000);
  wake();
  await expect.poll(() => model.invitations.urgent.endsAt).toBe(expiresInMs - 3000);

  await model.invitations.respond(model.invitations.urgent, true);
  const { match } = await starting;
  await ada.next('question');
  world.clock.advance(10_000);
  wake();
  await expect.poll(() => model.match.remainingMs).toBe(20_000);

  // No event tells of a device's sleep, but its wall clock has moved.
  world.clock.advance(6000);
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6000);
  wake();
  await expect.poll(() => model.match.remainingMs).toBe(14_000);
  vi.mocked(Date.now).mockRestore();

  for (const paused of [true, false])
    for (const each of [ada, bo]) await each.request('pause', { match, paused });
  await ada.next('paused', ({ state }) => state === 'resuming');
  world.clock.advance(2000);
  wake();
  await expect.poll(() => model.match.mirror.pauseLeftMs).toBe(1000);
  expect(model.match.remainingMs).toBe(14_000);
});

test("a quiz shows the server's time to a late player, and to a host whose view is sent again", async () => {
  const world = await startWorld();
  const { client: ada, model, wake } = await sleeper(world, 'ada');
  const host = await world.player('host');
  const { code } = await host.request('openRoom', { seconds: 20 });
  await ada.request('joinRoom', { code });
  expect(await ada.request('timers')).toEqual({});
  await host.request('runRoom', { command: 'next' });
  await ada.next('room', ({ phase }) => phase === 'question');
  world.clock.advance(7000);
  wake();
  await expect.poll(() => model.room.endsAt).toBe(13_000);
  await host.request('runRoom', { command: 'lock' });
  expect((await host.next('room', (view) => view.host.locked)).remainingMs).toBe(13_000);
});

test("a host's command that is sent twice does nothing more", async () => {
  const world = await startWorld();
  const [host, ada, bo] = await Promise.all(['host', 'ada', 'bo'].map((name) => world.player(name)));
  const twice = (command) => Promise.all([1, 2].map(() => host.request('runRoom', command)));
  const step = async () => (await host.request('timers')).quiz;
  const { code } = await host.request('openRoom');
  for (const each of [ada, bo]) await each.request('joinRoom', { code });
  await twice({ command: 'next', phase: 'lobby', index: 0 });
  await twice({ command: 'skip', phase: 'question', index: 0 });
  await twice({ command: 'next', phase: 'question', index: 1 });
  expect(await step()).toMatchObject({ phase: 'answer', index: 1 });
  await twice({ command: 'remove', name: 'bo' });
  expect(await refusal(host.request('runRoom', { command: 'remove', name: 'cy' }))).toBe('unknown-user');
  // A command that names no word is for whichever is open.
  await twice({ command: 'next' });
  expect(await step()).toMatchObject({ phase: 'answer', index: 2 });
  await host.request('runRoom', { command: 'end' });

  const games = await host.request('openRoom', { mode: 'snake', classic: true });
  await ada.request('joinRoom', { code: games.code });
  await host.request('runRoom', { command: 'next' });
  const { match } = await ada.next('matchStarted');
  await host.request('runRoom', { command: 'end', match });
  await host.next('matchEnded');
  await host.request('runRoom', { command: 'end', match });
  expect((await bo.request('joinRoom', { code: games.code })).code).toBe(games.code);
});

test("a room's game is known as one, since it has no rematch", async () => {
  const world = await startWorld();
  const { client: ada, model, wake } = await sleeper(world, 'ada');
  const host = await world.player('host');
  const { code } = await host.request('openRoom', { mode: 'snake', classic: true });
  await ada.request('joinRoom', { code });
  await host.request('runRoom', { command: 'next' });
  await ada.next('gameRoom', ({ match }) => match !== undefined);
  wake();
  expect(model.match.isOfRoom).toBe(true);
});

test('a replay of Connect Four names the word of each verdict, and a second turn offers no pause', async () => {
  const world = await startWorld();
  const { client: ada, request, model, wake } = await sleeper(world, 'ada');
  const { match } = await request('challenge', { bot: true, mode: 'connect4' });
  const { board } = await ada.next('board');
  await request('move', { match, move: '3', text: 'zzz' });
  await request('resign', { match });
  await ada.next('matchEnded');
  const replay = new Replay(request, (await request('replay', { match })).events);
  replay.seek(replay.toMs);
  await expect.poll(() => replay.match.lastVerdict).toMatchObject({ word: board.words[2], typed: 'zzz' });

  const bo = await world.player('bo');
  await bo.request('addFriend', { name: 'ada' });
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await world.play(bo, 's');
  await accept(ada);
  await ada.next('question');
  wake();
  expect(model.match.mayPause).toBe(false);
});
