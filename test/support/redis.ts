import { execSync, spawnSync } from 'node:child_process';

const find = () =>
  process.env.REDIS_SERVER ??
  ['redis-server', 'valkey-server'].find((program) => !spawnSync(program, ['--version']).error);

/** Before any test starts, finds a server or installs Debian's. */
export default function setup({ provide }) {
  if (!find()) {
    if (spawnSync('apt-get', ['--version']).error)
      throw new Error('The tests need redis-server or valkey-server, on the PATH or in REDIS_SERVER.');
    const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
    execSync(
      `${sudo}apt-get update -q && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends redis-server`,
      { stdio: 'inherit' },
    );
  }
  provide('redis', find());
}
