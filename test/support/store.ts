import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { Redis } from 'ioredis';
import { inject } from 'vitest';
import { tempFolder } from './basics.js';
import { cleanUp } from './lifetime.js';

export const DURABLE = { appendonly: 'yes', appendfsync: 'always', save: '' };

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real Redis or Valkey server of the test's own. `settings` may be a function of its port. */
export async function startStore(settings = DURABLE, triesLeft = 3) {
  const port = await freePort();
  const all = { bind: '127.0.0.1', port, dir: tempFolder(), ...(settings.call?.(null, port) ?? settings) };
  const args = Object.entries(all).flatMap(([name, value]) => [`--${name}`, ...[value].flat().map(String)]);
  let child: ReturnType<typeof spawn>;
  let exited: Promise<unknown>;
  const start = () => {
    child = spawn(inject('redis'), args);
    exited = once(child, 'exit');
    let output = '';
    return new Promise((resolve, reject) => {
      child.stdout.on('data', (bytes) => {
        output += bytes;
        if (/Ready to accept/i.test(output)) resolve(undefined);
      });
      exited.then(() => reject(new Error(output)));
    });
  };
  const kill = () => {
    child.kill('SIGKILL');
    return exited;
  };
  cleanUp(kill);
  try {
    await start();
  } catch (error) {
    // Another test may have taken the port in between.
    if (triesLeft === 0) throw error;
    return startStore(settings, triesLeft - 1);
  }
  const url = `redis://127.0.0.1:${port}`;
  const ask = async (...command) => {
    const redis = new Redis(url);
    return redis.call(...command).finally(() => redis.disconnect());
  };
  return { url, port, start, kill, ask, signal: (name) => child.kill(name) };
}

/** A balancer with no memory: each connection, and each datagram, goes to the next of `ports` that takes it. */
export async function startBalancer(ports, triesLeft = 3) {
  const sockets = new Set();
  let connections = 0;
  const forward = (near, tries) => {
    const far = createConnection({
      host: '127.0.0.1',
      port: ports[connections++ % ports.length],
      noDelay: true,
    });
    sockets.add(far);
    const refused = () => (tries < ports.length ? forward(near, tries + 1) : near.destroy());
    far.once('error', refused).once('connect', () => {
      far.off('error', refused).on('error', () => {});
      far.on('close', () => near.destroySoon());
      near.on('close', () => far.destroySoon());
      near.pipe(far).pipe(near);
    });
  };
  const tcp = createServer({ noDelay: true }, (near) => {
    sockets.add(near.on('error', () => {}));
    forward(near, 1);
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address();
  const front = createSocket('udp4');
  const backs = new Map();
  let datagrams = 0;
  front.on('message', (datagram, from) => {
    if (!backs.has(from.port))
      backs.set(
        from.port,
        createSocket('udp4', (reply) => front.send(reply, from.port, '127.0.0.1')),
      );
    backs.get(from.port).send(datagram, ports[datagrams++ % ports.length], '127.0.0.1');
  });
  cleanUp(() => {
    for (const socket of sockets) socket.destroy();
    for (const each of [...backs.values(), front, tcp]) each.close();
  });
  try {
    await once(front.bind(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (triesLeft === 0) throw error;
    return startBalancer(ports, triesLeft - 1);
  }
  return { port, address: `127.0.0.1:${port}` };
}
