import { expect, test } from 'vitest';
import { errors } from '../../src/i18n/en/errors.js';
import { readFieldFault } from '../../src/protocol/field-fault.js';
import { REQUESTS } from '../../src/protocol/messages.js';
import { parseRequest } from '../../src/protocol/request.js';

/** A schema, and every schema and check inside it, that can refuse a value. */
function checksIn(schema) {
  const inner = [schema.wrapped, schema.item, ...(schema.pipe ?? []), ...Object.values(schema.entries ?? {})];
  return [...(schema.wrapped ? [] : [schema]), ...inner.filter(Boolean).flatMap(checksIn)];
}

test('every check of every request names a fault in the catalogue', () => {
  const checks = Object.values(REQUESTS).flatMap(({ schema }) => checksIn(schema));
  const faults = new Set(checks.map(({ message }) => readFieldFault(message).id));
  expect([...faults].sort()).toEqual(
    Object.keys(errors)
      .filter((id) => id.startsWith('field-'))
      .sort(),
  );
});

test('a bad field is told with its limits as values, which a client can word itself', () => {
  const payload = Buffer.from('{"words":51}');
  expect(() => parseRequest({ version: 1, type: REQUESTS.challenge.type, id: 1, payload })).toThrow(
    expect.objectContaining({
      message: 'In challenge, "words" must be a whole number from 1 to 50.',
      reason: 'bad-field',
      params: {
        request: 'challenge',
        field: 'words',
        fault: { id: 'field-out-of-range', params: { min: 1, max: 50 } },
      },
    }),
  );
});
