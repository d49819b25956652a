import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Bus, ROUND_TRIPS } from '../../src/cluster/mesh/bus.js';
import { connectToStore } from '../../src/storage/redis/connection.js';
import { initializeFormat } from '../../src/storage/redis/format.js';
import { startStore } from '../support/store.js';

const NODE = '000001';

/** A bus that has used up its burst, while time stands still. */
async function busyBus() {
  const store = await startStore();
  const redis = await connectToStore({ store: store.url }, { isSlowWork: true });
  await initializeFormat(redis);
  const received = [];
  const bus = new Bus(redis, { receive: (_from, { kind }) => received.push(kind), failed: console.error });
  await bus.open(NODE, [['join', '']], () => {});
  await expect.poll(() => received.splice(0)).toEqual(['joined']);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => {
    vi.useRealTimers();
    bus.close();
    redis.disconnect();
  });
  for (let trip = 0; trip < ROUND_TRIPS.burst; trip++) await bus.ask('PING');
  const send = vi.spyOn(redis, 'sendCommand');
  return { bus, received, store, trips: () => send.mock.calls.length };
}

test('a busy node groups the writes of many turns, and no message overtakes one', async () => {
  const { bus, received, store, trips } = await busyBus();
  for (const answer of ['a', 'b', 'c']) {
    bus.write('RPUSH', 'wq:match:1', answer);
    bus.send({ kind: 'taken', visit: '' }, NODE);
    await nextTurn();
  }
  bus.sendToHost({ kind: 'leave', visit: '' }, NODE);
  await nextTurn();
  expect([trips(), received]).toEqual([0, ['leave']]);

  const done = bus.ask('PING');
  vi.advanceTimersByTime(ROUND_TRIPS.everyMs);
  await done;
  expect([trips(), received]).toEqual([1, ['leave', 'taken', 'taken', 'taken']]);
  expect(await store.ask('LRANGE', 'wq:match:1', 0, -1)).toEqual(['a', 'b', 'c']);
});

test('what is urgent does not wait, and takes the earlier writes along', async () => {
  const { bus, trips } = await busyBus();
  bus.write('RPUSH', 'wq:match:1', 'a');
  await nextTurn();
  const length = bus.ask('LLEN', 'wq:match:1');
  bus.hurry();
  expect([await length, trips()]).toEqual([1, 1]);
});
