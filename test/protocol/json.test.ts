import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QuizzleError } from '../../src/protocol/errors.js';
import { encodeJson } from '../../src/protocol/json.js';

const textOf = (bytes) => Buffer.from(bytes).toString();
const anyText = fc.array(fc.nat(0xffff)).map((codes) => String.fromCharCode(...codes));
const value = fc.anything({
  values: [
    anyText,
    fc.string({ unit: 'binary-ascii' }),
    fc.double(),
    fc.boolean(),
    fc.constantFrom(null, undefined, 'città'),
  ],
  key: fc.oneof(anyText, fc.string()),
  withDate: true,
  withMap: true,
  withSparseArray: true,
});

test('the bytes are those of JSON.stringify, and later results leave them alone', () => {
  fc.assert(
    fc.property(fc.array(fc.array(value)), (lists) => {
      const encoded = lists.map((list) => encodeJson(list));
      expect(encoded.map(textOf)).toEqual(lists.map((list) => JSON.stringify(list)));
    }),
  );
});

test('a value of any size or depth is whole, wherever in a slab it starts', () => {
  fc.assert(
    fc.property(fc.constantFrom(1, 'é\n', {}, []), fc.nat(20_000), fc.nat(100), (item, length, depth) => {
      let nested = Array(length).fill(item);
      for (let level = 0; level < depth; level++) nested = [nested];
      expect(textOf(encodeJson(nested))).toBe(JSON.stringify(nested));
    }),
  );
});

test.each([1, 100_000])('a field is left out at the top only, beside a text of %i letters', (length) => {
  const rest = { text: 'x'.repeat(length), inner: { event: 1 } };
  expect(JSON.parse(textOf(encodeJson({ event: 'e', ...rest }, 'event')))).toEqual(rest);
});

test('an error is written as it asks to be', () => {
  expect(textOf(encodeJson(new QuizzleError('busy', 'No.')))).toBe('{"code":"busy","message":"No."}');
});
