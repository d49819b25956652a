import { expect, test, vi } from 'vitest';
import {
  BROWSER_TEST_MS,
  inspect,
  PHONE,
  passTeaching,
  registered,
  SCHOOL_HOST,
  visit,
} from '../support/browser.js';
import { commandLine } from '../support/cli.js';
import { accept, PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test('a first visitor plays the bot with one click, from under 60 KB of script', async () => {
  const { server, translate } = await startWorld();
  const page = await visit(server, { viewport: PHONE });
  await inspect(page, 'welcome-phone');
  await page.push('Play the bot');
  await page.reply(await translate(await page.word(1)));
  await page.shows('✓ Right');
  const scriptBytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .reduce((sum, { name, encodedBodySize }) => sum + (name.endsWith('.js') ? encodedBodySize : 0), 0),
  );
  expect(scriptBytes).toBeGreaterThan(0);
  expect(scriptBytes).toBeLessThan(60_000);

  const word = await page.word(2);
  await page.reload();
  expect(await page.word(2)).toBe(word);
});

test('the chosen bot plays, and the browser remembers the choice', async () => {
  const { server, clock } = await startWorld();
  const page = await registered(server, 'ada', { viewport: PHONE });
  await page.unfold();
  expect(await page.getByRole('combobox', { name: 'Bot' }).inputValue()).toBe('easy');
  await page.getByRole('combobox', { name: 'Bot' }).selectOption('Hard');
  await page.reload();
  await page.unfold();
  expect(await page.getByRole('combobox', { name: 'Bot' }).inputValue()).toBe('hard');
  await inspect(page, 'play-phone');
  await page.field('Words').fill('50');
  await page.push('Play the bot');
  await page.word(1);
  clock.advance(60_000);
  const totals = await page.locator('.totals li', { hasText: 'Quizzle Bot' }).innerText();
  expect(Number(/(\d+) right/.exec(totals)?.[1]), totals).toBeGreaterThan(38);
});

test('a browser duels a terminal, reloads in mid-match, and asks for a rematch', async () => {
  const { server, address, translate } = await startWorld();
  const cli = commandLine({ server: address });
  await cli.register('bo');
  const ada = await registered(server, 'ada');
  await ada.field("Friend's name").fill('bo');
  await ada.push('Add');
  await ada.shows('offline');

  const bo = cli.start('challenge', 'ada', '--words', '3', '--json');
  await ada.shows('bo challenges you!');
  await inspect(ada, 'invitation');
  await ada.push('Accept');
  await bo.event('question');
  bo.type('zzz');
  await ada.reply(await translate(await ada.word(1)));
  const word = await ada.word(2);
  await ada.shows('✓ Right');
  await inspect(ada, 'duel');

  await ada.reload();
  expect(await ada.word(2)).toBe(word);
  expect(await ada.locator('.points .unseen').allTextContents()).toEqual(['2 points', '-1 point']);
  await ada.reply('zzz');
  await ada.word(3);
  await ada.push('Skip');
  bo.type('\n');
  expect(await bo.event('matchEnded')).toMatchObject({ outcome: 'lost' });
  await ada.shows('You won!');
  await inspect(ada, 'report');

  await bo.done;
  const again = cli.start('wait', '--accept', '--json');
  await again.event('waiting');
  await ada.push('Rematch');
  expect(await again.event('matchStarted')).toMatchObject({ players: ['ada', 'bo'], words: 3 });
  await ada.push('Resign');
  await ada.getByText('online', { exact: true }).waitFor();
  await inspect(ada, 'home');
  await ada.tab('Progress');
  await ada.shows('1 : -1');
  await inspect(ada, 'progress');
});

test('the answer box offers accents, waits for an IME, and fits above a keyboard', async () => {
  const { server, player } = await startWorld();
  const bo = await player('bo');
  const ada = await registered(server, 'ada', { viewport: PHONE });
  await bo.request('addFriend', { name: 'ada' });
  await ada.push('Challenge bo');
  await ada.getByRole('dialog').getByLabel('Deck').selectOption('en-it');
  await inspect(ada, 'challenge-phone');
  await Promise.all([ada.push('Invite now'), accept(bo)]);
  await ada.word(1);
  await ada.setViewportSize({ width: 360, height: 330 });
  const box = ada.field('Your answer');
  expect(
    await box.evaluate((input) =>
      ['autocorrect', 'autocapitalize', 'spellcheck'].map((name) => input.getAttribute(name)),
    ),
  ).toEqual(['off', 'off', 'false']);

  await ada.keyboard.type('citt');
  await ada.push('à');
  const devtools = await ada.context().newCDPSession(ada);
  await devtools.send('Input.imeSetComposition', { text: 'ね', selectionStart: 1, selectionEnd: 1 });
  await ada.keyboard.press('Enter');
  expect(await box.inputValue()).toBe('cittàね');
  await inspect(ada, 'duel-keyboard');
  const { y, height } = await box.boundingBox();
  expect(y + height).toBeLessThan(330);
});

test('practice survives a reload, and an account can be looked after', async () => {
  const { server, translate } = await startWorld();
  const ada = await visit(server, { viewport: PHONE });
  await ada.push('I am new here');
  await ada.field('Name').fill('ada');
  for (const label of ['Password', 'Password again']) await ada.field(label).fill(PASSWORD);
  await ada.push('Register');
  await ada.shows('Hello, ada');
  await inspect(ada, 'home-phone');
  await ada.tab('Practice');
  await ada.push('Start');
  await passTeaching(ada);
  await ada.reply(await translate(await ada.word(1)));
  await ada.word(2);
  await ada.reply('zzz');
  const word = await ada.word(3);
  await inspect(ada, 'practice-phone');
  await ada.reload();
  expect(await ada.word(3)).toBe(word);
  await ada.push('Stop');
  await ada.shows('1 of 2 right');
  await ada.getByRole('button', { name: 'I was right' }).click();
  await ada.shows('will see your answer');

  await ada.tab('Account');
  await ada.field('Current password').fill(PASSWORD);
  for (const label of ['New password', 'New password again']) await ada.field(label).fill('another horse');
  await ada.push('Change password');
  await ada.shows('Your password is changed');
  await inspect(ada, 'account-phone');
  await ada.push('Log out');
  await ada.shows('No account needed.');
  await ada.field('Name').fill('ada');
  await ada.field('Password').fill(PASSWORD);
  await ada.push('Log in');
  expect(await ada.getByRole('alert').textContent()).toMatch(/password/);
  await ada.field('Password').fill('another horse');
  await ada.push('Log in');
  await ada.tab('Account');
  await ada.field('Your password').fill('another horse');
  await ada.push('Delete');
  await ada.shows('No account needed.');
});

test('a page comes back after a restart of the server, and yields to another tab', async () => {
  const { server, data } = await startWorld();
  const ada = await registered(server, 'ada');
  await server.close();
  await ada.shows('The connection was lost');
  const bo = await (await startWorld({ data, httpPort: server.httpPort })).player('bo');
  await bo.request('addFriend', { name: 'ada' });
  await ada.shows('bo added you as a friend.');

  const second = await ada.newTab();
  await ada.push('Play here');
  expect(await second.getByText('somewhere else').textContent()).toBe('You are playing somewhere else');
});

test('plain HTTP from another machine offers no password box, and points to HTTPS', async () => {
  const { server } = await startWorld();
  const page = await visit(server, { host: SCHOOL_HOST });
  expect(await page.getByRole('link', { name: 'https' }).getAttribute('href')).toBe(
    `https://${SCHOOL_HOST}:${server.httpPort}/`,
  );
  expect(await page.locator('[type=password]').count()).toBe(0);
  await inspect(await visit(server), 'welcome');
});

test('friends who are not online together play in turn', async () => {
  const { server, translate } = await startWorld();
  const bo = await registered(server, 'bo');
  await bo.goto('about:blank');
  const ada = await registered(server, 'ada');
  await ada.field("Friend's name").fill('bo');
  await ada.push('Add');
  await ada.push('Challenge bo');
  await ada.getByRole('dialog').getByText('More options').click();
  await ada.getByRole('dialog').getByLabel('Words').fill('1');
  await ada.push('I play now, they play later');
  const word = await ada.word(1);
  await ada.reply(await translate(word));
  await ada.shows('Your turn is done');
  await inspect(ada, 'adjourned');
  await ada.push('Done');

  await bo.goBack();
  await bo.shows('ada has played. Your turn!');
  await inspect(bo, 'home-later');
  await bo.push('Accept');
  expect(await bo.word(1)).toBe(word);
  await bo.push('Skip');
  await bo.shows('You lost');
  await ada.shows('You won!');
});
