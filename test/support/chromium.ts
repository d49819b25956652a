import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';

export const which = (program: string) => spawnSync('which', [program], { encoding: 'utf8' }).stdout?.trim();

/** The headless shell comes first: it opens a page for a third of what the whole browser spends. */
export const findChromium = () =>
  [
    process.env.CHROMIUM,
    ...['chromium-headless-shell', 'chromium', 'google-chrome'].map(which),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
