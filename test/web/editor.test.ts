import { expect, test, vi } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { BROWSER_TEST_MS, inspect, registered } from '../support/browser.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const viewport = { width: 360, height: 560 };
const cellsOf = (page) =>
  page.locator('.entries > li > input').evaluateAll((inputs) => inputs.map(({ value }) => value));

/** Ada on a phone, and on a second connection that sees what the server holds. */
async function adaWith(words) {
  const world = await startWorld();
  const page = await registered(world.server, 'ada', { viewport });
  const client = await world.guest();
  await client.request('login', { name: 'ada', password: PASSWORD, online: false });
  await giveDeck(client, 'animals', words);
  await page.tab('Decks');
  return { world, page, client };
}

test('the editor searches, undoes, names faulty rows, outlasts a reload and renames', async () => {
  const { page, client } = await adaWith({ cane: 'dog', gatto: 'cat', città: 'city', amico: 'friend' });
  const { code } = await client.request('shareDeck', { deck: 'animals' });
  await page.push('Open animals');
  await page.getByRole('button', { name: 'Remove word 1' }).dblclick();
  await page.shows('3 words');
  await page.push('Remove word 2');
  await page.push('Undo removing word 2');
  await page.field('Search').fill('CITTA');
  await page.shows('1 row found');
  expect(await cellsOf(page)).toEqual(['città', 'city']);
  await page.push('Details of word 3');
  await page.field('Example').fill('La città è grande.');
  await page.field('Tags').fill('places, week 1');
  await inspect(page, 'editor-details');
  await page.push('Add a word');
  await page.field('Word 5').fill('gatto');
  await page.field('Answers 5').fill('(tom)cat');
  await page.shows(/Accepts:.*tomcat/);
  await page.push('Add a word');
  await page.field('Answers 6').fill('lonely');
  await page.field('Name of the deck').fill('week 1');

  await page.reload();
  await page.push('Save');
  await page.shows('Row 5 repeats “gatto”, and is merged with the earlier row.');
  expect(await cellsOf(page)).toEqual(['gatto', '(tom)cat', '', 'lonely']);
  await inspect(page, 'editor-problems');
  await page.push('Save anyway');
  await page.shows('week 1 has 3 words.');
  await page.shows('Row 6 has no word, and is left out.');
  await inspect(page, 'editor-saved');
  const { decks } = await client.request('decks');
  expect(decks.filter(({ levels }) => !levels)).toMatchObject([{ deck: 'week 1', code }]);
  expect(await fetchDeck(client, 'week 1')).toEqual([
    { word: 'gatto', answers: ['cat', '(tom)cat'] },
    { word: 'città', answers: ['city'], example: 'La città è grande.', tags: ['places', 'week 1'] },
    { word: 'amico', answers: ['friend'] },
  ]);
});

test('an appeal from a verdict reaches the tab, is accepted, and is removed again in the editor', async () => {
  const { page, client } = await adaWith({ cane: 'dog' });
  await page.evaluate(() => location.assign('#daily=animals'));
  await page.getByRole('textbox').fill('hound');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'I was right about cane' }).first().click();
  await page.shows('will see your answer');
  await page.locator('nav .count', { hasText: '1' }).waitFor();
  await inspect(page, 'appeal-sent');
  await page.tab('Decks');
  await page.shows('animals · from ada');
  await inspect(page, 'appeal-waiting');
  await page.push('Accept hound');
  await page.shows('Answers that you accepted');
  await page.push('Open animals');
  await page.field('Answers 1').fill('dog');
  await page.push('Save');
  await page.shows('animals has 1 word.');
  expect(await fetchDeck(client, 'animals')).toEqual([{ word: 'cane', answers: ['dog'] }]);
  await page.tab('Progress');
  await page.shows('Rejected');
});

test("a draft is not shown to the browser's next user", async () => {
  const { world, page } = await adaWith({ cane: 'dog' });
  await page.push('Open animals');
  await page.field('Word 1').fill('segreto');
  await page.reload();
  expect(await page.field('Word 1').inputValue()).toBe('segreto');
  const other = await world.guest();
  await other.request('register', { name: 'bo', password: PASSWORD });
  const { token } = await other.request('login', { name: 'bo', password: PASSWORD, online: false });
  await page.evaluate((token) => localStorage.setItem('token', token), token);
  await page.reload();
  await page.shows('Your decks');
  expect(await cellsOf(page)).toEqual([]);
});

test('an edit that was begun before a restart is saved after it, and its respelt word keeps its appeal', async () => {
  const { world, page, client } = await adaWith({ cane: 'dog' });
  await client.request('review', { deck: 'animals', word: 'cane', text: 'hound' });
  await client.request('appeal', { word: 'cane' });
  await client.request('settleAppeals', { ids: [1], accept: true });
  await page.push('Open animals');
  await page.field('Word 1').fill('il cane');
  await page.field('Name of the deck').fill('pets');
  await world.server.close();
  await page.shows('The connection was lost');
  const again = await (await startWorld({ data: world.data, httpPort: world.server.httpPort })).guest();
  await page.getByText('The connection was lost').waitFor({ state: 'detached' });
  await page.push('Save');
  await page.shows('pets has 1 word.');
  await again.request('login', { name: 'ada', password: PASSWORD, online: false });
  expect(await fetchDeck(again, 'pets')).toEqual([{ word: 'il cane', answers: ['dog', 'hound'] }]);
  await again.request('settleAppeals', { ids: [1], accept: false });
  expect(await fetchDeck(again, 'pets')).toEqual([{ word: 'il cane', answers: ['dog'] }]);
});
