import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, registered, visit } from '../support/browser.js';
import { PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const cardsOf = (page) => page.locator('.totals bdi').allTextContents();

test('a report that came while the tab was closed is in the history, and so is one that a stop interrupted', async () => {
  const { server, data, player, play } = await startWorld();
  const bo = await player('bo');
  const closed = await registered(server, 'ada', { viewport: PHONE });
  await bo.request('addFriend', { name: 'ada' });
  const duel = (page) =>
    Promise.all([bo.request('challenge', { name: 'ada', words: 1 }), page.push('Accept')]);
  const [{ match }] = await duel(closed);
  const word = await closed.word(1);
  await closed.reply('zzz');
  await closed.shows('Waiting for the other player');
  await closed.close();
  await play(bo, 'r');
  await bo.next('matchEnded');

  const ada = await closed.newTab('/#progress');
  await ada.shows('-1 : 2');
  await ada.tab('Report');
  await ada.shows('You lost');
  expect(new URL(ada.url()).hash).toBe(`#report=${match}`);
  await ada.goBack();
  await ada.tab('Report');
  await ada.reload();
  await ada.shows('It was played to the end.');
  expect(await cardsOf(ada)).toEqual(['bo', 'You']);
  expect(await ada.locator('.totals li', { hasText: 'Winner' }).locator('bdi').textContent()).toBe('bo');
  expect(await ada.locator('.rows').textContent()).toMatch(new RegExp(`^${word}.*You wrote “zzz”`));
  await ada.shows('Your score after this match is');
  await inspect(ada, 'report-phone');
  await ada.push('Done');

  await duel(ada);
  await ada.word(1);
  await server.close();
  await startWorld({ data, httpPort: server.httpPort });
  await ada.shows('The server stopped before the end.');
  expect(await ada.locator('h1').textContent()).toBe('Interrupted');
  expect(await ada.locator('main').textContent()).not.toMatch(/draw|won|winner/i);
  await ada.push('Done');
  await ada.tab('Progress');
  await expect.poll(() => ada.locator('.rows .tag').allTextContents()).toEqual(['interrupted', 'lost']);
  await inspect(ada, 'history-phone');
});

test("a guest's report outlasts a reload, says that it moved no score, and opens for nobody else", async () => {
  const { server } = await startWorld();
  const page = await visit(server, { viewport: PHONE });
  await page.pick('Connect Four');
  await page.push('Play the bot');
  await page.push('Resign');
  await page.shows('You lost');
  await page.reload();
  await page.shows('A player resigned.');
  await page.shows('This match moved no score.');
  expect(await cardsOf(page)).toEqual(['Quizzle Bot', 'You']);
  const { hash } = new URL(page.url());
  await page.push('Done');
  await page.reload();
  await page.shows('No account needed.');

  const stranger = await registered(server, 'eve');
  await stranger.goto(stranger.url() + hash);
  await stranger.locator('.toasts p').waitFor();
  await stranger.shows('Hello, eve');
  expect(new URL(stranger.url()).hash).toBe('');
});

test('the history knows a player under a nickname, in a game and in a quiz', async () => {
  const { server, player, guest, translate } = await startWorld();
  const host = await player('teacher');
  const ada = await registered(server, 'ada');
  const join = async (settings) => {
    const { code } = await host.request('openRoom', settings);
    const other = await guest();
    await other.request('guest');
    await other.request('joinRoom', { code, nickname: 'Jack' });
    await ada.tab('Rooms');
    await ada.field('Room code').fill(code);
    await ada.field('Nickname').fill('Queen');
    await ada.push('Join');
    await ada.shows('You are in!');
    await host.request('runRoom', { command: 'next' });
    return other;
  };
  const rival = await join({ mode: 'tanks', classic: true, hostPlays: false });
  await rival.request('resign', { match: (await rival.next('matchStarted')).match });
  await ada.push('Back to the room');
  await ada.push('Leave the room');
  await host.request('leaveRoom');

  const pupil = await join({ words: 1 });
  await ada.reply(await translate(await ada.word(1)));
  await pupil.request('answerInRoom', { index: 0, text: 'zzz' });
  await ada.shows('150 points');
  await host.request('runRoom', { command: 'next' });
  await ada.shows('Place 1 of 2');
  await ada.push('Leave the room');

  await ada.tab('Progress');
  const rows = ada.locator('.rows li', { hasText: 'Report' });
  await expect
    .poll(() => rows.allTextContents())
    .toEqual([
      expect.stringMatching(/^1 of 2Quiz.*150Report$/),
      expect.stringMatching(/^wonJackClassic Tanks.*ReportReplay$/),
    ]);
  await inspect(ada, 'history');
  await rows.first().getByRole('link').click();
  await ada.shows('Place 1 of 2');
  expect(await cardsOf(ada)).toEqual(['You', 'Jack']);
  expect(await ada.getByRole('button').allTextContents()).toEqual(['Done']);
});

test('a match that is off is told once, and a friend who goes takes their card and their rank along', async () => {
  const { server, player, play } = await startWorld();
  const bo = await player('bo');
  const ada = await registered(server, 'ada');
  await bo.request('addFriend', { name: 'ada' });
  await ada.push('Challenge bo');
  await ada.getByRole('dialog').getByText('More options').click();
  await ada.getByRole('dialog').getByLabel('Words').fill('1');
  await ada.push('I play now, they play later');
  await ada.push('Skip');
  await ada.push('Done');
  await bo.request('respond', { invitation: (await bo.next('invitation')).invitation, accept: false });
  await ada.shows('The match is off.');
  // The page's requests are taken in order, so once the tab has loaded the notice has been dismissed.
  await ada.tab('Progress');
  await ada.shows('Words met');
  await ada.tab('Play');
  await ada.reload();

  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await play(bo, 's');
  await ada.shows('bo has played. Your turn!');
  await expect.poll(() => ada.locator('.places bdi').allTextContents()).toEqual(['ada', 'bo']);
  expect(await ada.getByText('The match is off.').count()).toBe(0);
  await bo.request('block', { name: 'ada' });
  await ada.shows('Nobody yet.');
  await expect.poll(() => ada.locator('.places bdi').allTextContents()).toEqual(['ada']);
  // A challenger cannot drop a bad turn by blocking, so the card can be accepted until the account is gone.
  expect(await ada.getByText('Your turn!').count()).toBe(1);
  await bo.request('deleteAccount', { password: PASSWORD });
  await ada.shows('The invitation is off');
  expect(await ada.getByText('Your turn!').count()).toBe(0);
});
