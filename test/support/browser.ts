import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect, inject, onTestFinished } from 'vitest';
import { PASSWORD } from './world.js';

export const PHONE = { width: 360, height: 560 };
export const TOUCH_PHONE = { viewport: PHONE, hasTouch: true, deviceScaleFactor: 2 };
export const PROJECTOR = { width: 1600, height: 900 };
/** The browser takes this name to loopback, and the page takes it for another machine. */
export const SCHOOL_HOST = 'school.test';
export const BROWSER_TEST_MS = 180_000;

/** One browser serves every test of a process, and Playwright ends it when the process exits. */
let browser = null;
function launch() {
  const args = [`--host-resolver-rules=MAP ${SCHOOL_HOST} 127.0.0.1`, '--no-proxy-server', '--disable-gpu'];
  browser ??= chromium.launch({ executablePath: inject('chromium'), args });
  return browser;
}

/** A new visitor. An exception, a breach of the security policy or a request to another host fails the test. */
export async function visit(
  { httpPort },
  { path = '/', host = '127.0.0.1', viewport = { width: 1100, height: 720 }, ...device } = {},
) {
  const context = await (await launch()).newContext({
    viewport,
    reducedMotion: 'reduce',
    locale: 'en-GB',
    ...device,
  });
  const page = await context.newPage();
  const origin = `http://${host}:${httpPort}`;
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security|Trusted/i.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => request.url().includes(origin) || faults.push(request.url()));
  page.on('dialog', (dialog) =>
    dialog.type() === 'confirm' ? dialog.accept() : faults.push(dialog.message()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(origin + path);
  return Object.assign(page, {
    push: (name) => page.getByRole('button', { name, exact: true }).click(),
    field: (label) => page.getByLabel(label, { exact: true }),
    tab: (name) => page.getByRole('link', { name, exact: true }).click(),
    shows: (text) => page.getByText(text).first().waitFor(),
    pick: (game) => page.getByRole('radio', { name: game }).last().check(),
    /** The board in words. */
    picture: () => page.locator('figcaption').textContent(),
    async word(number) {
      await page.getByText(`Word ${number} of`).waitFor();
      return page.locator('#word').textContent();
    },
    async reply(text) {
      await page.getByLabel('Your answer').fill(text);
      await page.keyboard.press('Enter');
    },
  });
}

/** Makes a room in the Rooms tab, whose form `fill` fills in. Returns its code, and the way for a guest to join. */
export async function hostRoom(server, fill) {
  const host = await registered(server, 'teacher', { viewport: PROJECTOR });
  await host.tab('Rooms');
  await fill(host);
  await host.push('Open the room');
  const code = await host.locator('.join-instructions .tiles').textContent();
  const join = async (nickname, device = { viewport: PHONE }) => {
    const page = await visit(server, { path: `/${code}`, ...device });
    await page.field('Nickname').fill(nickname);
    await page.push('Join');
    return page;
  };
  return { host, code, join };
}

export async function registered(server, name, options) {
  const page = await visit(server, options);
  await page.push('I am new here');
  await page.field('Name').fill(name);
  for (const label of ['Password', 'Password again']) await page.field(label).fill(PASSWORD);
  await page.push('Register');
  await page.shows(`Hello, ${name}`);
  return page;
}

/** Checks the screen with axe, light and dark. With SCREENSHOTS set to a folder, it also saves pictures there. */
export async function inspect(page, name) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`),
        fullPage: true,
      });
    expect
      .soft(violations.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} ${nodes[0].html}`))
      .toEqual([]);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${name} is wider than the window`).toBeLessThanOrEqual(0);
}
