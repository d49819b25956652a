import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { BIN, commandLine } from '../support/cli.js';
import { openShell, openTerminal } from '../support/terminal.js';
import { PASSWORD, startWorld } from '../support/world.js';
import { adaAndFriend, sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for escape codes
const COLOUR = /\u001b\[[\d;]*m/;

/** ada plays in a terminal; her friend bo is a client in the test's hands. */
async function adaOnline(env, world = emptyWorld()) {
  const { cli, bo } = await adaAndFriend(world);
  const ada = openTerminal(cli, [], env);
  await ada.shows(/● bo online\n›$/);
  return { world, cli, ada, bo };
}

async function adaInMatch(env) {
  const scene = await adaOnline(env);
  const challenge = scene.bo.request('challenge', { name: 'ada' });
  await scene.ada.enter(/Accept\? \(y\/n\) ›$/, 'y');
  await challenge;
  await scene.ada.shows(/1\/7 .+ ›$/);
  return scene;
}

test('two newcomers register, befriend, duel and see the ranking', async () => {
  const world = emptyWorld();
  const [ada, bo] = [1, 2].map(() => openTerminal(commandLine({ server: world.address })));
  await ada.enter(/register, login or quit/, 'register');
  await ada.enter(/Name:$/, 'ada');
  await ada.enter(/Choose a password:$/, '1');
  await ada.enter(/at least 8 characters.*\nChoose a password:$/, PASSWORD);
  await ada.enter(/Once more:$/, 'a slip');
  await ada.enter(/differ.*\nChoose a password:$/, PASSWORD);
  await ada.enter(/differ[\s\S]*Once more:$/, PASSWORD);
  // All in one paste, ahead of the prompts.
  await bo.enter(/register, login or quit/, `register\rbo\r${PASSWORD}\r${PASSWORD}`);
  await bo.shows(/no friend online/);

  await ada.enter(/no friend online\n›$/, 'friends add bo');
  await bo.shows(/● ada online/);
  await ada.enter(/● bo online\n›$/, 'challenge bo --words 2');
  await ada.shows(/Waiting for bo to accept/);
  await bo.enter(/ada challenges you to a duel: 2 words.*\n[━─]+ \d+ s\nAccept\? \(y\/n\) ›$/, 'y');

  for (const number of [1, 2]) {
    const [, word] = await ada.shows(new RegExp(`[━─]+ \\d+ s\n.*\n.*\n${number}/2 (.+) ›$`));
    ada.press(`${await world.translate(word)}\r`);
  }
  await ada.shows(/✓ right \+2[\s\S]*Waiting for the other player/);
  await bo.enter(/●● ada 2\/2, 4 points, finished/, 'zzz');
  await ada.shows(/●○ bo 1\/2, -1 point/);
  await bo.enter(/✗ wrong -1 {2}\w[\s\S]*2\/2 .+ ›$/, '');

  await ada.enter(/You won![\s\S]*Your score is 4[\s\S]*›$/, 'ranking');
  await ada.shows(/1 +4 {2}ada \(you\)\n +2 +-1 {2}bo/);
  await bo.enter(/You lost[\s\S]*Words you missed/, 'quit');
  expect(await bo.ended()).toEqual({ status: 0, isRestored: true });
  await ada.shows(/no friend online\n›$/);

  expect(ada.bytes()).toMatch(COLOUR);
  // The history goes back to the first command, and no further: not to the password.
  ada.press('\u001b[A'.repeat(5));
  await ada.shows(/› friends add bo$/);
  ada.press('\u001b[A'.repeat(5));
  await ada.shows(/›$/);
  for (const terminal of [ada, bo]) expect(terminal.bytes()).not.toContain(PASSWORD);
  expect(ada.screen()).not.toMatch(/[━─]/);
});

test('a second terminal on the same machine does not push the first player out', async () => {
  const { cli, ada } = await adaOnline();
  const second = openTerminal(cli);
  await second.enter(
    /ada is playing in another terminal.*\nregister, login or quit/,
    `register cy\r${PASSWORD}\r${PASSWORD}`,
  );
  await second.enter(/cy · 0 points/, 'friends add ada');
  await ada.shows(/● bo, cy online/);
});

test('an invitation pops up over a half-typed line, and disappears when it runs out', async () => {
  const { world, ada, bo } = await adaOnline();
  ada.press('rank');
  await ada.shows(/› rank$/);
  const outcome = refusal(bo.request('challenge', { name: 'ada' }));
  await ada.shows(/\d+ s\nAccept\? \(y\/n\) ›$/);
  world.clock.advance(10_000);
  expect(await outcome).toBe('timeout');
  await ada.shows(/The invitation ran out\.\n\nada · .*\nYou missed bo's challenge\..*\n›$/);
  expect(ada.screen()).not.toContain('Accept?');
});

test("the opponent's progress leaves a half-typed answer alone, and the end of time clears it", async () => {
  const { world, ada, bo } = await adaInMatch();
  ada.press('hal');
  await world.play(bo, 'r');
  await ada.shows(/bo 1\/7, 2 points[\s\S]*› hal$/);
  world.clock.advance(60_000);
  await ada.shows(/Time is up[\s\S]*online\n›$/);
});

test('a report that arrives during an invitation is shown after it', async () => {
  const { world, ada, bo } = await adaInMatch();
  await ada.enter(/›$/, '/quit');
  await ada.shows(/You left the match/);
  const cy = await world.player('cy');
  await cy.request('addFriend', { name: 'ada' });
  const outcome = refusal(cy.request('challenge', { name: 'ada' }));
  await ada.shows(/cy challenges you.*\n.*\nAccept/);
  await world.play(bo, 'sssssss');
  await bo.next('matchEnded');
  ada.press('n\r');
  expect(await outcome).toBe('refused');
  await ada.shows(/You refused[\s\S]*The match that you left has ended/);
});

test('crossed challenges start one match, and leave no invitation behind', async () => {
  const { world, ada, bo } = await adaOnline();
  ada.press('challenge bo\r');
  await bo.next('invitation');
  await bo.request('challenge', { name: 'ada' });
  await ada.shows(/1\/7 .+ ›$/);
  world.clock.advance(60_000);
  await ada.shows(/A draw[\s\S]*online\n›$/);
});

test('/quit goes back to the lobby, where the report arrives later', async () => {
  const { world, ada, bo } = await adaInMatch();
  ada.press('/quit\r');
  await ada.shows(/You left the match[\s\S]*online\n›$/);
  await world.play(bo, 'rssssss');
  await ada.shows(/The match that you left has ended[\s\S]*You lost/);
});

test.each([
  ['Ctrl-C', 130, (ada) => ada.press('\u0003')],
  ['SIGTERM', 143, (ada) => ada.signal('SIGTERM')],
  ['SIGHUP', 129, (ada) => ada.signal('SIGHUP')],
])('%s in a match leaves it and restores the terminal', async (_, status, interrupt) => {
  const { ada, bo } = await adaInMatch({ NO_COLOR: '1' });
  interrupt(ada);
  expect(await ada.ended()).toEqual({ status, isRestored: true });
  expect(await bo.next('progress')).toMatchObject({ name: 'ada', status: 'left' });
  expect(ada.bytes()).not.toMatch(COLOUR);
});

test.each([
  ['Ctrl-D', 0, /online as ada/, ({ ada }) => ada.press('\u0004')],
  ['the server stopping', 1, /The server is shutting down/, ({ world }) => world.server.close()],
  ['being replaced', 1, /went online on another connection/, ({ cli }) => void cli.start('wait')],
])('%s ends the client and restores the terminal', async (_, status, message, end) => {
  const scene = await adaOnline({}, await startWorld());
  await end(scene);
  expect(await scene.ada.ended()).toEqual({ status, isRestored: true });
  expect(scene.ada.screen()).toMatch(message);
});

test('Ctrl-Z gives the shell back, also under a parent such as npx, and fg goes on', async () => {
  const cli = commandLine({ server: emptyWorld().address });
  await cli.register('ada');
  const shell = openShell(cli, ['-i'], { PS1: 'shell%', NODE: process.execPath, BIN });
  await shell.enter(/shell%$/, `sh -c '"$NODE" "$BIN"; true'`);
  await shell.shows(/no friend online\n›$/);
  shell.press('\u001a');
  await shell.enter(/shell%$/, 'fg');
  await shell.enter(/no friend online\n›$/, 'score');
  await shell.enter(/› score\nYour score is 0/, 'quit');
  await shell.shows(/shell%$/);
});

test('login asks for the password without showing it', async () => {
  const world = emptyWorld();
  await world.player('ada');
  const terminal = openTerminal(commandLine({ server: world.address }), ['login', 'ada']);
  await terminal.enter(/Password:$/, `${PASSWORD}x\u007f`);
  expect(await terminal.ended()).toEqual({ status: 0, isRestored: true });
  expect(terminal.screen()).toContain('Password:\nYou are logged in as ada.');
  expect(terminal.bytes()).not.toContain('horse');
});
