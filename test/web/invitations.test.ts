import { expect, test, vi } from 'vitest';
import { refusal } from '../support/basics.js';
import { BROWSER_TEST_MS, inspect, PHONE, passTeaching, registered } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

/** Notes each note and notification, in a tab that has the permission and lacks the focus. */
function listen() {
  window.heard = [];
  document.hasFocus = () => false;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.heard.push('note');
    start.call(this, when);
  };
  window.Notification = class {
    static permission = 'granted';
    constructor(title) {
      window.heard.push(title);
    }
    close() {
      window.heard.push('closed');
    }
  };
}

test('an invitation is heard on every screen, leaves practice as it was, and leaves a note if it is missed', async () => {
  const { server, player, play, clock } = await startWorld();
  const [ada, bo] = await Promise.all([registered(server, 'ada', { viewport: PHONE }), player('bo')]);
  await bo.request('addFriend', { name: 'ada' });
  const invite = () => refusal(bo.request('challenge', { name: 'ada', words: 1 }));
  const heard = () => ada.evaluate(() => window.heard.splice(0));
  await ada.evaluate(listen);

  await ada.tab('Practice');
  await ada.push('Start');
  await passTeaching(ada);
  const word = await ada.word(1);
  await ada.field('Your answer').fill('hal');
  invite();
  await ada.shows('bo challenges you!');
  expect([await ada.title(), await heard()]).toEqual([
    '🔔 bo challenges you! · WordQuizzle',
    ['bo challenges you!', 'note', 'note'],
  ]);
  await ada.push('Accept');
  await ada.shows('Word 1 of 1 ');
  await ada.push('Skip');
  await play(bo, 's');
  await ada.push('Done');
  expect([await ada.word(1), await ada.field('Your answer').inputValue()]).toEqual([word, 'hal']);
  expect(await heard()).toEqual(['closed']);

  await ada.tab('Account');
  await ada.getByLabel('Ring when').uncheck();
  const outcome = invite();
  await ada.shows('bo challenges you!');
  expect([await ada.title(), await heard()]).toEqual(['Account · WordQuizzle', []]);
  clock.advance(10_000);
  await outcome;
  await ada.shows("You missed bo's challenge");
  await ada.reload();
  await ada.push('Challenge back');
  expect(await bo.next('invitation')).toMatchObject({ from: 'ada', words: 1 });
  await ada.push('Cancel the challenge');
  expect(await bo.next('invitationWithdrawn')).toMatchObject({ reason: 'challenge-cancelled' });

  await bo.request('challenge', { name: 'ada', later: true, words: 1 });
  await play(bo, 's');
  await ada.tab('Rooms');
  await ada.push('Open the room');
  await ada.locator('.join-instructions').waitFor();
  const inRoom = invite();
  await ada.shows('bo challenges you!');
  await inspect(ada, 'invitation-in-quiz');
  await ada.push('Refuse');
  expect(await inRoom).toBe('refused');
  await ada.push('1 challenge');
  await ada.push('Accept');
  await ada.shows('Word 1 of 1 ');
});
