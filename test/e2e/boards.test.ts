import { expect, test } from 'vitest';
import { BIN, commandLine } from '../support/cli.js';
import { badNetwork } from '../support/network.js';
import { openShell, openTerminal } from '../support/terminal.js';
import { wordList } from '../support/translator.js';
import { accept, giveDeck, startWorld } from '../support/world.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

const [UP, DOWN, RIGHT, LEFT] = [...'ABCD'].map((letter) => `\u001b[${letter}`);
const [PAUSE, RESIGN, SHARE] = ['\u0010', '\u0012', '\u0013'];
const RESTORED = { status: 0, isRestored: true };
const COUNT_IN_MS = 3000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for escape codes
const COLOUR = /\u001b\[[\d;]*m/;

/** ada has a window of 80 by 24; her friend is a client in the test's hands. */
async function adaInWindow(friend = 'bo') {
  const { world, cli, bo } = await adaAndFriend(emptyWorld(), friend);
  const open = (args, env) => openTerminal(cli, args, env, 24);
  const challenge = async (args, env) => {
    const ada = open(['challenge', friend, ...args], env);
    await accept(bo);
    return { ada, match: (await bo.next('matchStarted')).match };
  };
  return { world, cli, bo, open, challenge };
}

/** Waits until the server has what was pressed, by asking it two things whose answers take each other's place. */
async function pressed(terminal, keys) {
  terminal.press(`${keys}/end\r`);
  await terminal.shows(/You are in no room/);
  terminal.press(SHARE);
  await terminal.shows(/wordquizzle watch/);
}

test('Connect Four is won with words, a miss loses the turn, and a rematch keeps the score', async () => {
  const { world, bo, challenge } = await adaInWindow();
  const { ada, match } = await challenge(['--mode', 'connect4']);
  const boMisses = async () => {
    await ada.shows(/bo's turn/);
    await bo.request('move', { match, move: '7', text: 'zzz' });
  };
  await ada.shows(/Your turn.* 30 s/);
  ada.press('\r1 zzz\r');
  await ada.shows(/ada missed (.*)\n ✗ wrong {2}\1 is \w/);
  for (const [column, keys] of ['1', RIGHT, '3 ', `5${LEFT}`].entries()) {
    await boMisses();
    await ada.shows(/Your turn/);
    ada.press(keys);
    const [, word] = await ada.shows(new RegExp(`\n ${column + 1} (.+) › _`));
    ada.press(`${await world.translate(word)}\r`);
  }
  await ada.enter(/(│▄\*\*▄){4}[\s\S]*You won![\s\S]*Rematch\? \(y\/n\) ›$/, 'y');
  await accept(bo);
  const second = await bo.next('matchStarted');
  await ada.shows(/bo's turn[\s\S]*Running score: ada 1 : 0 bo/);
  await bo.request('resign', { match: second.match });
  await ada.enter(/Running score: ada 2 : 0 bo\.\s+Rematch\? \(y\/n\) ›$/, 'n');
  expect(await ada.ended()).toEqual(RESTORED);
  expect(ada.bytes()).toMatch(COLOUR);
});

test('classic Connect Four is played wholly over UDP, and without colour', async () => {
  const { world, bo } = await adaInWindow();
  const network = await badNetwork(world.server.port);
  const cli = commandLine({ server: network.address });
  await cli.register('cy');
  await bo.request('addFriend', { name: 'cy' });
  const cy = openTerminal(cli, ['wait', '--transport', 'udp'], { NO_COLOR: '1' }, 24);
  await cy.shows(/waiting for a challenge/);
  network.isDown = true;
  network.cut();
  const accepted = bo.request('challenge', { name: 'cy', mode: 'connect4', classic: true });
  await cy.enter(/bo challenges you to classic Connect Four: 30 s a turn/, 'y');
  const { match } = await accepted;
  for (const move of '1212') {
    await bo.request('move', { match, move });
    await cy.shows(new RegExp(`Your turn[^]*bo played column ${move}`));
    cy.press(' ');
    await cy.shows(/cy played column 4/);
  }
  await cy.enter(/│▄██▄│▄██▄│ {4}│▄\*\*▄[\s\S]*You won![\s\S]*Rematch/, 'n');
  expect(await cy.ended()).toEqual(RESTORED);
  expect(cy.bytes()).not.toMatch(COLOUR);
});

test('Snake is steered with arrows and WASD, paused by agreement, and played until time is up', async () => {
  const { world, bo, challenge } = await adaInWindow();
  const { ada, match } = await challenge(['--mode', 'snake', '--classic', '--seconds', '1']);
  await ada.shows(/Starting in 3[\s\S]*████@► you[\s\S]*round trip \d+ ms/);
  world.clock.advance(COUNT_IN_MS);
  for (const [key, head] of [
    [UP, '@▲'],
    ['d', '@►'],
  ]) {
    await pressed(ada, key);
    world.clock.advance(125);
    await ada.shows(head);
  }
  await bo.request('pause', { match });
  await ada.shows(/bo asked for a pause\. Ctrl-P agrees/);
  ada.press(PAUSE);
  await ada.shows(/║ Paused\. Ctrl-P goes on\. ║/);
  ada.press(PAUSE);
  await ada.shows(/Going on in/);
  world.clock.advance(COUNT_IN_MS + 1000);
  await ada.enter(/Points {2}Player[\s\S]*Rematch/, 'n');
  expect(await ada.ended()).toEqual(RESTORED);
  // Once, when the board came up: after that, rows are written over.
  expect(ada.bytes().split('\u001b[2J')).toHaveLength(2);
});

test('wide and combining characters leave the board in line', async () => {
  const { world, bo, open } = await adaInWindow('小明é́');
  const words = {
    犬: '犬と猫のとても長い名前です、本当に長いです',
    'ne\u0301e': 'ne\u0301e 👩‍👩‍👧',
    casa: 'घर',
    mare: 'ｓｅａ',
    sole: '태양',
  };
  await giveDeck(bo, 'odd', words);
  const ada = open(['wait', '--accept']);
  await ada.shows(/waiting for a challenge/);
  await bo.request('challenge', { name: 'ada', mode: 'snake', deck: 'odd' });
  await ada.shows(/小明/);
  for (const clock of [/Starting in 2/, /Starting in 1/, / 90 s/, / 89 s/]) {
    world.clock.advance(1000);
    await ada.shows(clock);
    await expect.poll(() => ada.column(65)).toContain(`╮${'│'.repeat(18)}╯`);
  }
  ada.resize(60, 20);
  await ada.shows(/Make the window 80 by 24/);
});

test('in Tanks, an answer typed while driving earns the shell that wins', async () => {
  const { world, challenge } = await adaInWindow();
  const corridor = Array.from({ length: 16 }, (_, row) => (row === 8 ? '.' : '#').repeat(32));
  const { ada } = await challenge([
    '--mode',
    'tanks',
    '--map',
    wordList(corridor.join('\n'), 'corridor.txt'),
  ]);
  await ada.shows(/Starting in 3/);
  world.clock.advance(COUNT_IN_MS);
  const [, word] = await ada.shows(/0 shells\. For 2 more, translate[\s\S]*\n (.+) › _/);
  const [first, ...rest] = await world.translate(word);
  const towardsBo = /@.*[B]|@►/.test(/│.*@.*│/.exec(ada.screen())[0].replace(/@►/, '@')) ? RIGHT : LEFT;
  ada.press(`${first}${DOWN}${rest.join('')}\r`);
  await ada.shows(/2 shells[\s\S]*✓ right/);
  world.clock.advance(100);
  await ada.shows(/@▼/);
  await pressed(ada, `${towardsBo} `);
  world.clock.advance(2000);
  await ada.shows(/ada eliminated bo/);
  await ada.enter(/You won![\s\S]*Rematch/, 'n');
  expect(await ada.ended()).toEqual(RESTORED);
});

test('resigning takes the key twice', async () => {
  const { bo, challenge } = await adaInWindow();
  const { ada } = await challenge(['--mode', 'tanks', '--classic']);
  await ada.shows(/Ctrl-R resign/);
  ada.press(`${RESIGN}w`);
  await pressed(ada, `${RESIGN}w`);
  expect(await bo.received('matchEnded')).toEqual([]);
  ada.press(RESIGN);
  await ada.shows(/once more resigns/);
  ada.press(RESIGN);
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
  await ada.shows(/You lost/);
});

test.each([
  ['Ctrl-C', 'tcp', 130, (ada) => ada.press('\u0003')],
  ['Ctrl-C', 'udp', 130, (ada) => ada.press('\u0003')],
  ['SIGTERM', 'tcp', 143, (ada) => ada.signal('SIGTERM')],
])('%s on a board, over %s, resigns and restores the terminal', async (_, transport, status, interrupt) => {
  const { bo, challenge } = await adaInWindow();
  const { ada } = await challenge(['--mode', 'snake', '--transport', transport]);
  await ada.shows(/Starting in/);
  interrupt(ada);
  expect(await ada.ended()).toEqual({ status, isRestored: true });
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
});

test('Ctrl-Z gives the shell its screen back, and fg the board', async () => {
  const { cli } = await adaInWindow();
  const shell = openShell(cli, ['-i'], { PS1: 'shell%', NODE: process.execPath, BIN }, 24);
  await shell.enter(/shell%$/, '"$NODE" "$BIN" challenge --bot --mode connect4 --classic');
  await shell.shows(/Your turn/);
  shell.press('\u001a');
  await shell.enter(/--classic[\s\S]*shell%$/, 'fg');
  await shell.enter(/Your turn/, '6');
  await shell.shows(/ada played column 6/);
});

test('a lost connection is shown across the board, and play goes on after it', async () => {
  const world = await startWorld();
  const network = await badNetwork(world.server.port);
  const cli = commandLine({ server: network.address });
  await cli.register('ada');
  const ada = openTerminal(cli, ['challenge', '--bot', '--mode', 'connect4', '--classic'], {}, 24);
  await ada.shows(/Your turn/);
  network.isDown = true;
  network.cut();
  await ada.shows(/║ The connection was lost/);
  network.isDown = false;
  await expect.poll(ada.screen).not.toContain('lost');
  ada.press('2\r');
  await ada.shows(/ada played column 2/);
  await world.server.close();
  expect(await ada.ended()).toMatchObject({ isRestored: true });
});
