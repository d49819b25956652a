import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, visit } from '../support/browser.js';
import { commandLine } from '../support/cli.js';
import { PASSWORD, startDuel, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

test("the page and the terminal show the rating, the tables, a friend's record and the day's limit", async () => {
  const { server, address, player, guest, play } = await startWorld();
  const cli = commandLine({ server: address });
  const [bo, ada] = await Promise.all([player('bo'), guest(), cli.register('ada')]);
  const { token } = Object.assign(ada, await ada.request('login', { name: 'ada', password: PASSWORD }));
  await bo.request('addFriend', { name: 'ada' });
  const match = await startDuel(bo, ada, { words: 50 });
  await Promise.all([play(ada, 'r'.repeat(50)), play(bo, 's'.repeat(50))]);
  await ada.next('matchEnded');

  const typed = `report ${match}\nfriends\nranking --by rating\nranking --all --by week\nranking --all --by rating\n`;
  const { stdout } = await cli.feed(typed, '--as', 'ada');
  expect(stdout).toContain('Your score is 100. Your rating is 1662 (+162, provisional).');
  expect(stdout).toContain('bo  you won 1, lost 0');
  expect(stdout).toMatch(/1 +1662\? ada \(you\)\n +2 +1338\? bo/);
  expect(stdout).toContain('You are number 1 of 2, with 100 points this week.');
  expect(stdout).toContain('Nobody is in this table yet.');

  const page = await visit(server, { viewport: PHONE, token });
  await page.shows('You won 1, lost 0');
  await page.pick('Rating');
  await page.shows('1662?');
  await inspect(page, 'ranking-phone');
  await page.push('Show everyone');
  await page.shows('Your rating of 1662 is provisional');
  await page.pick('Week');
  await page.shows('You are number 1 of 2, with 100 points.');
  const challenge = bo.request('challenge', { name: 'ada', words: 1 }).catch(({ code }) => code);
  await page.shows('This duel counts for nothing');
  await inspect(page, 'limited-phone');
  await page.push('Refuse');
  expect(await challenge).toBe('refused');
  await page.evaluate((hash) => location.assign(hash), `#report=${match}`);
  await page.shows('Your rating is 1662 (+162, provisional).');
  await inspect(page, 'rating-phone');
});
