import { describe, expect, test } from 'vitest';
import { COUNT_IN_MS } from '../../src/games/grid.js';
import { LONGEST_PAUSE_MS, RESUMING_MS } from '../../src/play/pauses.js';
import { refusal } from '../support/basics.js';
import { lastBoardOf, startArena } from '../support/games.js';
import { badNetwork } from '../support/network.js';
import { sharedWorld } from '../support/shared.js';
import { accept, startDuel } from '../support/world.js';

const VERSIONS = ['connect4', 'snake', 'tanks'].flatMap((mode) => [
  { mode, classic: false },
  { mode, classic: true },
]);
const EVERY_MODE = [{ mode: 'duel' }, { mode: 'connect4' }, { mode: 'snake' }, { mode: 'tanks' }];

const shared = sharedWorld(startArena);

async function matchOf(terms, arena = shared()) {
  const [ada, bo] = await arena.rivals();
  const match = await startDuel(ada, bo, terms);
  await arena.pass(0, ada, bo);
  return { ...arena, ada, bo, match };
}

test.each(VERSIONS)(
  '$mode (classic: $classic) is played to its end over TCP and WebSocket, watched, and replayed',
  async (terms) => {
    const { ada, bo, match, guest, playOut, logs } = await matchOf({ ...terms, seconds: 30 });
    const watcher = await guest();
    await watcher.request('watch', await ada.request('share', { match }));
    const [hers, his, watchers] = await playOut([ada, bo], [watcher]);

    expect([hers.outcome, his.outcome].sort()).toEqual(
      hers.winner === undefined ? ['draw', 'draw'] : ['lost', 'won'],
    );
    expect(watchers).toMatchObject({ players: hers.players, watching: true, missed: [] });
    expect(hers.players.some(({ right }) => right > 0)).toBe(!terms.classic);
    expect(hers.players.some(({ points }) => points > 0)).toBe(true);
    expect(bo.board).toEqual(ada.board);
    expect(watcher.board).toEqual(ada.board);
    expect(await ada.received('board')).toHaveLength(1);
    expect(await ada.request('score')).toEqual({ score: 0 });

    const { events } = await bo.request('replay', { match });
    expect(events.at(-1)).toEqual({ ...his, atMs: expect.any(Number) });
    expect(lastBoardOf(events)).toEqual(bo.board);
    expect(logs).toEqual([]);
  },
);

test.each(VERSIONS)('a guest plays $mode (classic: $classic) against the bot', async (terms) => {
  const { guest, pass, logs } = shared();
  const ada = await guest('ws');
  const earlier = await ada.request('challenge', { bot: true, difficulty: 'hard', ...terms });
  await ada.request('resign', earlier);
  await ada.next('matchEnded');
  const { match } = await ada.request('challenge', { bot: true, difficulty: 'hard', ...terms });
  // This is a second match, so in Connect Four the bot moves first.
  const isBotsMove = ({ change }) => (change?.turns ?? change?.orders ?? change?.column) !== undefined;
  for (let step = 0; step < 200 && !ada.events.some(isBotsMove); step++) {
    // A replay queues behind the bot's thoughts, so the clock cannot outrun them.
    await ada.request('replay', earlier);
    await pass(100, ada);
  }
  expect(ada.events.some(isBotsMove)).toBe(true);
  await ada.request('resign', { match });
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'lost', winner: 1 });
  expect(logs).toEqual([]);
});

test('the bot thinks off the event loop: ticks that run without a break get no move from it', async () => {
  const { guest, pass } = shared();
  const ada = await guest();
  await ada.request('challenge', { bot: true, difficulty: 'hard', mode: 'tanks', classic: true });
  await pass(10_000, ada);
  const ticks = await ada.received('change');
  expect(ticks).toHaveLength(100);
  expect(ticks.filter(({ change }) => change.orders)).toEqual([]);
});

test('terms that do not suit the mode are refused, and a bad map by line and column', async () => {
  const [ada] = await shared().rivals();
  const challenge = (terms) => ada.request('challenge', { name: 'bo', ...terms });
  await expect(challenge({ mode: 'chess' })).rejects.toThrow('There are: duel, connect4, snake, tanks.');
  await expect(challenge({ classic: true })).rejects.toThrow('no classic version');
  await expect(challenge({ mode: 'snake', map: '.' })).rejects.toThrow('takes no map');
  await expect(challenge({ mode: 'snake', seconds: 601 })).rejects.toThrow('600 seconds at most');
  await expect(challenge({ mode: 'snake', later: true })).rejects.toThrow('cannot be played later');
  await expect(challenge({ mode: 'tanks', map: '..x' })).rejects.toThrow('line 1, column 3');
});

test("Tanks is played on the challenger's map, and so is the rematch", async () => {
  const map = `#${'.'.repeat(31)}\n`.repeat(16);
  const { ada, bo, match, pass } = await matchOf({ mode: 'tanks', map });
  await ada.request('resign', { match });
  await bo.next('matchEnded');
  const [again] = await Promise.all([bo.request('rematch'), accept(ada)]);
  await pass(0, ada);
  expect(ada.started.match).toBe(again.match);
  expect(ada.board.map).toBe(map.replaceAll('\n', ''));
});

test.each(EVERY_MODE.slice(1))('whoever resigns from $mode loses at once', async (terms) => {
  const { ada, bo, match } = await matchOf(terms);
  await ada.request('resign', { match });
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'lost', winner: 1 });
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
  expect(await refusal(bo.request('move', { match, move: 'up' }))).toBe('unknown-match');
});

test('rematches keep a running score, and the first move alternates whoever asks', async () => {
  const { ada, bo, pass } = await matchOf({ mode: 'connect4', classic: true });
  const mover = () => ada.board.players[ada.board.seat];
  const rematch = async (loser, ...askers) => {
    await loser.request('resign', { match: loser.started.match });
    const [report] = await Promise.all([ada.next('matchEnded'), bo.next('matchEnded')]);
    const other = askers[0] === ada ? bo : ada;
    await Promise.all([...askers.map((each) => each.request('rematch')), askers[1] ?? accept(other)]);
    await pass(0, ada, bo);
    return report;
  };
  expect(mover()).toBe('ada');
  await rematch(bo, ada);
  expect(mover()).toBe('bo');
  expect(ada.started).toMatchObject({ classic: true, series: { wins: [1, 0], draws: 0 } });
  expect(await rematch(bo, bo)).toMatchObject({ series: { wins: [2, 0] } });
  expect(mover()).toBe('ada');
  expect(ada.started).toMatchObject({ players: ['bo', 'ada'], series: { wins: [0, 2] } });
  await rematch(ada, ada, bo);
  expect(mover()).toBe('bo');
  expect(ada.started.series.wins[ada.started.seat]).toBe(2);
  expect(bo.started.series.wins[bo.started.seat]).toBe(1);
});

test.each(EVERY_MODE)('a rematch of $mode against the bot starts at once', async (terms) => {
  const { guest, pass } = shared();
  const ada = await guest();
  expect(await refusal(ada.request('rematch'))).toBe('unknown-match');
  await ada.request('resign', await ada.request('challenge', { bot: true, ...terms }));
  while (!ada.events.some(({ event }) => event === 'matchEnded')) await pass(0, ada);
  const { match } = await ada.request('rematch');
  expect(await ada.next('matchStarted', (event) => event.match === match)).toMatchObject({
    ...terms,
    series: { first: 1 },
  });
});

describe('a pause', () => {
  const stateOf = async (client) => (await client.received('paused')).at(-1);

  test('takes both, stops the ticks, and ends with a count-in when either says', async () => {
    const { ada, bo, match, pass } = await matchOf({ mode: 'tanks', classic: true });
    await ada.request('pause', { match });
    await pass(1000, ada, bo);
    expect(await stateOf(bo)).toMatchObject({ state: 'running', asking: ['ada'] });
    await bo.request('pause', { match });
    await pass(60_000, ada, bo);
    expect(await stateOf(ada)).toMatchObject({ state: 'paused', asking: [], elapsedMs: 1000 });
    expect(await refusal(ada.request('move', { match, move: 'fire' }))).toBe('refused');

    await bo.request('pause', { match, paused: false });
    await pass(RESUMING_MS - 1, ada);
    expect(await stateOf(ada)).toMatchObject({ state: 'resuming' });
    expect(ada.board.tick).toBe(10);
    await pass(501, ada);
    expect(ada.board.tick).toBe(15);
  });

  test("ends by itself, and costs none of a duel's time", async () => {
    const { ada, bo, match, pass } = await matchOf({ seconds: 10 });
    for (const each of [ada, bo]) await each.request('pause', { match });
    await pass(LONGEST_PAUSE_MS + RESUMING_MS + 9999, ada);
    expect(await ada.request('answer', { match, index: 0, text: '' })).toMatchObject({ verdict: 'skipped' });
    await pass(1, ada);
    expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'draw' });
  });

  test('can be taken back, and is not had behind the back of a rival who is away', async () => {
    const { ada, bo, match } = await matchOf({ mode: 'connect4' });
    await bo.request('pause', { match });
    await bo.request('pause', { match, paused: false });
    bo.close();
    await ada.next('presence', ({ online }) => !online);
    await ada.request('pause', { match });
    expect(await stateOf(ada)).toMatchObject({ state: 'running', asking: ['ada'] });
  });

  test('needs no word from the bot, and is refused in a challenge for later', async () => {
    const [ada, bo] = await shared().rivals();
    await ada.request('pause', await ada.request('challenge', { bot: true, mode: 'snake' }));
    expect(await stateOf(ada)).toMatchObject({ state: 'paused' });
    const later = await bo.request('challenge', { name: 'ada', later: true });
    expect(await refusal(bo.request('pause', later))).toBe('refused');
  });

  test('does not keep a player from resigning, and leaves no timer', async () => {
    const { ada, bo, match, clock } = await matchOf({ mode: 'snake' }, await startArena());
    for (const each of [ada, bo]) await each.request('pause', { match });
    await ada.request('resign', { match });
    expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
    expect(clock.timers).toBe(0);
  });
});

test.each(EVERY_MODE.slice(1))(
  'a player of $mode who is cut off comes back to the same board',
  async (terms) => {
    const { player, server, pass, playOut } = shared();
    const network = await badNetwork(server.port);
    const [ada, bo] = await Promise.all([player('ada', 'tcp', network.address), player('bo')]);
    await ada.request('addFriend', { name: 'bo' });
    const match = await startDuel(ada, bo, { ...terms, seconds: 5 });
    await ada.next('board');
    network.swallow('toClient');
    await pass(COUNT_IN_MS + 2000, bo);
    network.cut();
    await ada.next('board');
    await pass(0, ada, bo);
    expect(ada.board).toEqual(bo.board);

    const [report] = await playOut([ada, bo]);
    const { events } = await ada.request('replay', { match });
    expect(events.at(-1)).toMatchObject(report);
    expect(lastBoardOf(events)).toEqual(ada.board);
  },
);

describe('a watcher', () => {
  async function watchedMatch(terms) {
    const arena = await matchOf(terms);
    const { code } = await arena.bo.request('share', { match: arena.match });
    const watcher = await arena.guest('ws');
    await watcher.request('watch', { code: code.toLowerCase() });
    return { ...arena, watcher, code };
  }

  test('of a duel sees a word only when both have answered it', async () => {
    const { ada, bo, watcher, play, recall } = await watchedMatch({ words: 3 });
    await play(ada, 'rrr');
    expect(await watcher.received('reveal')).toEqual([]);
    await play(bo, 'w');
    const [{ word }] = await ada.received('question');
    expect(await watcher.received('reveal')).toMatchObject([
      { index: 0, word, answers: expect.arrayContaining([recall(word)]), verdicts: ['right', 'wrong'] },
    ]);
    expect(await watcher.received('question')).toEqual([]);
  });

  test.each(['connect4', 'tanks'])('of %s sees neither the answers nor what is typed', async (mode) => {
    const { ada, match, watcher, recall, pass } = await watchedMatch({ mode });
    const text = recall(ada.board.words?.[0] ?? ada.mirror.question.word);
    const marked = await ada.request(mode === 'tanks' ? 'answer' : 'move', {
      match,
      index: 0,
      move: '1',
      text,
    });
    expect(marked.verdict).toBe('right');
    await pass(0, watcher);
    expect(watcher.events.map(({ event }) => event)).toEqual(['matchStarted', 'board', 'change']);
    expect(JSON.stringify(watcher.events)).not.toContain(JSON.stringify(text));
  });

  test('is not a player of the same match, who would be sent every change twice', async () => {
    const { ada, code } = await watchedMatch({ mode: 'snake' });
    expect(await refusal(ada.request('watch', { code }))).toBe('refused');
  });

  test('who is cut off goes on watching', async () => {
    const { ada, code, player, server, pass } = await watchedMatch({ mode: 'tanks' });
    const network = await badNetwork(server.port);
    const cy = await player('cy', 'tcp', network.address);
    await cy.request('watch', { code });
    await cy.next('board');
    network.cut();
    await pass(1000, ada);
    await cy.next('board');
    await pass(1000, ada, cy);
    expect(cy.board).toEqual(ada.board);
  });

  test('cannot play, share or pause, can stop, and needs the code of a running match', async () => {
    const { ada, match, watcher, code, pass } = await watchedMatch({ mode: 'snake' });
    for (const name of ['move', 'share', 'pause', 'resign'])
      expect(await refusal(watcher.request(name, { match, move: 'up' }))).toBe('unknown-match');
    await watcher.request('unwatch');
    await pass(1000, watcher);
    expect(await watcher.received('change')).toEqual([]);
    await ada.request('resign', { match });
    await ada.next('matchEnded');
    expect(await refusal(watcher.request('watch', { code }))).toBe('unknown-match');
  });
});
