import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/basics.js';
import { commandLine, jsonLines } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { accept, startDuel } from '../support/world.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

const RESTORED = { status: 0, isRestored: true };
const COUNT_IN_MS = 3000;
const CLASSIC_FOUR = ['--mode', 'connect4', '--classic'];

test('two scripts meet by quick, take turns from their input, replay it, and have a rematch', async () => {
  const cli = commandLine({ server: emptyWorld().address });
  await Promise.all([cli.register('ada'), cli.register('bo')]);
  const play = async (...args) => {
    const ada = cli.start(...args, '--as', 'ada', '--json');
    await ada.event('waiting');
    ada.type('9\n1\n1\n1\n1');
    const bo = await cli.feed('2\n2\n2\n2\n', ...args, '--as', 'bo', '--json');
    return [jsonLines((await ada.done).stdout), jsonLines(bo.stdout)];
  };
  const [first, theirs] = await play('quick', ...CLASSIC_FOUR);
  expect(first.slice(0, 4).map(({ event }) => event)).toEqual([
    'waiting',
    'matchStarted',
    'board',
    'refused',
  ]);
  expect([first.at(-1).outcome, theirs.at(-1).outcome]).toEqual(['won', 'lost']);

  const { match } = first.at(-1);
  expect((await cli.run('history', '--as', 'ada')).stdout).toMatch(
    new RegExp(`${match}  won .* bo · connect4`),
  );
  const replayed = jsonLines((await cli.run('replay', match, '--as', 'ada', '--json')).stdout);
  expect(replayed).toMatchObject(first.filter(({ event }) => !['waiting', 'refused'].includes(event)));
  const terminal = openTerminal(cli, ['replay', match, '--as', 'bo']);
  await terminal.shows(/│▄\*\*▄│▄▀▀▄│[\s\S]*You lost/);
  expect(await terminal.ended()).toEqual(RESTORED);

  // bo moves first this time, and is not online when ada asks.
  const [second] = await play('rematch');
  expect(second.at(-1)).toMatchObject({ outcome: 'lost', series: { wins: [1, 1] } });
});

test('a script answers and drives in Tanks, and leaves when its input ends', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = cli.start('challenge', 'bo', '--mode', 'tanks', '--json');
  await accept(bo);
  expect(await ada.event('matchStarted')).toMatchObject({ seconds: 180, words: 50 });
  world.clock.advance(COUNT_IN_MS);
  ada.type(
    `answer ${await world.translate((await ada.event('question')).word)}\nanswer zzz\nup\nfire\n/share`,
  );
  expect(await ada.event('verdict')).toMatchObject({ verdict: 'right' });
  expect(await ada.event('verdict')).toMatchObject({ verdict: 'wrong' });
  await ada.event('shared');
  world.clock.advance(200);
  ada.child.stdin.end();
  const { status, stdout } = await ada.done;
  const events = jsonLines(stdout);
  expect(events.flatMap(({ change }) => change?.orders ?? [])).toEqual(['u', 'f']);
  expect([status, events.at(-1).outcome]).toEqual([0, 'lost']);
});

test('in a pipe, a game of turns is printed turn by turn, without escape codes', async () => {
  const { cli, bo } = await adaAndFriend(emptyWorld());
  const done = cli.feed('4 zzz\n', 'challenge', 'bo', '--mode', 'connect4');
  await accept(bo);
  await bo.request('move', { match: (await bo.next('change')).match, move: '1', text: 'zzz' });
  const { stdout, stderr } = await done;
  expect(stdout).toMatch(/Your turn[\s\S]*bo's turn[\s\S]*Your turn[\s\S]*You lost/);
  expect(stderr).toMatch(/✗ wrong {2}.+ is \w/);
  expect(stdout + stderr).not.toContain('\u001b');
});

test('a duel is shared, watched without its answers, paused, and replayed', async () => {
  const { world, cli, bo } = await adaAndFriend(emptyWorld());
  const ada = openTerminal(cli, ['challenge', 'bo', '--words', '2']);
  await accept(bo);
  const { match } = await bo.next('matchStarted');
  const [, word] = await ada.shows(/1\/2 (.+) ›$/);
  ada.press('/share\r');
  const [, code] = await ada.shows(/wordquizzle watch (\w+)/);
  const watcher = openTerminal(commandLine({ server: world.address }), ['watch', code]);
  await ada.enter(/1\/2 .+ ›$/, '/pause');
  await watcher.shows(/ada asked for a pause/);
  await bo.request('pause', { match });
  await ada.enter(/Paused\. \/resume goes on/, '/resume');
  await ada.shows(/Going on in/);
  world.clock.advance(COUNT_IN_MS);
  await ada.enter(/1\/2 .+ ›$/, await world.translate(word));
  await watcher.shows(/ada 1\/2, 2 points/);
  expect(watcher.screen()).not.toContain(word);
  await world.play(bo, 'ws');
  await watcher.shows(new RegExp(`1/2 ${word} › .+\n +✓ ada +✗ bo`));
  await ada.enter(/2\/2 .+ ›$/, 'zzz');
  await watcher.shows(/ada won\./);
  expect(await watcher.ended()).toEqual(RESTORED);

  await ada.shows(/Rematch\? \(y\/n\) ›$/);
  bo.request('rematch').catch(() => {});
  await ada.enter(/bo challenges you to a duel[\s\S]*Accept\? \(y\/n\) ›$/, 'n');
  expect(await ada.ended()).toEqual(RESTORED);
  expect((await cli.run('replay', match)).stdout).toMatch(
    /1\/2 .+\n +✓ right[\s\S]*› zzz\n +✗ wrong[\s\S]*You won/,
  );
});

test('a board is watched by a script and in a terminal, which can stop', async () => {
  const world = emptyWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const match = await startDuel(ada, bo, { mode: 'tanks' });
  const { code } = await ada.request('share', { match });
  const cli = commandLine({ server: world.address });
  const script = cli.start('watch', code, '--json');
  const terminal = openTerminal(cli, ['watch', code], {}, 24);
  await terminal.shows(/A ada[\s\S]*B bo[\s\S]*You are watching/);
  terminal.press('q');
  expect(await terminal.ended()).toEqual(RESTORED);
  await script.event('board');
  await bo.request('resign', { match });
  expect(await script.event('matchEnded')).toMatchObject({ winner: 0, watching: true });
  expect(script.output.stdout).not.toContain('question');
  expect(await cli.run('watch', code)).toMatchObject({ status: 1, stderr: expect.stringContaining(code) });
});

test('the lobby lists the modes, looks for a match, and offers a rematch and a replay', async () => {
  const { cli, bo } = await adaAndFriend(emptyWorld());
  const ada = openTerminal(cli);
  await ada.enter(/online\n›$/, 'modes');
  await ada.enter(/snake +Snake\. .*\n +2 to 12 players[\s\S]*›$/, 'quick --mode snake');
  await ada.enter(/Enter stops\.$/, '');
  await ada.enter(/online\n›$/, `quick ${CLASSIC_FOUR.join(' ')}`);
  await ada.shows(/(Looking for someone[\s\S]*){2}Enter stops\.$/);
  const { match } = await bo.request('quick', { mode: 'connect4', classic: true });
  await ada.shows(/Your turn/);
  await bo.request('resign', { match });
  await ada.enter(/`rematch` plays again[\s\S]*›$/, `replay ${match}`);
  await ada.enter(/(You won![\s\S]*){2}›$/, 'rematch');
  expect(await bo.next('invitation')).toMatchObject({ mode: 'connect4', classic: true });
});

test('twelve play in a room, game after game, and the host can return to it', async () => {
  const { world, cli } = await adaAndFriend(emptyWorld());
  const opening = cli.start('room', '--mode', 'snake', '--seconds', '2', '--json');
  const { code } = await opening.event('roomOpened');
  const host = openTerminal(cli, ['room', code], {}, 24);
  await host.enter(/Snake · room \w+\n1 of 12 players: ada/, '');
  await host.shows(/at least two players/);
  const guests = commandLine({ server: world.address });
  const script = guests.start('join', code, '--name', 'Script', '--json');
  const eve = openTerminal(guests, ['join', code, '--name', 'Eve'], {}, 24);
  for (let count = 0; count < 9; count++) {
    const guest = await world.guest();
    await guest.request('guest');
    await guest.request('joinRoom', { code, nickname: `Guest number ${count}` });
  }
  await host.enter(/12 of 12 players/, '');
  await eve.shows(/@ Eve +0♥♥♥/);
  expect(eve.screen().match(/0♥♥♥/g)).toHaveLength(12);
  world.clock.advance(COUNT_IN_MS + 1000);
  await eve.shows(/Eat the/);
  world.clock.advance(1000);
  expect((await script.event('matchEnded')).players).toHaveLength(12);
  await eve.shows(/Points.*Player[\s\S]*ada starts each game/);
  await host.enter(/Points.*Player[\s\S]*Enter starts a game.*\n›$/, '');
  await host.enter(/Starting in 3/, '/end');
  await host.enter(/(Points.*Player[\s\S]*){2}›$/, 'end');
  await eve.shows(/The host has closed the room/);
  for (const terminal of [host, eve]) expect(await terminal.ended()).toEqual(RESTORED);
  expect(await script.done).toMatchObject({ status: 0, stderr: '' });
});

test('a map is read as Windows saves it, and a bad one names its line and column', async () => {
  const { cli } = await adaAndFriend(emptyWorld());
  const map = readFileSync(join(ROOT, 'data/maps/tanks.txt'), 'utf8').replace('.', '#');
  const playOn = (contents, mode = 'tanks') => {
    writeFileSync(join(cli.cwd, 'my.txt'), contents);
    return cli.run('challenge', '--bot', '--mode', mode, '--map', 'my.txt', '--json');
  };
  for (const encoding of ['utf8', 'utf16le']) {
    const { stdout } = await playOn(Buffer.from(`\uFEFF${map.replaceAll('\n', '\r\n')}`, encoding));
    expect(jsonLines(stdout)[1].board.map).toBe(map.replaceAll('\n', ''));
  }
  expect(await playOn(map.replace('\n..#', '\n..x'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('my.txt: The map, line 2, column 3'),
  });
  expect(await playOn(map, 'snake')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('takes no map'),
  });
});
