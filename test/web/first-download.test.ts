import { expect, test } from 'vitest';
import { BROWSER_TEST_MS, visit } from '../support/browser.js';
import { startWorld } from '../support/world.js';

test(
  "the first screen's script and catalogue are all named by the page, and each is fetched once",
  async () => {
    const { server } = await startWorld();
    const response = await fetch(`http://127.0.0.1:${server.httpPort}/`, {
      headers: { 'accept-language': 'xx, en-GB;q=0.9' },
    });
    const named = `${response.headers.get('link')} ${await response.text()}`.match(
      /[\w-]+-\w{8}\.js(?:on)?/g,
    );
    expect(named).toHaveLength(3);

    const page = await visit(server);
    await page.shows('Play the bot');
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    expect(
      fetched
        .join()
        .match(/[\w-]+-\w{8}\.js(?:on)?/g)
        .sort(),
    ).toEqual(named.sort());
  },
  BROWSER_TEST_MS,
);
