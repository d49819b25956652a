import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/basics.js';
import { BROWSER_TEST_MS, inspect, PHONE, visit } from '../support/browser.js';
import { adminOf, PASSWORD, startWorld } from '../support/world.js';

test(
  "the page offers an account only by invitation, and shows the admin's notice as text",
  async () => {
    const privacyNotice = join(tempFolder(), 'privacy.txt');
    writeFileSync(privacyNotice, 'We keep <b>little</b>.\n\nAsk the school office.');
    const { server, data } = await startWorld({ registration: 'invite', privacyNotice });
    const page = await visit(server, { viewport: PHONE });
    await page.shows('You need an invitation link');
    await page.tab('Privacy notice');
    await page.shows('We keep <b>little</b>.');
    await inspect(page, 'privacy');
    await page.goBack();
    await page.shows('You need an invitation link');

    const { link } = await (await adminOf(data)).request('createInvite', { teacher: true });
    await page.goto(link);
    await page.shows('You are invited.');
    await inspect(page, 'invited');
    await page.field('Name').fill('tess');
    for (const field of await page.locator('[type=password]').all()) await field.fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.shows('Hello, tess');
    expect(page.url()).not.toContain('invite');
    await page.tab('Classes');
    await page.push('Make a link');
    await page.shows('1 more person');
    await page.shows('#invite=');
    await inspect(page, 'invites');
  },
  BROWSER_TEST_MS,
);
