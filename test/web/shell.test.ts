import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, registered, visit } from '../support/browser.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

/** What Safari 15 lacks, and polyfills.ts does not fill in. */
const TOO_NEW = {
  js: /\(\?<[=!]|\bstatic\s*\{|\.(?:roundRect|requestSubmit|showPicker|checkVisibility|randomUUID|throwIfAborted|isSubsetOf|symmetricDifference)\(|\.submitter\b|\b(?:structuredClone|requestIdleCallback|BroadcastChannel)\(|\b(?:Object|Map)\.groupBy|Promise\.(?:withResolvers|try)|Array\.fromAsync|AbortSignal\.(?:timeout|any)|URL\.(?:canParse|parse)|Intl\.(?:supportedValuesOf|DurationFormat)|\.(?:keys|values|entries)\(\)\.(?:map|filter|find|some|every|toArray)\(/g,
  css: /:has\(|color-mix\(|light-dark\(|\d(?:[dsl]v[hw]|cq[whib]|r?lh)\b|@(?:container|layer)|subgrid|overflow:clip/g,
};

test('the built page uses nothing that Safari 15 lacks', () => {
  // The polyfills name these things in order to test for them.
  const files = readdirSync('dist/web').filter((file) => !file.startsWith('polyfills'));
  const found = files.flatMap((file) => {
    const pattern = TOO_NEW[file.split('.').at(-1)];
    const uses = (pattern && readFileSync(`dist/web/${file}`, 'utf8').match(pattern)) ?? [];
    return uses.map((use) => `${file}: ${use}`);
  });
  expect(found).toEqual([]);
});

test('only storage.ts touches the storage that a browser may block', () => {
  const touching = readdirSync('src/web', { recursive: true, encoding: 'utf8' }).filter(
    (file) =>
      /\.tsx?$/.test(file) && /(?:local|session)Storage[.)]/.test(readFileSync(`src/web/${file}`, 'utf8')),
  );
  expect(touching).toEqual(['state/storage.ts']);
});

test('the first screen offers playing, joining and logging in, and can go on a home screen', async () => {
  const page = await visit((await startWorld()).server, { viewport: PHONE });
  await page.getByRole('radio', { name: 'Snake' }).waitFor();
  for (const viewport of [{ width: 640, height: 300 }, { width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(viewport);
    for (const way of await page.locator('.entrances a, .hero [type=submit]').all()) {
      const { y, height } = await way.boundingBox();
      expect(y + height).toBeLessThanOrEqual(viewport.height);
    }
  }
  await page.tab('Log in');
  await page.locator('[name=name]:focus').waitFor();

  const fetched = (path) => page.request.get(new URL(path, page.url()).href);
  const { icons } = await (await fetched(await page.locator('[rel=manifest]').getAttribute('href'))).json();
  for (const path of ['/apple-touch-icon.png', ...icons.map(({ src }) => src)])
    expect((await fetched(path)).headers()['content-type']).toBe('image/png');
});

test('without what Safari 15 lacks, screens have addresses, and Back finds its place', async () => {
  const page = await registered((await startWorld()).server, 'ada', { viewport: PHONE });
  await page.addInitScript(() => {
    for (const { prototype } of [Array, String, HTMLDialogElement])
      for (const name of [
        'at',
        'findLast',
        'findLastIndex',
        'toSorted',
        'toReversed',
        'isWellFormed',
        'showModal',
      ])
        delete prototype[name];
    delete Object.hasOwn;
  });
  await page.reload();
  await page.locator('.rows button.small').nth(1).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await page.getByLabel('Seconds').waitFor({ state: 'attached' });
  await page.evaluate(() => scrollTo(0, 300));
  await page.tab('Decks');
  await page.locator('h1:focus').waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(300);

  await page.tab('Decks');
  await page.locator('textarea').fill('il gatto, the cat');
  for (const step of ['Preview', 'Continue']) await page.push(step);
  await page.waitForURL(/#editor$/);
  await page.goBack();
  await page.tab('Go on with the list in the editor');
  await page.locator('.editor').waitFor();
  await inspect(page, 'editor-address');
});
