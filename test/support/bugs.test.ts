import { beforeAll, expect, test } from 'vitest';
import { refusal } from './basics.js';
import { checkBugs, expectBug } from './bugs.js';
import { BIN, commandLine } from './cli.js';
import { peopleAt, startWorld } from './world.js';

let world: Awaited<ReturnType<typeof startWorld>>;
beforeAll(async () => {
  const random = () => {
    throw new Error('The dice are broken.');
  };
  world = await startWorld({ random });
});

async function provoke(name) {
  const player = await world.player(name);
  expect(await refusal(player.request('challenge', { bot: true }))).toBe('internal-error');
}

test('a bug of a server in this process fails the test', async () => {
  await provoke('ada');
  expect(checkBugs).toThrow(/The server logged a bug:\nError: The dice are broken/);
});

test('a bug that the test announces does not, and one that never comes does', async () => {
  expectBug(/The dice/);
  expect(checkBugs).toThrow('logged no bug that matches /The dice/');
  expectBug(/The dice/);
  await provoke('bo');
});

test.each(['json', 'text'])('a bug of a serve process that logs %s fails the test', async (format) => {
  const breakDice = "data:text/javascript,Math.random=()=>{throw new Error('The dice are broken.')}";
  const cli = commandLine({ program: [process.execPath, '--import', breakDice, BIN] });
  const server = await cli.serve('--log-format', format);
  const ada = await peopleAt(server.address).player('ada');
  expect(await refusal(ada.request('challenge', { bot: true }))).toBe('internal-error');
  server.child.kill('SIGTERM');
  await server.done;
  expect(checkBugs).toThrow(/The server logged a bug:\n.*The dice are broken/);
});
