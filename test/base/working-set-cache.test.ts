import { expect, test } from 'vitest';
import { WorkingSetCache } from '../../src/base/working-set-cache.js';

const newCache = () => new WorkingSetCache({ usualSize: 10, mostSize: 50, sizeOf: ({ size }) => size });
const keys = (length) => Array.from({ length }, (_, at) => String(at));

/** Uses each key once, and returns how many had to be loaded. */
function loadsFor(cache, used) {
  return used.filter((key) => !cache.get(key) && (cache.set(key, { size: 1 }) ?? true)).length;
}

test('entries that are used once take only the usual size', () => {
  const cache = newCache();
  loadsFor(cache, keys(1000));
  expect(keys(1000).filter((key) => cache.get(key))).toEqual(keys(1000).slice(-10));
});

test('a larger set that is in use is loaded twice at most, up to the limit', () => {
  const cache = newCache();
  expect([1, 2, 3, 4].map(() => loadsFor(cache, keys(40)))).toEqual([40, 30, 0, 0]);
  for (const _ of [1, 2, 3]) loadsFor(cache, keys(500));
  expect(keys(500).filter((key) => cache.get(key)).length).toBeLessThanOrEqual(60);
});

test('a value that is set again counts with its new size, and a deleted one is gone', () => {
  const cache = newCache();
  const growing = { size: 1 };
  cache.set('other', { size: 1 });
  cache.set('growing', growing);
  growing.size = 100;
  cache.set('growing', growing);
  expect([cache.get('other'), cache.get('growing')]).toEqual([undefined, growing]);
  cache.set('other', { size: 1 });
  cache.delete('other');
  expect(cache.get('other')).toBeUndefined();
});
