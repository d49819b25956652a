import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Reading } from './probe.js';

export interface Ports {
  port: number;
  httpPort: number;
}

export interface ServerProcess extends Ports {
  pid: number;
  read(reading: Reading): Promise<number>;
  stop(): Promise<void>;
}

/** A path from `bench/dist`, where the bundles are. */
export const built = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const children = new Set<ChildProcess>();
const scratch = mkdtempSync(join(tmpdir(), 'wordquizzle-bench-'));

process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** It goes when the benchmark ends. */
export const newFolder = () => mkdtempSync(join(scratch, 'data-'));

function spawnNode(args: string[], { env, stdio }: SpawnOptions): ChildProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('WORDQUIZZLE_'));
  const child = spawn(process.execPath, args, {
    stdio,
    env: { ...Object.fromEntries(inherited), NODE_ENV: 'production', ...env },
  });
  children.add(child);
  return child.on('exit', () => children.delete(child));
}

/** Resolves once the server has printed its ports as a line of JSON. */
export async function startServer(args: string[]): Promise<ServerProcess> {
  const child = spawnNode(args, {
    // Unlike a flag, this also reaches a thread that is started with flags of its own.
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(built('probe.cjs'))}`,
      WORDQUIZZLE_DAILY_BACKUPS: '0',
      BENCHMARK_PID: String(process.pid),
    },
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  const died = () => {
    throw new Error(`A server died: node ${args.join(' ')}`);
  };
  child.on('exit', died);
  const [line] = await once(createInterface(child.stdout as Readable), 'line');
  return {
    ...(JSON.parse(line) as Ports),
    pid: child.pid as number,
    async read(reading) {
      const probe = child.stdio[3] as Duplex;
      probe.write(reading);
      return Number(await once(probe, 'data'));
    },
    async stop() {
      child.off('exit', died).kill();
      await once(child, 'exit');
    },
  };
}

/** Runs Node to its end, and returns its standard output. A failure ends the benchmark. */
export async function runNode(args: string[], input = '', env: NodeJS.ProcessEnv = {}): Promise<string> {
  const child = spawnNode(args, { env, stdio: 'pipe' });
  child.stdin?.end(input || undefined);
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout as Readable),
    text(child.stderr as Readable),
    once(child, 'exit'),
  ]);
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${output}${errors}`);
  return output;
}
