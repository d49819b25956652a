import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { Redis } from 'ioredis';
import { newFolder } from './processes.js';

export interface Store {
  url: string;
  /** A figure of `INFO`. */
  read(...fields: string[]): Promise<number>;
  stop(): void;
}

/** A Redis or Valkey server, set up as a cluster needs it. */
export async function startStore(): Promise<Store> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const program = process.env.REDIS_SERVER ?? 'redis-server';
  const settings = {
    bind: '127.0.0.1',
    port,
    dir: newFolder(),
    save: '',
    appendonly: 'yes',
    appendfsync: 'always',
  };
  const child = spawn(
    program,
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
  );
  process.on('exit', () => child.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    const failed = () =>
      reject(new Error(`${program} does not start. Install it, or name one in REDIS_SERVER.`));
    child.on('error', failed).on('exit', failed);
    createInterface(child.stdout).on('line', (line) => /Ready to accept/.test(line) && resolve(line));
  });
  const url = `redis://127.0.0.1:${port}`;
  const redis = new Redis(url);
  return {
    url,
    async read(...fields) {
      const info = await redis.info();
      return fields.reduce((sum, field) => sum + Number(info.match(`\n${field}:(.*)`)?.[1]), 0);
    },
    stop() {
      redis.disconnect();
      child.kill('SIGKILL');
    },
  };
}
