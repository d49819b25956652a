import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test, vi } from 'vitest';
import { mailbox, ROOT } from '../support/basics.js';
import { BROWSER_TEST_MS, hostRoom, inspect, registered, TOUCH_PHONE, visit } from '../support/browser.js';
import { accept, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const COUNT_IN_MS = 3000;
const MOVING = { reducedMotion: 'no-preference' };

/** Runs the game a tick at a time, until the page's picture fits. */
const tickUntil = (page, clock, tickMs, pattern) =>
  expect
    .poll(
      async () => {
        const picture = await page.picture();
        if (!pattern.test(picture)) clock.advance(tickMs);
        return picture;
      },
      { interval: 100 },
    )
    .toMatch(pattern);

async function seat(guest, code, nickname) {
  const client = await guest();
  await client.request('guest');
  await client.request('joinRoom', { code, nickname });
  return client;
}

test('a guest steers a snake by keys against the bot, and replays the game', async () => {
  const { server, clock } = await startWorld();
  const page = await visit(server, MOVING);
  await page.pick('Snake');
  await inspect(page, 'welcome-snake');
  await page.push('Play the bot');
  await page.shows('Starting in 3');
  await page.shows(/Ping \d+ ms/);
  expect(await page.picture()).toMatch(/You: column 4, row 7, heading right\..*Food “/);
  await inspect(page, 'snake-count-in');

  clock.advance(COUNT_IN_MS);
  await page.shows('Eat the translation of');
  await page.keyboard.press('ArrowDown');
  await tickUntil(page, clock, 200, /You: [^.]*heading down/);
  await page.reload();
  await expect.poll(page.picture).toMatch(/You: [^.]*heading down/);
  await page.keyboard.press('d');
  await tickUntil(page, clock, 200, /You: [^.]*heading right/);

  clock.advance(90_000);
  const result = await page.locator('.banner').textContent();
  const final = await page.picture();
  await page.push('Replay');
  await page.shows('Starting in');
  await page.field('Position').press('End');
  await page.shows(result);
  expect(await page.picture()).toBe(final);
});

test('twelve play Snake in a room, one by touch and one late, while the host watches', async () => {
  const { server, clock, guest } = await startWorld();
  const { host, code, join } = await hostRoom(server, async (page) => {
    await page.pick('Snake');
    await page.unfold();
    await page.field('Seconds').fill('20');
    await page.getByLabel('I only watch').check();
  });
  await host.push('Start');
  await host.shows('A game needs at least two players.');
  const zoe = await join('Zoë', TOUCH_PHONE);
  await zoe.shows('teacher will start the next game of Snake.');
  for (const name of ['<b>Al</b>', 'Bea', 'Cy', 'Dora', 'Eli', 'Fay', 'Gus', 'Hana', 'Ivo', 'Jo'])
    await seat(guest, code, name);
  await host.shows('11 of 12 players');
  await inspect(host, 'game-room');
  await inspect(zoe, 'game-room-phone');

  await host.push('Start');
  await zoe.shows('Starting in 3');
  clock.advance(COUNT_IN_MS + 600);
  await zoe.getByRole('button', { name: 'up', exact: true }).tap();
  await tickUntil(zoe, clock, 200, /You: [^.]*heading up/);
  await seat(guest, code, 'Late');
  clock.advance(400);
  await host.reload();
  await host.shows('Late');
  expect(await host.locator('.players bdi').allTextContents()).toContain('<b>Al</b>');
  await inspect(host, 'snake-room');
  await inspect(zoe, 'snake-phone');
  expect(await zoe.locator('canvas').evaluate(({ width, clientWidth }) => width / clientWidth)).toBe(2);

  await host.push('End the game');
  await host.shows('Back to the room');
  await inspect(host, 'snake-room-report');
  await zoe.push('Back to the room');
  await host.push('Back to the room');
  await host.push('Start');
  await zoe.shows('Starting in 3');
  await zoe.push('Resign');
  await zoe.push('Leave the room');
  await zoe.shows('No account needed.');

  await host.push('End the game');
  await host.push('Back to the room');
  await host.push('Close the room');
  await host.tab(`Results of room ${code}`);
  await host.shows('0 wins');
  expect(await host.locator('summary bdi').allTextContents()).toEqual(
    expect.arrayContaining(['Zoë', 'Late']),
  );
  await inspect(host, 'snake-room-results');
});

test('a bad map is refused with its line and column, and on a good one a word earns the winning shot', async () => {
  const { server, clock, player, translate } = await startWorld();
  const bo = await player('bo');
  const ada = await registered(server, 'ada', MOVING);
  await bo.request('addFriend', { name: 'ada' });
  await ada.push('Challenge bo');
  await ada.pick('Tanks');
  await ada.getByRole('dialog').getByText('More options').click();
  const inviteOn = async (rows) => {
    const text = rows.join('\n');
    await ada
      .getByLabel('A map')
      .setInputFiles({ name: 'map.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await expect.poll(() => ada.locator('[name=map]').inputValue()).toBe(text);
    await ada.push('Invite now');
  };
  const corridor = Array(16).fill('#'.repeat(32)).with(7, '.'.repeat(32));
  await inviteOn(corridor.with(2, `####?${'#'.repeat(27)}`));
  expect(await ada.getByRole('alert').textContent()).toContain('line 3, column 5');
  await inspect(ada, 'challenge-tanks');
  await Promise.all([inviteOn(corridor), accept(bo)]);
  await ada.shows('Starting in 3');
  clock.advance(COUNT_IN_MS);
  await ada.shows('0 shells. For 2 more');

  const answer = await translate(await ada.locator('#word').textContent());
  await ada.keyboard.type(answer.slice(0, 1));
  await ada.keyboard.press('ArrowUp');
  await tickUntil(ada, clock, 100, /You: [^.]*facing up/);
  await ada.keyboard.type(`${answer.slice(1)}\n`);
  await ada.shows('2 shells. For 2 more');

  const [mine, theirs] = Array.from((await ada.picture()).matchAll(/column (\d+)/g), ([, at]) => Number(at));
  const [key, step] = mine < theirs ? ['ArrowRight', 1] : ['ArrowLeft', -1];
  await ada.keyboard.down(key);
  await tickUntil(
    ada,
    clock,
    100,
    new RegExp(`You: column (${[2, 3, 4].map((n) => mine + n * step).join('|')}),`),
  );
  await ada.keyboard.up(key);
  await ada.keyboard.press('Space');
  await tickUntil(ada, clock, 100, /^You: [^.]*\.$/);
  await ada.shows('You won!');
  expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'lost' });
});

test('a host plays Tanks in a room on a map from a file, against a guest who swipes', async () => {
  const { server, clock, guest } = await startWorld();
  const map = joinPath(ROOT, 'data/maps/tanks.txt');
  const { host, code, join } = await hostRoom(server, async (page) => {
    await page.pick('Tanks');
    await page.unfold();
    await page.field('Seconds').fill('5');
    await page.getByLabel('A map').setInputFiles(map);
    await expect.poll(() => page.locator('[name=map]').inputValue()).toBe(readFileSync(map, 'utf8'));
  });
  const zoe = await join('Zoë', TOUCH_PHONE);
  await zoe.shows('You are in!');
  for (const name of ['Al', 'Bea', 'Cy', 'Dora', 'Eli', 'Fay']) await seat(guest, code, name);
  await host.push('Start');
  await zoe.shows('Starting in 3');
  clock.advance(COUNT_IN_MS);
  await zoe.shows('0 shells. For 2 more');

  const { x, y } = await zoe.locator('canvas').boundingBox();
  const devtools = await zoe.context().newCDPSession(zoe);
  for (const [type, down] of [['touchStart', 40], ['touchMove', 100], ['touchEnd']])
    await devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: down ? [{ x: x + 100, y: y + down }] : [],
    });
  await tickUntil(zoe, clock, 100, /You: [^.]*facing down/);
  await inspect(zoe, 'tanks-phone');
  await zoe.setViewportSize({ width: 800, height: 360 });
  await inspect(zoe, 'tanks-sideways');
  await inspect(host, 'tanks-room');

  clock.advance(5000);
  await host.shows('A draw');
  await zoe.push('Replay');
  await zoe.field('Position').press('End');
  await expect.poll(zoe.picture).toMatch(/You: [^.]*facing down/);
});

test('a page that loses its connection in mid-game comes back to the board as it is now', async () => {
  const { server, clock } = await startWorld();
  const page = await visit(server);
  const sockets = mailbox();
  let network = Promise.resolve();
  await page.routeWebSocket('**/ws', async (socket) => {
    await network;
    sockets.put([socket, socket.connectToServer()]);
  });
  await page.reload();
  await page.pick('Snake');
  await page.getByLabel('Classic').check();
  await page.push('Play the bot');
  await page.shows('Starting in 3');
  const outage = mailbox();
  network = outage.next();
  await Promise.all((await sockets.next()).map((socket) => socket.close()));
  await page.shows('The connection was lost');
  clock.advance(COUNT_IN_MS + 4 * 125);
  outage.put('over');
  await expect.poll(page.picture).toContain('You: column 8, row 7, heading right.');
  await page.keyboard.press('w');
  await tickUntil(page, clock, 125, /You: [^.]*heading up/);
});
