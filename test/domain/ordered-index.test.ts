import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { OrderedIndex } from '../../src/domain/ordered-index.js';
import { tableIn } from '../../src/domain/records.js';
import { seededRandom } from '../support/basics.js';
import { memoryRecords } from '../support/results.js';

test('an index agrees with a sorted list, and leaves no record when it is emptied', () => {
  const runs = fc.record({
    seed: fc.integer({ min: 1, max: 1e6 }),
    steps: fc.constantFrom(40, 400, 2500),
    scores: fc.constantFrom(1, 30, 1e6),
    clears: fc.boolean(),
    rise: fc.constantFrom(0, 1, 20, -20),
  });
  fc.assert(
    fc.property(runs, ({ seed, steps, scores, clears, rise }) => {
      const random = seededRandom(seed);
      const below = (limit) => Math.floor(random() * limit);
      const records = memoryRecords();
      const index = new OrderedIndex(tableIn(records, 'index'), 'ada');
      const sorted = [];
      for (let step = 0; step < steps; step++) {
        const score = below(scores) + rise * step;
        if (sorted.length > 0 && random() < 0.2) index.remove(...sorted.splice(below(sorted.length), 1)[0]);
        else {
          index.add(score, `m${step}`);
          sorted.splice(sorted.findLastIndex(([each]) => each <= score) + 1, 0, [score, `m${step}`]);
        }
      }
      index.remove(0, 'nobody');
      const members = sorted.map(([, member]) => member).reverse();
      expect([index.size, index.highest()]).toEqual([members.length, members]);
      for (const offset of [0, 1, below(members.length), members.length - 1, members.length + 1])
        expect(index.highest(20, offset)).toEqual(members.slice(offset, offset + 20));
      if (clears) index.clear();
      else for (const entry of sorted) index.remove(...entry);
      expect(records.values.size).toBe(0);
    }),
    { numRuns: 40 },
  );
});

test('a growing history writes little for each member, and its oldest stay within a few reads', () => {
  const records = memoryRecords();
  const [written, reads] = [vi.spyOn(records, 'set'), vi.spyOn(records, 'getAll')];
  const index = new OrderedIndex(tableIn(records, 'index'), 'ada');
  for (let at = 0; at < 5000; at++) index.add(at, `m${at}`);
  expect(written.mock.calls.length).toBeLessThan(1.25 * 5000);
  expect(Math.max(...written.mock.calls.map(([, [, { items }]]) => items.length))).toBeLessThanOrEqual(14);
  expect(reads).not.toHaveBeenCalled();
  expect(index.highest(2, 4998)).toEqual(['m1', 'm0']);
  expect(reads.mock.calls.length).toBeLessThanOrEqual(Math.log2(5000));
});

test('a record of another version is not misread', () => {
  const records = memoryRecords();
  tableIn(records, 'thing', 1).set('a', { old: true });
  expect(() => tableIn(records, 'thing', 2).get('a')).toThrow('has version 1, not 2');
});
