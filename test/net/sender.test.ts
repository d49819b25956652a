import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inSlices, SLICE_MS } from '../../src/base/work.js';
import { Connection } from '../../src/net/connection.js';
import { Sender } from '../../src/net/sender.js';
import { frame } from '../support/raw.js';

/** Each of its frames uses up a slice. */
function connect(sender, heard) {
  const socket = { on() {}, pause() {}, resume() {} };
  const receive = ({ id }) => {
    heard.push(id);
    sender.spend(SLICE_MS);
  };
  const connection = new Connection(socket, socket, {}, () => ({ receive, sender: () => sender }));
  return (...ids) => connection.receive(Buffer.concat(ids.map((id) => frame(3, id))));
}

test("a sender's connections and long work take turns at one slice, and another sender does not wait", async () => {
  const [busy, other] = [new Sender(() => {}), new Sender(() => {})];
  const heard = [];
  connect(busy, heard)(11, 12, 13);
  connect(busy, heard)(21, 22);
  const work = inSlices([].values(), busy).then(() => heard.push('work'));
  connect(other, heard)(31);
  expect(heard).toEqual([11, 31]);
  await nextTurn();
  expect(heard).toEqual([11, 31, 12]);
  await work;
  while (heard.length < 7) await nextTurn();
  expect(heard).toEqual([11, 31, 12, 21, 'work', 13, 22]);
});

test.each([
  [100, 1],
  [50_000, 32],
])(
  'a sender with 32 jobs at the store, whose replies have %i bytes, is read again when %i have ended',
  async (bytes, count) => {
    const sender = new Sender(() => {});
    const heard = [];
    for (let n = 0; n < 32; n++) sender.lightJobSent();
    connect(sender, heard)(1);
    for (let n = 1; n < count; n++) sender.lightJobEnded(bytes);
    await nextTurn();
    expect(heard).toEqual([]);
    sender.lightJobEnded(bytes);
    await nextTurn();
    expect(heard).toEqual([1]);
  },
);

test("requests that wait for an outside service leave room for the sender's others", async () => {
  const sender = new Sender(() => {});
  let answer = () => {};
  const service = new Promise((resolve) => {
    answer = resolve;
  });
  const done = [];
  const waiting = [1, 2, 3].map((n) =>
    sender.admitCostly(() => sender.waitOutside(service).then(() => done.push(n))),
  );
  await sender.admitCostly(() => done.push('other'));
  answer();
  await Promise.all(waiting);
  expect(done).toEqual(['other', 1, 2, 3]);
});
