import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refusal, tempFolder } from '../support/basics.js';
import { startArena } from '../support/games.js';
import { accept, PASSWORD, startDuel } from '../support/world.js';

const filesIn = (data) => readdirSync(join(data, 'replays')).map((name) => join(data, 'replays', name));
const bytesIn = (data) => filesIn(data).reduce((sum, file) => sum + statSync(file).size, 0);

async function shortMatch(client) {
  const { match } = await client.request('challenge', { bot: true, mode: 'connect4', classic: true });
  await client.request('resign', { match });
  await client.next('matchEnded');
  return { match };
}

async function restarted({ server, data }, options) {
  await server.close();
  const arena = await startArena({ data, ...options });
  const ada = await arena.guest();
  await ada.request('login', { name: 'ada', password: PASSWORD });
  return { ...arena, ada };
}

test("a duel's replay has its player's words, answers and times, and is for its players only", async () => {
  const { rivals, player, play, pass } = await startArena();
  const [ada, bo] = await rivals();
  const match = await startDuel(ada, bo, { words: 2 });
  await play(bo, 'rr');
  await pass(1500, ada);
  expect(await refusal(bo.request('replay', { match }))).toBe('unknown-match');
  await play(ada, 'wr');
  const report = await ada.next('matchEnded');

  const { events } = await ada.request('replay', { match: match.toUpperCase() });
  expect(events.filter(({ event }) => event !== 'progress')).toMatchObject([
    { event: 'matchStarted', seat: 0 },
    { event: 'question', index: 0, atMs: 0 },
    { event: 'verdict', text: 'zzz', verdict: 'wrong', atMs: 1500 },
    { event: 'question', index: 1 },
    { event: 'verdict', verdict: 'right' },
    report,
  ]);
  expect(await refusal((await player('cy')).request('replay', { match }))).toBe('unknown-match');
  expect(await refusal(ada.request('replay', { match: '' }))).toBe('unknown-match');
});

test('a slip that was forgiven in the match is forgiven in the replay, and no other', async () => {
  const { rivals } = await startArena();
  const [ada, bo] = await rivals();
  const entries = [{ word: 'cavallo', answers: ['horse'] }];
  await ada.request('importDeck', { deck: 'one', from: 'it', to: 'en', entries });
  const match = await startDuel(ada, bo, { deck: 'one', words: 1 });
  // Only the word list, which a replay does without, tells these two apart.
  await ada.request('answer', { match, index: 0, text: 'hrose' });
  await bo.request('answer', { match, index: 0, text: 'hose' });
  const report = await ada.next('matchEnded');
  expect(report.players).toMatchObject([{ right: 1 }, { wrong: 1 }]);
  expect((await ada.request('replay', { match })).events.at(-1)).toMatchObject(report);
});

test('both halves of a challenge for later can be replayed, but not before the second', async () => {
  const { rivals, play } = await startArena();
  const [ada, bo] = await rivals();
  const { match } = await ada.request('challenge', { name: 'bo', later: true, words: 2 });
  await play(ada, 'rr');
  await ada.next('matchAdjourned');
  expect(await refusal(bo.request('replay', { match }))).toBe('unknown-match');
  await accept(bo);
  await play(bo, 'rw');
  for (const each of [bo, ada]) {
    const { later, ...report } = await each.next('matchEnded');
    expect((await each.request('replay', { match })).events.at(-1)).toMatchObject(report);
  }
});

test('replays outlast a restart, that of a match which the stop ended too, and a torn line', async () => {
  const arena = await startArena();
  const player = await arena.player('ada');
  const first = await shortMatch(player);
  const stopped = await player.request('challenge', { bot: true, mode: 'snake' });
  await arena.pass(1000, player);
  await arena.server.close();
  appendFileSync(filesIn(arena.data).at(-1), '\n0123456789ab {"version":1,"peo');

  const { ada, logs } = await restarted(arena);
  for (const each of [first, stopped, await shortMatch(ada)])
    expect((await ada.request('replay', each)).events.at(-1)).toMatchObject({ event: 'matchEnded', ...each });
  expect(await refusal(ada.request('replay', { match: '0123456789ab' }))).toBe('unknown-match');
  expect(logs).toEqual([]);
});

test('the oldest replays make way at the limit, also at one that was lowered', async () => {
  const arena = await startArena({ replayMegabytes: 0.01 });
  const player = await arena.player('ada');
  const matches = [];
  while (matches.length < 40) matches.push(await shortMatch(player));
  expect(await refusal(player.request('replay', matches.at(-1)))).toBe('not refused');
  expect(await refusal(player.request('replay', matches[0]))).toBe('unknown-match');
  expect(bytesIn(arena.data)).toBeGreaterThan(5000);
  expect(bytesIn(arena.data)).toBeLessThanOrEqual(10_000);

  const { ada } = await restarted(arena, { replayMegabytes: 0 });
  expect(await refusal(ada.request('replay', matches.at(-1)))).toBe('unknown-match');
  expect(await refusal(ada.request('replay', await shortMatch(ada)))).toBe('unknown-match');
  expect(filesIn(arena.data)).toEqual([]);
});

test('replays that cannot be written cost no match, and are logged once', async () => {
  const data = tempFolder();
  writeFileSync(join(data, 'replays'), '');
  const { player, logs } = await startArena({ data });
  const ada = await player('ada');
  await shortMatch(ada);
  expect(await refusal(ada.request('replay', await shortMatch(ada)))).toBe('unknown-match');
  expect(logs).toEqual([expect.stringContaining('Cannot keep replays')]);
});
