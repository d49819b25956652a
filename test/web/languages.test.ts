import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ROOT } from '../support/basics.js';
import { BROWSER_TEST_MS, inspect, PHONE, registered, visit } from '../support/browser.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

const SIDEWAYS = { width: 640, height: 300 };
const messagesIn = (language) =>
  JSON.parse(readFileSync(join(ROOT, `src/i18n/translations/${language}.json`), 'utf8'));
const fetchedCatalogues = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /\/(\w+)-\w+\.json$/.exec(name)?.[1] ?? []),
  );

test('the browser chooses the language, only that one is loaded, and another choice lasts', async () => {
  const { server } = await startWorld();
  const page = await visit(server, { viewport: PHONE, locale: 'de-AT' });
  const [de, fr] = ['de', 'fr'].map(messagesIn);
  await page.shows(de['welcome.title']);
  expect(await fetchedCatalogues(page)).toEqual(['de']);

  await page.field(de['app.language']).selectOption('Français');
  await page.shows(fr['welcome.title']);
  await page.reload();
  await page.shows(fr['welcome.title']);
  expect(await page.locator('html').getAttribute('lang')).toBe('fr');
  expect(await fetchedCatalogues(page)).toEqual(['fr']);
});

test('a browser in another language gets English', async () => {
  const page = await visit((await startWorld()).server, { locale: 'fi' });
  await page.getByRole('button', { name: 'Play the bot' }).waitFor();
  expect(await page.locator('html').getAttribute('lang')).toBe('en');
});

test.each(['de', 'es', 'fr', 'it'])(
  'in %s, every tab fits a phone and an error is worded',
  async (language) => {
    const { server, guest } = await startWorld();
    const messages = messagesIn(language);
    const page = await visit(server, { viewport: PHONE, locale: language });
    await expect.poll(() => page.locator('[name=deck]').inputValue()).toBe(`${language}-en`);
    await inspect(page, `welcome-${language}`);
    for (const viewport of [SIDEWAYS, PHONE]) {
      await page.setViewportSize(viewport);
      const [options, play] = await Promise.all(
        ['summary', '.big'].map((selector) => page.locator(selector).boundingBox()),
      );
      expect(play.y).toBeGreaterThanOrEqual(options.y + options.height);
      expect(play.y + play.height).toBeLessThanOrEqual(viewport.height);
    }

    const client = await guest();
    await client.request('register', { name: 'ada', password: PASSWORD });
    const { token } = await client.request('login', { name: 'ada', password: PASSWORD, online: false });
    await page.evaluate((token) => localStorage.setItem('token', token), token);
    await page.reload();
    for (const tab of ['practice', 'progress', 'decks', 'rooms', 'classes', 'account', 'play']) {
      await page.tab(messages[`tab.${tab}`]);
      await inspect(page, `${tab}-${language}`);
    }
    await page.field(messages['friends.name']).fill('nobody');
    await page.keyboard.press('Enter');
    await page.shows(messages['nobody-named'].replace('{name}', 'nobody'));
  },
);

test('the words of a report carry their language, and the ranking follows a new language', async () => {
  const { server, clock, player } = await startWorld();
  const ada = await registered(server, 'ada', { viewport: PHONE });
  await ada.pick('Week');
  await ada.shows('A new week begins');
  await ada.field('Language').selectOption('Deutsch');
  await ada.shows(messagesIn('de')['ranking.week-begins']);
  await ada.field('Sprache').selectOption('English');

  const bo = await player('bo');
  await giveDeck(bo, 'arabic', { كتاب: 'book' }, { from: 'ar' });
  const { code } = await bo.request('shareDeck', { deck: 'arabic' });
  await ada.tab('Decks');
  await ada.field('Its code').fill(code);
  await ada.keyboard.press('Enter');
  await ada.shows('bo/arabic');
  await ada.tab('Play');
  await ada.locator('[name=deck]').selectOption('bo/arabic');
  await ada.unfold();
  await ada.field('Words').fill('0');
  await ada.unfold();
  await ada.push('Play the bot');
  // The wrong value has opened its fold.
  await ada.field('Words').fill('1');
  await ada.push('Play the bot');
  await ada.reply('zzz');
  await ada.shows('✗ Wrong');
  clock.advance(60_000);
  const languages = async () => {
    await ada.locator('.rows bdi[lang=ar]').first().waitFor();
    return ada.getByText(/^(كتاب|book)$/).evaluateAll((words) => words.map(({ lang }) => lang));
  };
  await ada.waitForURL(/#report=/);
  await ada.reload();
  expect(await languages()).toEqual(['ar', 'en']);
  await ada.push('Done');
  await ada.tab('Progress');
  await ada.shows('Weakest words');
  expect(await languages()).toEqual(['ar', 'en']);
});
