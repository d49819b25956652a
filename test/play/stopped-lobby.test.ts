import { expect, onTestFinished, test, vi } from 'vitest';
import { startDuel, startWorld } from '../support/world.js';

test('a closed server leaves no timer that would keep its finished matches in memory', async () => {
  const { server, friends, play } = await startWorld();
  const [ada, bo] = await friends('ada', 'bo');
  const [set, clear] = [vi.spyOn(globalThis, 'setTimeout'), vi.spyOn(globalThis, 'clearTimeout')];
  onTestFinished(() => void vi.restoreAllMocks());
  await startDuel(ada, bo, { words: 1 });
  await Promise.all([play(ada, 's'), play(bo, 's'), ada.next('matchEnded')]);
  await server.close();

  const longTimers = set.mock.results.filter((_, at) => set.mock.calls[at][1] >= 60_000);
  const cleared = new Set(clear.mock.calls.flat());
  expect(longTimers).not.toEqual([]);
  expect(longTimers.filter(({ value }) => !cleared.has(value))).toHaveLength(0);
});
