import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, readUsers, tempFolder } from '../support/basics.js';
import { watchBugsIn } from '../support/bugs.js';
import { commandLine, duelByCommandLine, userEnv } from '../support/cli.js';
import { peopleAt } from '../support/world.js';

const INSTALL_TIMEOUT_MS = 300_000;
// Everything comes from the cache that installing this checkout filled, so these tests reach no registry.
// If that cache was cleared since, `npm ci` fills it again.
const env = userEnv({
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  // esbuild and tsc are Go programs, which spend less when they collect garbage less often.
  GOGC: '800',
});

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

/** A repository with the files of this checkout, as they are now, and nothing built or installed. */
async function freshClone() {
  const clone = tempFolder();
  const files = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  await run(clone, 'git', 'init', '--quiet');
  await run(clone, 'git', 'add', '.');
  await run(
    clone,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-qm',
    'all',
  );
  return clone;
}

async function playsADuel(cli, address) {
  for (const name of ['ada', 'bo']) await cli.register(name, '--server', address);
  await cli.run('friends', 'add', 'ada');
  await duelByCommandLine(cli, peopleAt(address).translate);
  await expect.poll(() => readUsers(join(cli.cwd, 'data')).map(({ score }) => score)).toEqual([4, -1]);
}

const BOT = `
import { connect } from 'wordquizzle';
const client = await connect(process.argv[1]);
console.log((await client.request('decks')).decks[0].deck);
client.close();`;

const TYPED_PROGRAM = `
export * as client from 'wordquizzle';
export * as games from 'wordquizzle/games';
export * as server from 'wordquizzle/server';`;

/** What tsc has against a program that uses the package and checks the types of its libraries too. */
function typeErrorsIn(project) {
  writeFileSync(join(project, 'program.mts'), TYPED_PROGRAM);
  const options = '--noEmit --strict --skipLibCheck false --module nodenext --types node --typeRoots'.split(
    ' ',
  );
  const [tsc, types] = [join(ROOT, 'node_modules/.bin/tsc'), join(ROOT, 'node_modules/@types')];
  return run(project, tsc, ...options, types, 'program.mts').catch(
    ({ stdout, message }) => stdout || message,
  );
}

test.each([
  ['npm pack', async (clone) => join(clone, await packed(clone))],
  ['a git URL', async (clone) => `git+${pathToFileURL(clone)}`],
])(
  'installed from %s, the package serves, plays a duel and can be imported',
  async (_, sourceOf) => {
    const project = tempFolder();
    writeFileSync(join(project, 'package.json'), '{}');
    // Our lockfile steers the install to the versions that are in the cache.
    cpSync(join(ROOT, 'package-lock.json'), join(project, 'package-lock.json'));
    await run(project, 'npm', 'install', await sourceOf(await freshClone()));
    expect(existsSync(join(project, 'node_modules/vitest'))).toBe(false);
    expect(existsSync(join(project, 'node_modules/wordquizzle/dist/types/src/index.d.ts'))).toBe(true);
    expect(await typeErrorsIn(project)).toBe('');

    const cli = commandLine({ program: [join(project, 'node_modules/.bin/wordquizzle')] });
    const { address } = await cli.serve();
    await playsADuel(cli, address);
    expect(await run(project, process.execPath, '--input-type=module', '-e', BOT, address)).toBe('it-en\n');
  },
  INSTALL_TIMEOUT_MS,
);

async function packed(clone) {
  // The other two tests install the build's tools. This one borrows them.
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  return (await run(clone, 'npm', 'pack', '--silent')).trim();
}

test(
  'on a fresh clone, npm start installs, builds, serves and says how to play',
  async () => {
    const clone = await freshClone();
    const args = ['start', '--', '--port', '0', '--http-port', '0'];
    // A group of its own, so that it can be interrupted whole, as Ctrl-C does.
    const npm = spawn('npm', args, { cwd: clone, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    watchBugsIn(npm.stderr);
    const closed = once(npm, 'close');
    onTestFinished(async () => {
      if (npm.exitCode === null) process.kill(-npm.pid, 'SIGINT');
      await closed;
    });
    let [output, errors] = ['', ''];
    npm.stdout.on('data', (text) => {
      output += text;
    });
    npm.stderr.on('data', (text) => {
      errors += text;
    });
    const hint = /npx wordquizzle --server (\S+)/;
    await expect
      .poll(() => hint.test(output) || npm.exitCode !== null, { timeout: INSTALL_TIMEOUT_MS, interval: 200 })
      .toBe(true);
    expect(output, errors).toMatch(hint);
    const [, address] = hint.exec(output);

    expect(await run(clone, 'npx', 'wordquizzle', '--server', address, 'deck', 'list')).toContain('it-en');
    await playsADuel({ ...commandLine(), cwd: clone }, address);
    expect(await run(clone, 'git', 'status', '--porcelain')).toBe('');
  },
  INSTALL_TIMEOUT_MS,
);
