import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OnDemandWorker } from '../../src/workers/on-demand.js';
import { ROOT, refusal, tempFolder } from '../support/basics.js';

function onDemand(file, holdsState) {
  const worker = new OnDemandWorker({
    entry: pathToFileURL(file),
    log: console.error,
    idleMs: 10,
    holdsState,
  });
  onTestFinished(() => worker.close());
  return worker;
}

test('a thread starts with its first job, stays while it holds a bot, and ends when it is idle', async () => {
  const holdsState = vi.fn((call) => call.hasBots());
  const worker = onDemand(join(ROOT, 'dist/game-worker.js'), holdsState);
  expect(worker.isRunning).toBe(false);
  const bot = { mode: 'connect4', seat: 1, difficulty: 'easy', vocabulary: [], seed: 0.5 };
  await (await worker.operations()).addBot('match', bot);
  await expect.poll(() => holdsState.mock.calls.length).toBeGreaterThan(2);
  expect(await (await worker.operations()).hasBots()).toBe(true);
  await (await worker.operations()).removeBot('match');
  await expect.poll(() => worker.isRunning).toBe(false);

  expect(await (await worker.operations()).hasBots()).toBe(false);
  expect(worker.restarts).toBe(0);
  await worker.close();
  expect(await refusal(worker.operations())).toBe('shutting-down');
});

test('a thread that cannot start fails its job with the cause, and the next job tries again', async () => {
  const entry = join(tempFolder(), 'late.mjs');
  writeFileSync(entry, "throw new Error('no start');");
  const worker = onDemand(entry);
  await expect(worker.operations()).rejects.toThrow('no start');
  writeFileSync(entry, `import '${pathToFileURL(join(ROOT, 'dist/game-worker.js'))}';`);
  expect(await (await worker.operations()).hasBots()).toBe(false);
});
