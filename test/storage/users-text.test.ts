import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsersText } from '../../src/storage/folder/users-text.js';

const textOf = (text, users) => Buffer.concat([...text.of({ version: 1, journal: 0, users })]).toString();

test('after any changes, the text is that of the users as they are', () => {
  const change = fc.tuple(fc.nat(600), fc.nat(300), fc.nat(3));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 5 }), (changes) => {
      let made = 0;
      const newUsers = (length) =>
        Array.from({ length }, () => ({ name: `é${made++}`, score: 0, friends: [] }));
      const text = new UsersText();
      let users = newUsers(600);
      textOf(text, users);
      for (const [at, removed, added] of changes) {
        users = users.toSpliced(at, removed, ...newUsers(added));
        expect(JSON.parse(textOf(text, users)).users).toEqual(users);
      }
    }),
    { numRuns: 30 },
  );
});
