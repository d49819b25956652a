import { expect, test } from 'vitest';
import { atOnce, step } from '../../src/base/work.js';
import { MemoryAccounts } from '../../src/domain/accounts/memory-accounts.js';
import { Appeals } from '../../src/domain/decks/appeals.js';
import { allOperations } from '../../src/domain/operations.js';
import { tableIn } from '../../src/domain/records.js';
import { memoryRecords } from '../support/results.js';

const cards = Array.from({ length: 300 }, (_, n) => ({ word: `w${n}`, answers: ['x'] }));
const DECK = { user: 'ada', deck: 'own', from: 'xx', to: 'yy', replace: true };

/** `restart` forgets every cache. `keys` are those of the records that exist. */
function storeWithAda() {
  const accounts = new MemoryAccounts([{ name: 'ada', score: 0, friends: [] }]);
  const records = memoryRecords();
  const keys = () => [...records.values.keys()];
  const restart = () => {
    const operations = allOperations(accounts, (change) => accounts.apply(change), records, new Map());
    return (name, ...args) => atOnce(step(() => operations[name](...args)));
  };
  return { keys, restart };
}

test('a long answer log is read back in steps, and its deletion leaves no record, page or draft', () => {
  const { keys, restart } = storeWithAda();
  const run = restart();
  for (const draft of ['replaced', 'kept', 'a', 'b', 'c', 'd', 'e']) {
    run('saveDeckPage', 'ada', draft, 0, cards.slice(0, 100));
    run('saveDeckPage', 'ada', draft, 1, cards.slice(100));
    if (draft.length > 1) run('saveDeck', DECK, draft);
  }
  expect(keys().filter((key) => key.startsWith('card-page'))).toHaveLength(2 * (1 + 4));
  expect(() => run('saveDeck', DECK, 'a')).toThrow(/4 large decks at once/);
  for (let n = 0; n < 500; n++)
    run('recordReview', 'ada', 'ada/own', { word: `w${n % 300}`, verdict: n % 7 ? 'right' : 'wrong' }, n);
  const stats = run('stats', 'ada', 0, 1000);
  expect(stats).toMatchObject({ seen: 300, days: [{ answered: 500 }] });
  expect(keys()).toContain('schedule:ada');
  expect(restart()('stats', 'ada', 0, 1000)).toEqual(stats);
  run('deleteUser', 'ada');
  expect(keys()).toEqual([]);
});

test('an owner keeps at most 5,000 accepted appeals', () => {
  const records = memoryRecords();
  const accepted = Array.from({ length: 5000 }, (_, n) => ({ id: 10 + n, deck: 'ada/own' }));
  tableIn(records, 'accepted').set('ada', accepted);
  const appeals = new Appeals(records);
  appeals.raise('bo', 'ada/own', 'cane', 'hound');
  expect(() => appeals.settle('ada', [1], true)).toThrow(/At most 5,000 accepted/);
  appeals.settle('ada', [10], false);
  expect(appeals.settle('ada', [1], true)).toMatchObject([{ answer: 'hound' }]);
});
