import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { connect, connectWebSocket } from 'wordquizzle';
import { sharedWorld } from '../e2e/shared-world.js';
import { mailbox, refusal } from '../support/basics.js';
import { parseFrame } from '../support/raw.js';
import { startDuel, watched } from '../support/world.js';

const emptyWorld = sharedWorld();

/** Stands between a client and the server, and doubles every datagram if `relaysUdp`. */
async function relay(serverPort, relaysUdp) {
  const tcp = createServer((near) => {
    const far = createConnection(serverPort, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address();
  const datagrams = mailbox();
  onTestFinished(() => void tcp.close());
  if (relaysUdp) {
    let clientPort = 0;
    const udp = createSocket('udp4', (datagram, from) => {
      const isDown = from.port === serverPort;
      if (!isDown) clientPort = from.port;
      datagrams.put({ isDown, ...parseFrame(datagram.subarray(8)) });
      for (const _ of [1, 2]) udp.send(datagram, isDown ? clientPort : serverPort, '127.0.0.1');
    });
    await once(udp.bind(port, '127.0.0.1'), 'listening');
    onTestFinished(() => void udp.close());
  }
  return { client: watched(await connect(`127.0.0.1:${port}`)), datagrams };
}

async function friendsThroughRelay(relaysUdp) {
  const world = emptyWorld();
  const { client, datagrams } = await relay(world.server.port, relaysUdp);
  const [ada, bo] = [await world.player('ada'), await world.player('bo', client)];
  await ada.request('addFriend', { name: 'bo' });
  return { ada, bo, datagrams };
}

test('the client greets, acknowledges and responds by UDP, and shows a doubled invitation once', async () => {
  const { ada, bo, datagrams } = await friendsThroughRelay(true);
  await datagrams.next(({ isDown }) => isDown);
  const match = await startDuel(ada, bo);
  expect(datagrams.all.filter(({ isDown }) => !isDown)).toEqual(
    expect.arrayContaining([
      { isDown: false, type: 33, id: 1 },
      { isDown: false, type: 1, id: 0, invitation: match },
      { isDown: false, type: 32, id: 2, invitation: match, accept: true },
    ]),
  );
  expect(await bo.received('invitation')).toHaveLength(1);
});

test('without UDP it plays all the same', async () => {
  const { ada, bo } = await friendsThroughRelay(false);
  const match = await startDuel(ada, bo);
  expect(await bo.next('question')).toMatchObject({ match, index: 0 });
});

test('closing rejects what is pending and what follows', async () => {
  const [ada] = await emptyWorld().friends('ada', 'bo');
  const pending = refusal(ada.request('challenge', { name: 'bo' }));
  ada.close();
  expect([await pending, await refusal(ada.request('ping'))]).toEqual(['connection-lost', 'connection-lost']);
});

test('it will not carry a password to another machine in the clear', async () => {
  const sent = [];
  const elsewhere = Object.assign(new EventTarget(), {
    url: 'ws://school.example:7780/ws',
    send: (bytes) => sent.push(bytes),
    close() {},
  });
  const connecting = connectWebSocket(() => elsewhere);
  elsewhere.dispatchEvent(new Event('open'));
  const client = watched(await connecting);
  for (const name of ['register', 'login', 'resume', 'changePassword'])
    expect(await refusal(client.request(name, {}))).toBe('tls-required');
  expect(sent).toEqual([]);
});
