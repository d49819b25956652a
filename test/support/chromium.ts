import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';

const which = (program) => spawnSync('which', [program], { encoding: 'utf8' }).stdout?.trim();
const find = () =>
  [process.env.CHROMIUM, which('chromium'), which('google-chrome'), chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );

/** Before any test starts, finds a browser or installs one: Debian's where that is allowed, else Playwright's. */
export default function setup({ provide }) {
  if (!find()) {
    const isDebianRoot = process.getuid?.() === 0 && which('apt-get');
    const command = isDebianRoot
      ? 'apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium'
      : 'npx playwright-core install --no-shell chromium';
    execSync(command, { stdio: 'inherit' });
  }
  provide('chromium', find());
}
