import { execSync, spawnSync } from 'node:child_process';
import { findChromium, which } from './chromium.js';

const findRedis = () => process.env.REDIS_SERVER || which('redis-server') || which('valkey-server');

/** Does nothing unless this is root on a system with apt. If it fails, apt says why, and the program stays missing. */
function installAsRoot(name) {
  if (process.getuid?.() !== 0 || !which('apt-get')) return;
  const install = `DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends ${name}`;
  spawnSync(`apt-get update -q && ${install}`, { shell: true, stdio: 'inherit' });
}

/** Before any test starts, finds Redis and Chromium, or installs them. */
export default function setup({ provide }) {
  if (!findRedis()) installAsRoot('redis-server');
  if (!findRedis())
    throw new Error(
      'The tests need redis-server or valkey-server. Install one (`apt-get install redis-server` as root, or `brew install valkey`), or set REDIS_SERVER to its path.',
    );
  if (!findChromium()) installAsRoot('chromium-headless-shell');
  if (!findChromium()) execSync('npx playwright-core install --no-shell chromium', { stdio: 'inherit' });
  // Node reads these at every start, which can double the cost of a short process. The tests reach only loopback.
  delete process.env.NODE_EXTRA_CA_CERTS;
  provide('chromium', findChromium());
  provide('redis', findRedis());
}
