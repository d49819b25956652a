import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, inject, onTestFinished } from 'vitest';
import { connect } from 'wordquizzle';
import { PASSWORD } from './world.js';

export const PHONE = { width: 360, height: 560 };
export const TOUCH_PHONE = { viewport: PHONE, hasTouch: true, deviceScaleFactor: 2 };
const DESKTOP = { width: 1100, height: 720 };
export const PROJECTOR = { width: 1600, height: 900 };
/** The browser takes this name to loopback, and the page takes it for another machine. */
export const SCHOOL_HOST = 'school.test';
export const BROWSER_TEST_MS = 180_000;

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The pages are small and short-lived, so a GPU process, a spare renderer and optimised code only cost time. */
const LEAN = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--in-process-gpu',
  '--disable-features=SpareRendererForSitePerProcess',
  '--js-flags=--no-opt --no-maglev',
];

/** One browser serves every test of a process, and Playwright ends it when the process exits. */
let browser = null;
function launch() {
  const args = [`--host-resolver-rules=MAP ${SCHOOL_HOST} 127.0.0.1`, '--no-proxy-server', ...LEAN];
  browser ??= chromium.launch({ executablePath: inject('chromium'), args });
  return browser;
}

/** A new visitor, with a browser profile of their own. With a `token`, they have logged in there before. */
export async function visit(
  { httpPort },
  { path = '/', host = '127.0.0.1', viewport = DESKTOP, token = undefined, ...device } = {},
) {
  const origin = `http://${host}:${httpPort}`;
  const storageState = token && { origins: [{ origin, localStorage: [{ name: 'token', value: token }] }] };
  const context = await (await launch()).newContext({
    viewport,
    reducedMotion: 'reduce',
    locale: 'en-GB',
    storageState,
    ...device,
  });
  const faults = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return openTab(context, origin, path, faults);
}

/** An exception, a breach of the security policy or a request to another host fails the test. */
async function openTab(context, origin, path, faults) {
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security|Trusted/i.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => request.url().includes(origin) || faults.push(request.url()));
  page.on('dialog', (dialog) => {
    if (dialog.type() !== 'confirm') faults.push(dialog.message());
    else return page.confirms ? dialog.accept() : dialog.dismiss();
  });
  await page.goto(origin + path);
  return Object.assign(page, {
    /** How the visitor answers when asked to confirm. */
    confirms: true,
    newTab: (path = '/') => openTab(context, origin, path, faults),
    push: (name) => page.getByRole('button', { name, exact: true }).click(),
    field: (label) => page.getByLabel(label, { exact: true }),
    tab: (name) => page.getByRole('link', { name, exact: true }).click(),
    shows: (text) => page.getByText(text).first().waitFor(),
    pick: (game) => page.getByRole('radio', { name: game }).last().check(),
    unfold: () => page.getByText('More options').click(),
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

/** A visitor who is logged in to a new account. */
export async function registered(server, name, options) {
  const client = await connect(`127.0.0.1:${server.port}`);
  await client.request('register', { name, password: PASSWORD });
  const { token } = await client.request('login', { name, password: PASSWORD, online: false });
  client.close();
  const page = await visit(server, { ...options, token });
  await page.shows(`Hello, ${name}`);
  return page;
}

/** Checks the screen with axe, light and dark. With SCREENSHOTS set to a folder, it also saves pictures there. */
export async function inspect(page, name) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Only these rules depend on the colours, so the others need not run twice.
    const runOnly = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const violations = await page.evaluate(
      async (options) =>
        (await window.axe.run(options)).violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
      { runOnly, resultTypes: ['violations'], selectors: false },
    );
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`),
        fullPage: true,
      });
    expect.soft(violations, `${name}, ${colorScheme}`).toEqual([]);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${name} is wider than the window`).toBeLessThanOrEqual(0);
}

/** Goes through the showing and choosing of a sitting's first four new words. */
export async function passTeaching(page) {
  for (let word = 0; word < 4; word++) await page.push('Next');
  for (let word = 0; word < 4; word++) await page.locator('.choices button').first().click();
}
