import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, registered, visit } from '../support/browser.js';
import { accept, startDuel, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test('a guest watches a duel by its code, and sees a word only when both have answered', async () => {
  const { server, friends, play } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  const match = await startDuel(ada, bo, { words: 2 });
  const { code } = await ada.request('share', { match });
  const guest = await visit(server);
  const enter = async (text) => {
    await guest.field('Code from a player').fill(text);
    await guest.push('Watch');
  };
  await enter('WRONG');
  expect(await guest.getByRole('alert').textContent()).toContain('No running match');
  await enter(code);
  await guest.push('Stop watching');
  await enter(code);

  await play(ada, 'r');
  await guest.shows('1 of 2');
  const [{ word }] = await bo.received('question');
  expect(await guest.locator('main').textContent()).not.toContain(word);
  await play(bo, 'w');
  await guest.shows(word);
  expect(await guest.locator('.rows .tag').allTextContents()).toEqual(['✓ ada right', '✗ bo wrong']);
  await inspect(guest, 'watch-duel');
  await Promise.all([play(ada, 's'), play(bo, 's')]);
  await guest.shows('ada won!');
  await inspect(guest, 'watch-duel-report');
});

test('a duel is paused by agreement, and replayed from the history, forwards and back', async () => {
  const { server, clock, player, play, translate } = await startWorld();
  const bo = await player('bo');
  const ada = await registered(server, 'ada');
  await bo.request('addFriend', { name: 'ada' });
  await ada.push('Challenge bo');
  await ada.getByRole('dialog').getByText('More options').click();
  await ada.getByRole('dialog').getByLabel('Words').fill('2');
  await Promise.all([ada.push('Invite now'), accept(bo)]);
  const { match } = await bo.next('matchStarted');
  await ada.push('Pause');
  await ada.shows('ada would like a pause');
  await bo.request('pause', { match });
  await ada.shows('Paused');
  await inspect(ada, 'duel-paused');
  await bo.request('pause', { match, paused: false });
  clock.advance(13_000);
  await ada.getByText(/Paused|Resuming/).waitFor({ state: 'detached' });

  const first = await ada.word(1);
  await ada.reply(await translate(first));
  const second = await ada.word(2);
  clock.advance(10_000);
  await play(bo, 'ww');
  await ada.push('Skip');
  await ada.push('Done');

  await ada.tab('Progress');
  await ada.push('Replay');
  await ada.push('Pause');
  await ada.field('Position').fill('150');
  expect(await ada.word(2)).toBe(second);
  await ada.shows('✓ Right');
  await ada.shows('45 s');
  await inspect(ada, 'replay-duel');
  await ada.field('Position').fill('0');
  expect(await ada.word(1)).toBe(first);
  await ada.field('Position').fill('195');
  await ada.push('Play');
  await ada.shows('You won!');
  expect(await ada.locator('.points .unseen').allTextContents()).toEqual(['2 points', '-2 points']);
});
