import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, registered } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test('the daily challenge is played on a phone, through a reload', async () => {
  const { server, translate } = await startWorld();
  const ada = await registered(server, 'ada', {
    viewport: PHONE,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await ada.push('Take it');
  await ada.reply(await translate(await ada.word(1)));
  const second = await ada.word(2);
  await ada.reload();
  expect(await ada.word(2)).toBe(second);
  for (let number = 2; number <= 10; number++) {
    await ada.word(number);
    await ada.reply('zzz');
  }
  await expect.poll(() => ada.locator('.verdict').textContent()).toContain('You wrote “zzz”');
  await ada.push('Copy');
  await ada.shows('Your result is copied.');
  expect(await ada.evaluate(() => navigator.clipboard.readText())).toBe(
    'WordQuizzle Italian–English 2027-01-01 🟩🟥🟥🟥🟥🟥🟥🟥🟥🟥 -7 points',
  );
  await inspect(ada, 'daily-result');
  await ada.push('Done');
  for (const text of [
    'Daily challenge on Italian–English: -7 points.',
    '9 words are due.',
    'Your streak is 1 day.',
  ])
    await ada.shows(text);
  await ada.push('Another deck');
  await ada.push('French to English');
  await ada.shows('Word 1 of 10 · French to English');
});
