import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';

const which = (program) => spawnSync('which', [program], { encoding: 'utf8' }).stdout?.trim();
const run = (command) => execSync(command, { stdio: 'inherit' });

const findChromium = () =>
  [process.env.CHROMIUM, which('chromium'), which('google-chrome'), chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
const findRedis = () => process.env.REDIS_SERVER || which('redis-server') || which('valkey-server');

/** Before any test starts, finds Chromium and Redis. Only root installs system packages; others are told what to. */
export default function setup({ provide }) {
  const missing = [!findChromium() && 'chromium', !findRedis() && 'redis-server'].filter(Boolean).join(' ');
  if (missing && process.getuid?.() === 0 && which('apt-get'))
    run(
      `apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends ${missing}`,
    );
  if (!findRedis())
    throw new Error(
      'The tests need redis-server or valkey-server. Install one (`apt-get install redis-server` as root, or `brew install valkey`), or set REDIS_SERVER to its path.',
    );
  if (!findChromium()) run('npx playwright-core install --no-shell chromium');
  provide('chromium', findChromium());
  provide('redis', findRedis());
}
