import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeFrames } from '../../src/protocol/frame.js';
import { JobClient } from '../../src/workers/job-client.js';
import { GROUP_MS } from '../../src/workers/jobs.js';
import { ROOT, refusal, tempFolder } from '../support/basics.js';

test("a turn's jobs cross as one buffer of frames, take effect in order, and share one fsync", async () => {
  const client = new JobClient(
    pathToFileURL(join(ROOT, 'dist/store-worker.js')),
    { folder: tempFolder() },
    console.error,
  );
  onTestFinished(async () => void (await client.stop()));
  const { call, greeting } = await client.ready;
  const posted = [];
  const post = Worker.prototype.postMessage;
  const spy = vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (bytes, transfer) {
    posted.push(decodeFrames(bytes).length);
    post.call(this, bytes, transfer);
  });
  const replies = await Promise.all([
    call.register('ada', 'hash'),
    call.register('bo', 'hash'),
    refusal(call.register('BO', 'hash')),
    call.addFriend('ada', 'BO'),
    call.friends('bo'),
  ]);
  spy.mockRestore();
  expect(replies).toEqual([null, null, 'name-taken', 'bo', ['ada']]);
  expect(posted).toEqual([5]);
  await client.stop();
  expect(JSON.parse(readFileSync(greeting.path, 'utf8')).journal).toBe(1);
});

test('jobs that can wait are gathered when they come often, and go at once with a job that cannot', async () => {
  const entry = join(tempFolder(), 'idle.mjs');
  writeFileSync(
    entry,
    `import { parentPort } from 'node:worker_threads';
     parentPort.postMessage({ operations: ['save', 'read'], canWait: ['save'] });
     parentPort.on('message', () => {});`,
  );
  const client = new JobClient(pathToFileURL(entry), null, console.error);
  const { call } = await client.ready;
  const posted = [];
  const spy = vi.spyOn(Worker.prototype, 'postMessage').mockImplementation((bytes) => {
    posted.push(decodeFrames(bytes).map(({ type }) => ['save', 'read'][type]));
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(async () => {
    vi.useRealTimers();
    spy.mockRestore();
    await client.terminate();
  });
  const send = async (name) => {
    call[name]().catch(() => {});
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
  };

  for (const name of ['save', 'save', 'save']) await send(name);
  expect(posted).toEqual([['save']]);
  vi.advanceTimersByTime(GROUP_MS);
  for (const name of ['save', 'read']) await send(name);
  vi.advanceTimersByTime(2 * GROUP_MS);
  await send('save');
  expect(posted).toEqual([['save'], ['save', 'save'], ['save', 'read'], ['save']]);
});

test('a worker that dies is replaced and its jobs are answered, unless no other can start', async () => {
  const entry = join(tempFolder(), 'doomed.mjs');
  writeFileSync(
    entry,
    `import { parentPort } from 'node:worker_threads';
     parentPort.postMessage({ operations: ['work'], canWait: [] });
     parentPort.on('message', () => { throw new Error('out of luck'); });`,
  );
  const log = vi.fn();
  const client = new JobClient(pathToFileURL(entry), null, log);
  const { call } = await client.ready;
  expect(await refusal(call.work())).toBe('internal-error');
  expect(log.mock.calls).toMatchObject([
    [expect.stringContaining('out of luck'), { event: 'worker-crashed' }],
  ]);
  await client.ready;
  writeFileSync(entry, "throw new Error('no start');");
  expect(await refusal(call.work())).toBe('internal-error');
  expect(await refusal(call.work())).toBe('shutting-down');
  expect((await client.exited).message).toBe('no start');
});
