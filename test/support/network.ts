import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A bad network in front of a server's port. `delaysOf` says when each datagram arrives: never for `[]`, and
 * twice for two delays.
 */
export async function badNetwork(port, delaysOf = () => [0]) {
  const links = new Set();
  const state = { isDown: false };
  const tcp = createServer({ noDelay: true }, (near) => {
    if (state.isDown) return void near.destroy();
    const far = createConnection({ host: '127.0.0.1', port, noDelay: true });
    const link = { near, far, toServer: true, toClient: true };
    links.add(link);
    for (const [from, to, way] of [
      [near, far, 'toServer'],
      [far, near, 'toClient'],
    ]) {
      from.on('data', (bytes) => link[way] && to.write(bytes)).on('error', () => {});
      from.on('close', () => link[way] && to.destroySoon());
    }
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const front = createSocket('udp4');
  await once(front.bind(tcp.address().port, '127.0.0.1'), 'listening');
  const backs = new Map();
  let isOpen = true;
  const relay = (socket, datagram, to) => {
    for (const ms of delaysOf()) setTimeout(() => isOpen && socket.send(datagram, to, '127.0.0.1'), ms);
  };
  front.on('message', (datagram, from) => {
    if (!backs.has(from.port))
      backs.set(
        from.port,
        createSocket('udp4', (reply) => relay(front, reply, from.port)),
      );
    relay(backs.get(from.port), datagram, port);
  });

  const cut = () => {
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
    links.clear();
  };
  onTestFinished(() => {
    isOpen = false;
    cut();
    for (const each of [tcp, front, ...backs.values()]) each.close();
  });
  return Object.assign(state, {
    address: `127.0.0.1:${tcp.address().port}`,
    cut,
    /** Stops reading from the server, until `flow`. */
    stall() {
      for (const { far } of links) far.pause();
    },
    flow() {
      for (const { far } of links) far.resume();
    },
    /** The open connections swallow what goes these ways, and neither end is told. */
    swallow(...ways) {
      for (const link of links) for (const way of ways) link[way] = false;
    },
  });
}
