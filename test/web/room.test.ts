import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, hostRoom, inspect, PHONE, visit } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const HOSTILE = ['<img src=x onerror=f()>', '=1+1'];

const openRoom = (server, { choices = false } = {}) =>
  hostRoom(server, async (host) => {
    await host.field('Words').fill('2');
    await host.getByLabel('Multiple choice').setChecked(choices);
    if (choices) await inspect(host, 'rooms');
  });

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.push(button)]);
  return readFileSync(await download.path(), 'utf8');
}

test('a class with hostile names plays a room and reloads, and the results stay until they are deleted', async () => {
  const { server, translate, clock, data } = await startWorld();
  const { host, code, join } = await openRoom(server);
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
  const csv = await downloaded(host, 'Download as CSV');
  expect(csv).toMatch(/^\uFEFF"Place","Name".*\r\n1,"Zoë",150,1,1\r\n/);
  expect(csv).not.toContain('"=1+1"');

  await markup.tab('See your report');
  await markup.shows('You wrote “<b>x</b>”');
  await inspect(markup, 'quiz-report-phone');
  await markup.push('Back to the room');
  await markup.shows('Place 2 of 3');

  // The results outlast the server, on the host's screen and in the Rooms tab.
  await server.close();
  await host.shows('The connection was lost');
  await startWorld({ data, httpPort: server.httpPort });
  await host.getByText('The connection was lost').waitFor({ state: 'detached' });
  expect(await downloaded(host, 'Download as CSV')).toBe(csv);
  await Promise.all([host.reload(), zoe.reload()]);
  await zoe.shows('Place 1 of 3');
  await host.push('Done');
  await host.setViewportSize(PHONE);
  await host.shows('3 players');
  await inspect(host, 'rooms-phone');
  await host.tab(`Results of room ${code}`);
  await host.reload();
  await host.locator('summary', { hasText: '=1+1' }).click();
  expect(await host.locator('.player-answers .tag').textContent()).toBe('✗ <b>x</b> wrong');
  await inspect(host, 'room-results-phone');
  expect(await downloaded(host, 'CSV with the answers')).toContain(`2,"'=1+1",0,0,"<b>x</b>"`);

  await host.push('Done');
  host.confirms = false;
  await host.push(`Delete room ${code}`);
  await host.reload();
  host.confirms = true;
  await host.push(`Delete room ${code}`);
  await host.getByText('Your rooms').waitFor({ state: 'detached' });
  await host.goto(`${new URL(host.url()).origin}/#results=${code}`);
  await host.locator('.toasts p').waitFor();
  await host.shows('Host a room');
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

test('a host who closed the tab returns from the Rooms tab, and removes a player who has left', async () => {
  const { server, clock, guest, player } = await startWorld();
  const { host: closed, code } = await openRoom(server);
  const [stays, leaves] = [await player('stays'), await guest()];
  await leaves.request('guest');
  await stays.request('joinRoom', { code });
  await leaves.request('joinRoom', { code, nickname: 'Rude' });
  await closed.push('Start');
  await closed.word(1);
  await closed.close();
  await leaves.request('answerInRoom', { index: 0, text: 'zzz' });
  await leaves.request('leaveRoom');

  const host = await closed.newTab('/#rooms');
  await host.push(`Return to room ${code}`);
  await host.getByText('1 player has left').click();
  await inspect(host, 'room-left');
  await host.push('Remove Rude');
  await expect.poll(() => clock.advance(200) ?? host.getByText('Rude').count()).toBe(0);

  await server.close();
  await host.shows('The server stopped before the end.');
  expect(await host.locator('summary bdi').allTextContents()).toEqual(['stays']);
});

test("a guest's seat outlasts the tab, but is not handed to a second tab, another room or another day", async () => {
  const { server, player, translate } = await startWorld();
  const host = await player('teacher');
  const { code } = await host.request('openRoom', { words: 2 });
  const { code: otherCode } = await (await player('colleague')).request('openRoom');
  const joinAs = async (page, nickname) => {
    await page.field('Nickname').fill(nickname);
    await page.push('Join');
    await page.shows(`You play as ${nickname}.`);
  };
  const zoe = await visit(server, { path: `/${code}`, viewport: PHONE });
  await joinAs(zoe, 'Zoë');
  const al = await zoe.newTab(`/${code}`);
  await al.shows('Go on as Zoë');
  await inspect(al, 'join-again-phone');
  await joinAs(al, 'Al');

  await host.request('runRoom', { command: 'next' });
  await zoe.reply(await translate(await zoe.word(1)));
  await al.push('Skip');
  await zoe.shows('150 points');
  await zoe.close();
  const back = await zoe.newTab(`/${code}`);
  await back.shows('150 points (+150), place 1 of 2');
  expect(await back.locator('.mine bdi').textContent()).toBe('Zoë');
  expect(await al.locator('.mine bdi').textContent()).toBe('Al');

  const token = (page) => page.evaluate(() => sessionStorage.getItem('guest'));
  const zoesToken = await token(back);
  await back.goto(`${new URL(back.url()).origin}/${otherCode}`);
  await joinAs(back, 'Next');
  expect(await token(back)).not.toBe(zoesToken);

  await al.push('Leave the room');
  await al.field('Room code').fill(code.toLowerCase());
  await al.field('Nickname').fill('zoë');
  await al.push('Join');
  await al.shows('150 points');
  await al.close();

  const nextsToken = await token(back);
  await back.push('Leave the room');
  await back.field('Room code').fill(code);
  await back.field('Nickname').fill('Third');
  await back.push('Join');
  await back.word(1);
  expect(await token(back)).not.toBe(nextsToken);

  await back.context().clock.setFixedTime(Date.now() + 5 * 3_600_000);
  const later = await back.newTab(`/${code}`);
  await later.field('Nickname').fill('Zoë');
  await later.push('Join');
  expect(await later.getByRole('alert').textContent()).toContain('Zoë');
});
