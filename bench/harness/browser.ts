import { type Browser, chromium, type Page } from 'playwright-core';
import { findChromium } from '../../test/support/chromium.js';
import { tokenOf } from './seed.js';

const PATIENCE_MS = 60_000;

export const launch = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--no-proxy-server', '--disable-gpu'] });

/** A phone with an empty cache, on which a seeded `user` may have logged in before. An exception there ends the benchmark. */
export async function newPhone(browser: Browser, port: number, user?: number): Promise<Page> {
  const origin = `http://127.0.0.1:${port}`;
  const localStorage = user === undefined ? [] : [{ name: 'token', value: tokenOf(user) }];
  const page = await browser.newPage({
    baseURL: origin,
    viewport: { width: 360, height: 560 },
    locale: 'en-GB',
    storageState: { cookies: [], origins: [{ origin, localStorage }] },
  });
  page.setDefaultTimeout(PATIENCE_MS);
  return page.on('pageerror', (error) => {
    throw error;
  });
}

export const push = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

/** Resolves once a frame with this text has been drawn. Playwright's own waiting looks only every half second. */
export async function shows(page: Page, text: RegExp): Promise<void> {
  await page.evaluate(`new Promise((drawn, fail) => {
    const look = () => (${text}.test(document.body?.textContent) ? setTimeout(drawn) : requestAnimationFrame(look));
    look();
    setTimeout(() => fail(new Error(${JSON.stringify(`The page never showed ${text}, but: `)} + document.body.innerText)), ${PATIENCE_MS});
  })`);
}
