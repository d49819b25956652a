import * as v from 'valibot';

/** Values of every type, among them those that tend to break things. */
export const ODD_VALUES = [
  ...[null, true, false, 0, 1, 2, -1, 50, 2 ** 31, 1e308, 0.5],
  ...[[], {}, [1], [[]], ['cane'], [{ word: 'a', answers: ['b'], text: 'c' }]],
  ...['', 'ada', 'fuzz', 'it', 'it-en', 'ada/x', '__proto__', 'ﷺ'.repeat(60), '\u001b[2J', '\ud800'],
  ...['x'.repeat(300), 'duel', 'snake', 'connect4', 'quiz'],
];

/**
 * A value that the schema accepts, so that a request with many fields reaches its handler too. `valuesFor` gives the
 * candidates for a field by its name.
 */
export function fitting(schema, pick, valuesFor = (_field) => ODD_VALUES, field = '') {
  const inner = (part, name = field) => fitting(part, pick, valuesFor, name);
  if (schema.wrapped) return pick([true, false, false, false, false]) ? inner(schema.wrapped) : undefined;
  if (schema.item) return Array.from({ length: pick([0, 1, 1, 2, 3]) }, () => inner(schema.item));
  if (schema.items) return schema.items.map((item) => inner(item));
  if (schema.entries)
    return Object.fromEntries(
      Object.entries(schema.entries).map(([name, part]) => [name, inner(part, name)]),
    );
  const choice = schema.options && pick(schema.options);
  if (choice?.kind === 'schema') return inner(choice);
  const among = (values) => pick(values.filter((value) => v.is(schema, value)));
  return choice ?? schema.literal ?? among(valuesFor(field)) ?? among(ODD_VALUES);
}
