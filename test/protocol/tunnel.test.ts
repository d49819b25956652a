import { buffer } from 'node:stream/consumers';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newUdpKeys } from '../../src/protocol/datagram.js';
import { Tunnel } from '../../src/protocol/tunnel.js';
import { seededRandom } from '../support/basics.js';

/** Both ends, each with the datagrams that it has sent. Time moves only by hand. */
function ends() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const keys = newUdpKeys();
  return ['client', 'server'].map((end) => {
    const sent = [];
    return Object.assign(new Tunnel(keys, end, (datagram) => sent.push(datagram)), { sent });
  });
}

test('each byte arrives once and in order, however datagrams are lost, repeated and shuffled', async () => {
  const [client, server] = ends();
  const random = seededRandom();
  const bytes = Buffer.from(Array.from({ length: 200_000 }, () => random() * 256));
  const received = buffer(server);
  const carry = (from, to) => {
    const datagrams = from.sent.splice(0).flatMap((each) => [each, each].filter(() => random() < 0.45));
    for (const datagram of datagrams.sort(() => random() - 0.5)) to.receive(datagram);
  };
  client.end(bytes);
  while (!server.readableEnded) {
    carry(client, server);
    carry(server, client);
    vi.advanceTimersByTime(100);
    await turn();
  }
  expect((await received).equals(bytes)).toBe(true);
});

test('what is sent is hidden, and a datagram that is altered, turned back or replayed does nothing', () => {
  const [client, server] = ends();
  client.write('correct horse');
  const [datagram] = client.sent;
  expect(datagram.includes('horse')).toBe(false);

  const moved = vi.fn();
  for (const at of datagram.keys()) server.receive(Buffer.from(datagram.with(at, datagram[at] ^ 1)), moved);
  client.receive(datagram, moved);
  expect([server.read(), client.read(), server.sent]).toEqual([null, null, []]);
  for (let count = 0; count < 2; count++) server.receive(datagram, moved);
  expect(String(server.read())).toBe('correct horse');
  expect(moved).toHaveBeenCalledOnce();
});

test('an end that gets no answer for 20 seconds gives up', () => {
  const [client] = ends();
  client.write('hello');
  vi.advanceTimersByTime(20_000);
  expect(client.destroyed).toBe(false);
  vi.advanceTimersByTime(100);
  expect([client.destroyed, vi.getTimerCount()]).toEqual([true, 0]);
});
