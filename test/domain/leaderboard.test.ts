import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryAccounts } from '../../src/domain/accounts/memory-accounts.js';

const step = fc.record({
  user: fc.nat(39),
  points: fc.integer({ min: -3, max: 3 }),
  isUndone: fc.boolean(),
  asks: fc.boolean(),
});

test('after any changes and undos, the leaderboard equals a full sort', () => {
  fc.assert(
    fc.property(fc.array(step, { size: 'medium' }), (steps) => {
      const accounts = new MemoryAccounts(
        Array.from({ length: 30 }, (_, n) => ({ name: `u${n}`, score: n % 3, friends: [] })),
      );
      for (const { user, points, isUndone, asks } of steps) {
        const name = `u${user}`;
        const change = accounts.find(name)
          ? { kind: 'result', points: [[name, points]] }
          : { kind: 'register', name };
        const undo = accounts.apply(change);
        if (isUndone) undo();
        if (!asks) continue;
        const sorted = accounts.users().sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1));
        const { score } = accounts.find('u7').user;
        expect(accounts.leaderboard.around(accounts.find('u7'))).toEqual({
          ranking: sorted.slice(0, 20).map((each) => ({ name: each.name, score: each.score })),
          you: { name: 'u7', score, place: sorted.findIndex((each) => each.score === score) + 1 },
          players: sorted.length,
        });
      }
    }),
  );
});
