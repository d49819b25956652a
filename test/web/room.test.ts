import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, hostRoom, inspect } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const HOSTILE = ['<img src=x onerror=f()>', '=1+1'];

const openRoom = (server, { choices = false } = {}) =>
  hostRoom(server, async (host) => {
    await host.field('Words').fill('2');
    await host.getByLabel('Multiple choice').setChecked(choices);
    if (choices) await inspect(host, 'rooms');
  });

test('a class with hostile names plays a room, reloads, and leaves a CSV', async () => {
  const { server, translate, clock } = await startWorld();
  const { host, join } = await openRoom(server);
  const pupils = [];
  for (const nickname of ['Zoë', ...HOSTILE]) {
    pupils.push(await join(nickname));
    await pupils.at(-1).shows('You are in!');
  }
  const [zoe, markup, formula] = pupils;
  await clock.advance(200);
  await host.shows('3 players');
  expect(await host.locator('.names bdi').allTextContents()).toEqual(['Zoë', ...HOSTILE]);
  expect(await host.locator('img').count()).toBe(0);
  await inspect(host, 'room-lobby');

  await host.push('Start');
  const word = await host.word(1);
  await zoe.reply(await translate(word));
  await zoe.shows('Your answer is in');
  await Promise.all([host.reload(), markup.reload()]);
  expect([await host.word(1), await markup.word(1)]).toEqual([word, word]);
  await host.shows('1 of 3 have answered');
  await markup.reply('<b>x</b>');
  await formula.reply('<b>x</b>');
  await host.shows('1 of 3 got it right');
  await inspect(host, 'room-answer');
  await inspect(zoe, 'room-answer-phone');

  await host.push('Next');
  await host.push('Skip the word');
  await host.shows('“<b>x</b>” ×2');
  await zoe.shows('Place 1 of 3');
  await inspect(host, 'room-results');
  const [download] = await Promise.all([host.waitForEvent('download'), host.push('Download as CSV')]);
  const csv = readFileSync(await download.path(), 'utf8');
  expect(csv).toMatch(/^\uFEFF"Place","Name".*\r\n1,"Zoë",150,1,1\r\n/);
  expect(csv).not.toContain('"=1+1"');
});

test('a host pauses, locks and removes, in a multiple-choice room', async () => {
  const { server, clock } = await startWorld();
  const { host, join } = await openRoom(server, { choices: true });
  const [kept, removed] = [await join('kept'), await join('removed')];
  await removed.shows('You are in!');
  await clock.advance(200);
  await host.push('Remove removed');
  await removed.shows('The host has removed you');
  await host.push('Lock the room');
  await host.shows('Unlock the room');
  const late = await join('late');
  expect(await late.getByRole('alert').textContent()).toBe('The host has locked the room.');
  await inspect(late, 'join-phone');

  await host.push('Start');
  await kept.word(1);
  await inspect(kept, 'room-choices-phone');
  await inspect(host, 'room-choices');
  await host.push('Pause');
  await kept.shows('Paused');
  await host.push('Resume');
  await kept.getByText('Paused').waitFor({ state: 'detached' });
  await kept.locator('.choices button').first().click();
  await host.shows('of 1 got it right');
});
