import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, visit } from '../support/browser.js';
import { giveDeck, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test("a guest on a phone appeals against a quiz's verdict", async () => {
  const { server, player } = await startWorld();
  const ada = await player('ada');
  await giveDeck(ada, 'one', { cane: 'dog' });
  const { code } = await ada.request('openRoom', { deck: 'one', words: 1 });
  const page = await visit(server, { path: `/${code}`, viewport: { width: 360, height: 560 } });
  await page.field('Nickname').fill('Cy');
  await page.push('Join');
  await page.getByRole('button', { name: 'Leave' }).waitFor();
  await ada.request('runRoom', { command: 'next' });
  await page.reply('hound');
  await page.shows('I was right');
  await inspect(page, 'quiz-appeal');
  await page.push('I was right about cane');
  await page.shows('will see your answer');
  expect((await ada.request('appeals')).appeals).toMatchObject([{ answer: 'hound', guests: ['Cy'] }]);
});
