import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, registered, TOUCH_PHONE, visit } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const column = (page, number) => page.getByRole('button', { name: `Column ${number}` });
const wordOf = async (page, number) => (await column(page, number).getAttribute('aria-label')).split(': ')[1];

/** The colour of the canvas at a share of its width and of its height. */
const colourAt = (page, across, down) =>
  page.locator('canvas').evaluate(
    (canvas, [x, y]) => {
      const { data } = canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1);
      return [...data.slice(0, 3)];
    },
    [across, down],
  );

test('friends play Connect Four with words, watched by a guest, then replay it and play again', async () => {
  const { server, translate } = await startWorld();
  const bo = await registered(server, 'bo', TOUCH_PHONE);
  const ada = await registered(server, 'ada');
  await ada.field("Friend's name").fill('bo');
  await ada.push('Add');
  await ada.push('Challenge bo');
  await ada.pick('Connect Four');
  expect(await ada.field('Seconds a turn').getAttribute('placeholder')).toBe('30');
  await inspect(ada, 'challenge-connect4');
  await ada.push('Invite now');
  await bo.shows('Connect Four: words of Italian–English, 30 s a turn, unrated.');
  await bo.push('Accept');

  await ada.push('Share');
  const link = new URL(await ada.locator('.link').textContent());
  const guest = await visit(server, { path: `/${link.hash}` });
  await guest.shows("ada's turn");

  const adaDrops = async () => {
    const word = await wordOf(ada, 4);
    await ada.keyboard.press('4');
    await ada.keyboard.type(`${await translate(word)}\n`);
  };
  const boAnswers = async (text) => {
    const word = await wordOf(bo, 3);
    await column(bo, 3).tap();
    await bo.reply(text ?? (await translate(word)));
    return word;
  };
  await adaDrops();
  const missed = await boAnswers('zzz');
  await bo.shows('✗ Wrong');
  await guest.shows(`bo missed ${missed}`);
  for (const _ of [2, 3]) {
    await adaDrops();
    await boAnswers();
  }
  await Promise.all([ada.reload(), guest.reload()]);
  await column(ada, 5).click();
  for (const page of [ada, guest])
    await expect
      .poll(page.picture)
      .toMatch(/bottom bo, bo\. Column 4 \(.*\): from the bottom ada, ada, ada\./);
  await inspect(ada, 'connect4');
  await inspect(bo, 'connect4-phone');
  expect(await guest.locator('.move, .answer').count()).toBe(0);

  await ada.keyboard.press('Escape');
  await adaDrops();
  await ada.shows('You won!');
  await bo.shows('You lost');
  await guest.shows('ada won!');
  expect(new URL(guest.url()).hash).toBe('');
  await inspect(ada, 'connect4-report');

  const final = await bo.picture();
  await bo.push('Replay');
  await bo.shows('Play again');
  expect(await bo.picture()).toBe(final);
  await inspect(bo, 'replay-phone');
  await bo.push('Close the replay');

  await ada.push('Rematch');
  await bo.push('Accept');
  await bo.shows('Your turn');
  await bo.shows('You 0 : 1 ada');
  await bo.push('Resign');
  await ada.shows('You 2 : 0 bo');
  await bo.shows('You 0 : 2 ada');
});

test('a quick match can be called off, and a classic one is played by keys and paused by agreement', async () => {
  const { server, clock, player } = await startWorld();
  const ada = await registered(server, 'ada');
  await ada.pick('Connect Four');
  await ada.getByLabel('Classic').check();
  await ada.push('Quick match');
  await ada.shows('Looking for a player');
  await inspect(ada, 'seeking');
  await ada.push('Stop looking');
  await ada.locator('form[aria-busy=true]').waitFor({ state: 'detached' });
  expect(await ada.getByRole('alert').count()).toBe(0);

  const bo = await player('bo');
  const pairing = bo.request('quick', { mode: 'connect4', classic: true });
  await bo.request('ping');
  await ada.push('Quick match');
  const { match } = await pairing;
  await bo.request('move', { match, move: '1' });
  await ada.shows('Your turn');
  await ada.keyboard.press('ArrowRight');
  await ada.keyboard.press('ArrowRight');
  await ada.keyboard.press('Enter');
  await ada.shows('ada played column 5');
  await expect.poll(() => colourAt(ada, 4.7 / 7.4, 6.87 / 7.3)).toEqual([0x4f, 0xd6, 0xbe]);

  await bo.request('pause', { match });
  await ada.shows('bo would like a pause');
  await ada.push('Agree to pause');
  await ada.shows('Paused');
  await ada.reload();
  await ada.shows('Paused');
  await inspect(ada, 'connect4-paused');
  await ada.push('Resume');
  await ada.shows('Resuming in');
  clock.advance(3000);
  for (const move of ['2', '3', '4']) {
    await bo.request('move', { match, move });
    if (move === '4') break;
    await ada.shows(`bo played column ${move}`);
    await ada.keyboard.press('7');
    await ada.shows('ada played column 7');
  }
  await ada.shows('You lost');
});

test('the games load only when one is played, and what happens meanwhile is not lost', async () => {
  const { server, player } = await startWorld();
  const ada = await registered(server, 'ada');
  const bo = await player('bo');
  await bo.request('addFriend', { name: 'ada' });
  const heldBack = new Promise((resolve) => ada.route('**/modes-*.js', resolve));
  const [{ match }] = await Promise.all([
    bo.request('challenge', { name: 'ada', mode: 'connect4', classic: true }),
    ada.push('Accept'),
  ]);
  const download = await heldBack;
  await bo.request('move', { match, move: '2' });
  await bo.request('pause', { match });
  await ada.shows('Agree to pause');
  await ada.shows('Loading the game');
  await download.continue();
  expect(await ada.picture()).toContain('Column 2: from the bottom bo.');
});
