import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { launch, newPhone, push, shows } from '../harness/browser.js';
import { built, newFolder } from '../harness/processes.js';
import { type Product, serveUsers } from '../harness/product.js';
import { atMost, FEW_USERS, type Finding, type Scenario } from '../harness/scenario.js';
import { range } from '../harness/seed.js';
import { slowLinkTo } from '../harness/slow-link.js';
import { median } from '../harness/statistics.js';
import { figure } from '../report/format.js';

const SLOW_LINK = { downBitsPerSecond: 1_600_000, upBitsPerSecond: 750_000, roundTripMs: 150 };
const CPU_SLOWDOWN = 4;

/** Runs in the page. It presses the button in the first frame that shows it, and notes the times since the link was opened. */
const HASTY_VISITOR = `window.times = new Promise((resolve) => {
  let screen;
  const look = () => {
    const button = !screen && [...document.querySelectorAll('button')].find((each) => each.textContent === 'Play the bot');
    if (button) {
      screen = performance.now();
      setTimeout(() => button.click());
    }
    if (document.querySelector('#word')) setTimeout(() => resolve({ screen, word: performance.now() }));
    else requestAnimationFrame(look);
  };
  look();
})`;

/** As sent, so compressed. */
const scriptBytesOf = (page: Page) =>
  page.evaluate<number>(`performance.getEntriesByType('resource')
    .reduce((sum, { name, encodedBodySize }) => sum + (name.endsWith('.js') ? encodedBodySize : 0), 0)`);

async function firstVisit(browser: Browser, { httpPort }: Product) {
  const link = await slowLinkTo(httpPort, SLOW_LINK);
  const page = await newPhone(browser, link.port);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(HASTY_VISITOR);
  await page.goto('/', { waitUntil: 'commit' });
  const times = await page.evaluate<{ screen: number; word: number }>('times');
  const bytes = await scriptBytesOf(page);
  await page.close();
  link.close();
  return { ...times, bytes };
}

/** The script that is fetched between choosing a list's file and seeing its words. */
async function previewBytes(browser: Browser, { httpPort }: Product): Promise<number> {
  const page = await newPhone(browser, httpPort, 0);
  await page.goto('/#decks');
  await page.getByLabel('Or paste a list').waitFor();
  const before = await scriptBytesOf(page);
  // Excel's CSV is not UTF-8, so it needs the most.
  const buffer = Buffer.from('Italiano;English\ncittà;city\nperché;why\n', 'latin1');
  await page.locator('[type=file]').setInputFiles({ name: 'week.csv', mimeType: 'text/csv', buffer });
  await shows(page, /perché/);
  await push(page, 'Continue');
  return (await scriptBytesOf(page)) - before;
}

/** Of all the files that installing the packed package brings. */
function installedBytes(): number {
  const folder = newFolder();
  const npm = (...args: string[]) =>
    execFileSync('npm', [...args, '--silent', '--ignore-scripts'], { cwd: folder, encoding: 'utf8' });
  const tarball = npm('pack', built('../..')).trim();
  npm('install', `./${tarball}`, '--prefix', '.', '--prefer-offline', '--no-audit');
  const modules = join(folder, 'node_modules');
  return readdirSync(modules, { recursive: true, encoding: 'utf8' })
    .map((path) => lstatSync(join(modules, path)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

export const page: Scenario = {
  title: 'The page on a slow phone, and the installed size',
  async run({ nodeFlags, rounds }) {
    const [server, browser] = await Promise.all([serveUsers(FEW_USERS, nodeFlags), launch()]);
    await firstVisit(browser, server);
    const visits: Awaited<ReturnType<typeof firstVisit>>[] = [];
    for (const _ of range(rounds)) visits.push(await firstVisit(browser, server));
    const preview = await previewBytes(browser, server);
    await Promise.all([browser.close(), server.stop()]);

    const usual = (field: keyof (typeof visits)[number]) => median(visits.map((visit) => visit[field]));
    const rows: [work: string, value: number, unit: Finding['target']['unit'], limit?: number][] = [
      ['From the link to the first screen, on a slow phone', usual('screen'), ' ms'],
      ['From the link to the first word, on a slow phone', usual('word'), ' ms', 2000],
      ['Script until the first word', usual('bytes') / 1000, ' KB', 60],
      ['Script for the first list preview', preview / 1000, ' KB', 150],
      ['Installed size', installedBytes() / 1e6, ' MB', 60],
    ];
    return {
      table: [['What', 'Measured'], ...rows.map(([work, value, unit]) => [work, figure(value) + unit])],
      findings: rows.flatMap(([work, value, unit, limit]) =>
        limit ? { work, against: '', value, target: atMost(limit, unit) } : [],
      ),
    };
  },
};
