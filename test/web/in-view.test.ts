import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, PHONE, registered, visit } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const SIZES = {
  sideways: { width: 640, height: 300 },
  keyboard: { width: 360, height: 280 },
  projector: { width: 1280, height: 720 },
  phone: PHONE,
};
const TOUCH = { viewport: PHONE, hasTouch: true };
const button = (name) => `button:text-is("${name}")`;

/** Those of the elements that are not wholly in the window. */
async function outOfView(page, selectors) {
  const { width, height } = page.viewportSize();
  const hidden = [];
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    if (!box || box.x < -1 || box.y < -1 || box.x + box.width > width + 1 || box.y + box.height > height + 1)
      hidden.push(selector);
  }
  return hidden;
}

/** The `needed` elements show at every size, and the `wanted` ones unless a keyboard is open. */
async function expectInView(page, name, needed, wanted = []) {
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`) });
    const hidden = await outOfView(page, size === 'keyboard' ? needed : [...needed, ...wanted]);
    expect.soft(hidden, `${name}, ${size}`).toEqual([]);
  }
}

async function adaAndBo() {
  const world = await startWorld();
  const ada = await registered(world.server, 'ada', TOUCH);
  const bo = await world.player('bo');
  await bo.request('addFriend', { name: 'ada' });
  const challenge = async (settings) => {
    const [{ match }] = await Promise.all([
      bo.request('challenge', { name: 'ada', ...settings }),
      ada.push('Accept'),
    ]);
    return match;
  };
  return { ...world, ada, bo, challenge };
}

test('a challenge and a duel stay in view, and a double tap on Skip costs one word', async () => {
  const { ada, bo, clock } = await adaAndBo();
  await ada.push('Challenge bo');
  await expectInView(ada, 'challenge', [], [button('Invite now'), button('Cancel')]);
  await ada.push('Invite now');
  await ada.shows('Waiting for bo');
  await expectInView(ada, 'waiting', [button('Cancel the challenge')]);
  await bo.request('respond', { invitation: (await bo.next('invitation')).invitation, accept: false });
  await ada.locator('dialog .error').waitFor();
  expect(await outOfView(ada, ['dialog .error', button('Cancel')])).toEqual([]);
  await ada.push('Cancel');
  const starting = bo.request('challenge', { name: 'ada' });
  await ada.shows('bo challenges you!');
  await expectInView(ada, 'invitation', [button('Accept'), button('Refuse')]);
  await Promise.all([starting, ada.push('Accept')]);

  await ada.word(1);
  const { x, y } = await ada.locator(button('Skip')).boundingBox();
  await ada.clock.install();
  await ada.clock.pauseAt(Date.now() + 1000);
  await ada.touchscreen.tap(x + 9, y + 9);
  await ada.word(2);
  await ada.touchscreen.tap(x + 12, y + 12);
  await ada.clock.resume();
  await ada.reply('zzz');
  await ada.shows('✗ Wrong');
  expect(await ada.locator('.prompt').textContent()).toContain('Word 3 of');
  await expectInView(ada, 'duel', ['#word', '.answer', '.countdown', '.verdict b']);
  // The device sleeps: only its wall clock moves.
  clock.advance(45_000);
  await ada.clock.setSystemTime(Date.now() + 45_000);
  await ada.shows('15 s');
  await ada.push('Share');
  await ada.locator('.link').waitFor();
  expect(await outOfView(ada, ['.link'])).toEqual([]);
});

test('each board fits with its controls, and says what it does with an answer', async () => {
  const { server, ada, bo, clock, challenge } = await adaAndBo();
  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  const { match: turn } = await bo.next('question');
  await bo.request('answer', { match: turn, index: 0, text: '' });
  await bo.next('matchAdjourned');
  await ada.shows('1 challenge');
  await ada.tab('Rooms');
  const end = async (match) => {
    await bo.request('resign', { match });
    await ada.shows('You won!');
  };

  let match = await challenge({ mode: 'connect4' });
  await ada.reply('early');
  await ada.shows('Wait for your turn.');
  await bo.request('move', { match, move: '1' });
  await ada.shows(/^Your turn$/);
  await ada.reply('early');
  await ada.shows('Pick a word on the board first.');
  await ada.locator('.move').first().tap();
  await expectInView(ada, 'connect4', ['#word', '.answer', 'canvas'], [button('Resign'), '.waiting:visible']);
  clock.advance(30_000);
  await ada.shows('ada ran out of time');
  expect(await ada.field('Your answer').inputValue()).toBe('');
  expect(await ada.locator('input:focus').count()).toBe(0);
  ada.confirms = false;
  await ada.push('Resign');
  await ada.push('Share');
  await expectInView(ada, 'share', [], ['.link', 'canvas']);
  const link = new URL(await ada.locator('.link').textContent());
  const watcher = await visit(server, { path: `/${link.hash}`, ...TOUCH });
  await watcher.locator('.frame').waitFor();
  await expectInView(watcher, 'watching', [], ['canvas', button('Stop watching')]);
  await watcher.close();
  await end(match);
  await expectInView(ada, 'report', [], ['h1', button('Rematch'), button('Done')]);
  await ada.push('Replay');
  await ada.locator('.frame').waitFor();
  await expectInView(ada, 'replay', [], ['canvas', button('Close the replay')]);
  await ada.push('Close the replay');

  await ada.evaluate(() => scrollTo(0, 500));
  match = await challenge({ mode: 'tanks', deck: 'en-fr' });
  await ada.locator('.pad').waitFor();
  clock.advance(4000);
  await ada.reply('zzz');
  await ada.shows('✗ Wrong');
  const controls = ['#word', '.answer input', 'canvas', '.pad'];
  await expectInView(ada, 'tanks', [...controls, '.verdict b'], [button('Resign')]);
  await end(match);

  match = await challenge({ mode: 'snake' });
  await ada.shows(/Swipe to steer.*The last snake wins/);
  await expectInView(ada, 'snake', [], ['#word', 'canvas', '.pad', button('Resign')]);
  await end(match);

  match = await challenge({ mode: 'tanks', classic: true });
  await ada.locator('.pad').waitFor();
  await bo.request('pause', { match });
  await ada.push('Agree to pause');
  await expectInView(ada, 'paused', [], ['canvas', '.pad', button('Resume')]);
  await ada.locator('.pad .primary').hover();
  await ada.mouse.down();
  await end(match);
  await ada.locator(button('Done')).hover();
  await ada.mouse.up();
  expect(await ada.locator('h1').textContent()).toBe('You won!');
});

test('a typed quiz keeps the keyboard, tells of a late answer and a skip, and fits a projector', async () => {
  const { server, clock, player } = await startWorld();
  const host = await registered(server, 'teacher', { viewport: SIZES.projector });
  await host.tab('Rooms');
  await host.push('Open the room');
  const code = await host.locator('.join-instructions .tiles').textContent();
  const others = await Promise.all(Array.from({ length: 11 }, (_, at) => player(`pupil${at}`)));
  for (const other of others) await other.request('joinRoom', { code });
  const zoe = await visit(server, { path: `/${code}`, ...TOUCH });
  let held = null;
  await zoe.routeWebSocket('**/ws', (socket) => {
    const far = socket.connectToServer();
    socket.onMessage((message) => (held ? held.push(() => far.send(message)) : far.send(message)));
  });
  await zoe.reload();
  await zoe.field('Nickname').fill('Zoë');
  await zoe.push('Join');
  await zoe.shows('You are in!');
  clock.advance(200);
  host.confirms = false;
  await host.push('Remove Zoë');
  await expectInView(host, 'lobby', [], [button('Start')]);
  await host.push('Start');

  await zoe.word(1);
  const box = await zoe.field('Your answer').elementHandle();
  await expectInView(zoe, 'quiz', ['#word', '.answer', '.countdown']);
  held = [];
  await zoe.reply('first');
  await zoe.reply('second');
  await zoe.shows('Sending “first”…');
  expect(await box.inputValue()).toBe('second');
  for (const send of held.splice(0)) send();
  held = null;
  await zoe.shows('Your answer is in');
  await host.push('Show the answer');
  await zoe.shows('✗ Wrong');
  await expectInView(zoe, 'quiz-answer', ['#word', '.verdict b']);
  await expectInView(host, 'host-answer', [], [button('Next')]);
  await host.push('Next');
  await zoe.word(2);
  expect(await box.evaluate((input) => [input === document.activeElement, input.value])).toEqual([true, '']);
  await zoe.push('Skip');
  await zoe.shows('You skipped this word.');
  host.confirms = true;
  await host.push('End');
  await Promise.all([host.shows('Results of room'), zoe.shows('See your report')]);
  await expectInView(host, 'results', [], ['h1', button('Done')]);
  await expectInView(zoe, 'quiz-end', ['h1']);
});

test('all the choices of a quiz are in view', async () => {
  const { server, player } = await startWorld();
  const host = await player('teacher');
  const { code } = await host.request('openRoom', { choices: true });
  const zoe = await visit(server, { path: `/${code}`, ...TOUCH });
  await zoe.field('Nickname').fill('Zoë');
  await zoe.push('Join');
  await zoe.shows('You are in!');
  await host.request('runRoom', { command: 'next' });
  await zoe.word(1);
  await expectInView(zoe, 'choices', [], ['#word', '.choices']);
});

test("the daily's squares stay on one line, and a notice covers no button", async () => {
  const { server } = await startWorld();
  const ada = await registered(server, 'ada', TOUCH);
  await ada.push('Take it');
  await ada.word(1);
  await expectInView(ada, 'daily', ['#word', '.answer']);
  for (let number = 1; number <= 10; number++) {
    await ada.word(number);
    await ada.reply('zzz');
  }
  expect((await ada.locator('.squares').boundingBox()).height).toBeLessThan(30);
  await expectInView(ada, 'daily-result', [], ['h1']);

  await server.close();
  await ada.shows('The connection was lost');
  const covered = () =>
    ada.evaluate(() => {
      const toast = document.querySelector('.toasts p').getBoundingClientRect();
      return [...document.querySelectorAll('button, a')].filter((each) => {
        const { top, bottom, left, right } = each.getBoundingClientRect();
        return top < toast.bottom && bottom > toast.top && left < toast.right && right > toast.left;
      }).length;
    });
  for (const viewport of Object.values(SIZES)) {
    await ada.setViewportSize(viewport);
    await ada.locator(button('Done')).evaluate((done) => done.scrollIntoView(false));
    await expect.poll(covered).toBe(0);
  }
});
