import { expect, test } from 'vitest';
import { checkedName } from '../../src/domain/accounts/names.js';

test.each(['bo', 'Zoë', 'Дмитрий', '李明', 'श्रीराम', 'محمد', 'a.b-c_9', '__proto__', '𐐀𐐁', 'é'.repeat(24)])(
  '%s is a name',
  (name) => {
    expect(checkedName(name.normalize('NFD'))).toBe(name);
  },
);

test.each([
  '',
  'a',
  'x'.repeat(25),
  'a b',
  'a/b',
  'ada\n',
  'a\u001b[2J',
  'a\u202eb',
  '😀😀',
  'ada\u3164',
  'ada\ufe0f',
  '\u0301ab',
])('%j is not', (name) => {
  expect(() => checkedName(name)).toThrow(/A name has 2 to 24 letters/);
});
