import fc from 'fast-check';
import { expect, test } from 'vitest';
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
  });
  fc.assert(
    fc.property(runs, ({ seed, steps, scores, clears }) => {
      const random = seededRandom(seed);
      const below = (limit) => Math.floor(random() * limit);
      const records = memoryRecords();
      const index = new OrderedIndex(tableIn(records, 'index'), 'ada');
      const sorted = [];
      for (let step = 0; step < steps; step++) {
        const score = below(scores);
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
    { numRuns: 25 },
  );
});

test('a record of another version is not misread', () => {
  const records = memoryRecords();
  tableIn(records, 'thing', 1).set('a', { old: true });
  expect(() => tableIn(records, 'thing', 2).get('a')).toThrow('has version 1, not 2');
});
