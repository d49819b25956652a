import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../src/words/judge.js';

test.each([
  ['couch', ['sofa', 'couch'], 'right'],
  ['  rOME\u00a0', ['Rome'], 'right'],
  ['cafe\u0301', ['café'], 'right'],
  ['ｄｏｇ', ['dog'], 'right'],
  ['STRASSE', ['Straße'], 'right'],
  ['İyi', ['iyi'], 'right'],
  ['ΟΔΟΣ', ['οδος'], 'right'],
  ['ice  cream', ['ice-cream'], 'right'],
  ['o’clock', ["o'clock"], 'right'],
  ['thanks!', ['thanks'], 'right'],
  ['eat', ['to eat'], 'right'],
  ['to run', ['run'], 'right'],
  ['The house', ['house'], 'right'],
  ['the', ['the'], 'right'],
  ['to run', ['(to) run'], 'right'],
  ['bank', ['bank (river, lake)'], 'right'],
  ['river', ['bank (river, lake)'], 'wrong'],
  ['a', ['the'], 'wrong'],
  ['horse', ['house'], 'wrong'],
  ['sofa, couch', ['sofa', 'couch'], 'wrong'],
  ['かき', ['がき'], 'wrong'],
  ['...', ['dog'], 'wrong'],
  ['', ['dog'], 'skipped'],
  [' \t', ['dog'], 'skipped'],
])('%j for %j is %s', (typed, answers, verdict) => {
  expect(judge(typed, answers, 'en')).toBe(verdict);
});

test("English articles are not dropped from another language's answers", () => {
  expect(judge('casa', ['a casa'], 'it')).toBe('wrong');
});

test('case, outer spaces and Unicode form never matter', () => {
  const letters = fc.constantFrom(...'abcèéñßẞİıiΣςσΐйǅœががก한');
  const retype = fc.constantFrom(
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => ` ${text}\t`,
    ...['NFC', 'NFD', 'NFKC', 'NFKD'].map((form) => (text) => text.normalize(form)),
  );
  fc.assert(
    fc.property(fc.string({ unit: letters, minLength: 1 }), fc.array(retype), (answer, changes) => {
      const typed = changes.reduce((text, change) => change(text), answer);
      expect(judge(typed, [answer], 'xx')).toBe('right');
    }),
  );
});
