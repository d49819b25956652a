import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { mailbox, ROOT, tempFolder } from './basics.js';
import { watchBugsIn } from './bugs.js';
import { cleanUp } from './lifetime.js';
import { FOR_SHORT_THREADS } from './node-flags.js';
import { PASSWORD } from './world.js';

export const BIN = join(ROOT, 'dist/wordquizzle.cjs');

/** The environment of a user, without what npm, CI and the developer's own shell add. */
export function userEnv(extra) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|WORDQUIZZLE_|CI$|NO_COLOR$|FORCE_COLOR$|NODE_ENV$)/.test(name),
  );
  const all = Object.entries({ ...Object.fromEntries(own), ...extra });
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}

/** The real executable, with saved logins of its own. */
export function commandLine({
  server,
  program = [process.execPath, ...FOR_SHORT_THREADS, BIN],
  cwd = tempFolder(),
  env: more,
} = {}) {
  const env = userEnv({
    WORDQUIZZLE_HOME: join(cwd, 'home'),
    ...(server && { WORDQUIZZLE_SERVER: server }),
    ...more,
  });

  const start = (...args) => {
    const child = spawn(program[0], [...program.slice(1), ...args], { env, cwd });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    watchBugsIn(child.stderr);
    child.stdin.on('error', () => {});
    const lines = mailbox();
    createInterface({ input: child.stdout }).on('line', lines.put);
    const done = once(child, 'close').then(([status]) => ({ status, ...output }));
    cleanUp(async () => {
      child.kill('SIGKILL');
      await done;
    });
    const event = async (name) => {
      const early = done.then((result) => {
        throw new Error(`Ended before ${name}: ${JSON.stringify(result)}`);
      });
      return JSON.parse(
        await Promise.race([lines.next((line) => line.includes(`"event":"${name}"`)), early]),
      );
    };
    return { child, output, done, event, type: (line) => child.stdin.write(`${line}\n`) };
  };

  const feed = (input, ...args) => {
    const { child, done } = start(...args);
    child.stdin.end(input);
    return done;
  };
  const run = (...args) => feed('', ...args);
  const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
  const register = (name, ...args) => feed(`${PASSWORD}\n`, 'register', name, '--password-stdin', ...args);
  const serve = async (...args) => {
    const process = start('serve', '--port', '0', '--http-port', '0', '--json', ...args);
    const listening = await process.event('listening');
    return { ...process, listening, address: `127.0.0.1:${listening.port}` };
  };
  return { env, cwd, start, feed, run, json, register, serve };
}

/** Two `--json` processes play a duel of two words: ada gets both right, bo one wrong and one skipped. */
export async function duelByCommandLine(cli, translate) {
  const bo = cli.start('wait', '--accept', '--as', 'bo', '--json');
  await bo.event('waiting');
  const ada = cli.start('challenge', 'bo', '--words', '2', '--as', 'ada', '--json');
  for (const wrongAnswer of ['zzz', '']) {
    ada.type(await translate((await ada.event('question')).word));
    await bo.event('question');
    bo.type(wrongAnswer);
  }
  return Promise.all([ada.done, bo.done]);
}

export const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
