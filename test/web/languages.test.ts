import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ROOT } from '../support/basics.js';
import { BROWSER_TEST_MS, inspect, PHONE, visit } from '../support/browser.js';
import { PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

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
    await inspect(await visit(server, { viewport: PHONE, locale: language }), `welcome-${language}`);

    const client = await guest();
    await client.request('register', { name: 'ada', password: PASSWORD });
    const { token } = await client.request('login', { name: 'ada', password: PASSWORD, online: false });
    const page = await visit(server, { viewport: PHONE, locale: language, token });
    for (const tab of ['practice', 'progress', 'decks', 'rooms', 'classes', 'account', 'play']) {
      await page.tab(messages[`tab.${tab}`]);
      await inspect(page, `${tab}-${language}`);
    }
    await page.field(messages['friends.name']).fill('nobody');
    await page.keyboard.press('Enter');
    await page.shows(messages['nobody-named'].replace('{name}', 'nobody'));
  },
);
