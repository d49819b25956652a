import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { atOnce, step } from '../../src/base/work.js';
import { openDatabase } from '../../src/storage/folder/database.js';
import { RecordFile } from '../../src/storage/folder/record-file.js';
import { journalsIn, manualClock, readUsers, tempFolder } from '../support/basics.js';
import { duelResult } from '../support/results.js';

async function open(folder = tempFolder()) {
  const clock = manualClock();
  const logs = [];
  const database = await openDatabase(folder, clock, (line) => logs.push(line), new Map());
  let closing: Promise<void>;
  const close = () => (closing ??= database.close());
  onTestFinished(close);
  const run = (name, ...args) =>
    atOnce(
      step(() => database.operations[name](...args)),
      (run) => database.atomically(run),
    );
  /** The folder as a power cut would leave it now. */
  const crashImage = () => {
    const copy = tempFolder();
    cpSync(folder, copy, { recursive: true });
    return copy;
  };
  return { folder, file: join(folder, 'users.json'), clock, logs, database, run, close, crashImage };
}

let matches = 0;
/** A duel without words, which gives each `[name, points]` those points. */
const points = (gains) =>
  duelResult(
    `m${matches++}`,
    gains.map(([account, points]) => ({ account, points })),
  );

async function withTwoFriends() {
  const store = await open();
  store.run('register', 'ada', 'hash');
  store.run('register', 'bo', 'hash');
  store.run('addFriend', 'ada', 'bo');
  store.run(
    'saveResult',
    points([
      ['ada', 14],
      ['bo', -2],
    ]),
  );
  return store;
}

function folderWith(content) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'users.json'), content);
  return folder;
}

const user = (name, ...friends) => ({ name, score: 0, friends });
const document = (...users) => JSON.stringify({ version: 2, users });

test('a clean stop leaves one private file, a user a line, and no journal', async () => {
  const { folder, file, close } = await withTwoFriends();
  expect(statSync(join(folder, 'journal-1.log')).mode & 0o777).toBe(0o600);
  await close();
  expect(readFileSync(file, 'utf8')).toBe(`{"version": 2, "journal": 4, "users": [
{"name": "ada", "score": 14, "friends": ["bo"], "passwordHash": "hash", "tokens": []},
{"name": "bo", "score": -2, "friends": ["ada"], "passwordHash": "hash", "tokens": []}
]}
`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(journalsIn(folder)).toEqual([]);
});

test('a change survives a crash from the moment it returns', async () => {
  const { folder, crashImage } = await withTwoFriends();
  expect(readUsers(folder)).toEqual([]);
  const recovered = await open(crashImage());
  expect(readUsers(recovered.folder)).toMatchObject([
    { score: 14, friends: ['bo'] },
    { score: -2, friends: ['ada'] },
  ]);
  expect(recovered.database.summary).toMatchObject({ users: 2, isNew: false });
});

test('a crash between the snapshot and the cut applies nothing twice', async () => {
  const { file, close, crashImage } = await withTwoFriends();
  const image = crashImage();
  await close();
  cpSync(file, join(image, 'users.json'));
  expect((await open(image)).run('score', 'ada')).toBe(14);
});

test('changes made while a snapshot is written are in the journal, not half in the file', async () => {
  const { folder, database, run, crashImage } = await withTwoFriends();
  let [gained, isWritten] = [0, false];
  const snapshot = database.snapshot().then(() => {
    isWritten = true;
  });
  for (; !isWritten; gained++) {
    run(
      'saveResult',
      points([
        ['ada', 1],
        ['bo', 1],
      ]),
    );
    await new Promise(setImmediate);
  }
  await snapshot;
  const [ada, bo] = readUsers(folder);
  expect(ada.score - bo.score).toBe(16);
  expect((await open(crashImage())).run('score', 'ada')).toBe(14 + gained);
});

test('at 10,000 users a change writes one short record, and the file follows within half a second', async () => {
  const { folder, clock, run } = await open(
    folderWith(document(...Array.from({ length: 10_000 }, (_, n) => user(`u${n}`)))),
  );
  run('saveResult', points([['u9999', 5]]));
  expect(statSync(join(folder, 'journal-1.log')).size).toBeLessThan(600);
  clock.advance(500);
  await expect.poll(() => readUsers(folder).at(-1).score).toBe(5);
  expect(readUsers(folder)).toHaveLength(10_000);
});

test.each([
  ['cut short', '1234abcd {"position":5,"chan'],
  ['with a hole', '1234abcd {"posi\0\0\0\0]}\n'],
])('a last record %s is dropped, and later changes are kept', async (_, tail) => {
  const image = (await withTwoFriends()).crashImage();
  appendFileSync(join(image, 'journal-1.log'), tail);
  writeFileSync(join(image, 'journal-5.log'), tail);
  const { run, crashImage } = await open(image);
  run('saveResult', points([['ada', 1]]));
  expect((await open(crashImage())).run('score', 'ada')).toBe(15);
});

test('a damaged record stops the start and names its place', async () => {
  const image = (await withTwoFriends()).crashImage();
  const journal = join(image, 'journal-1.log');
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"bo"', '"bx"'));
  await expect(open(image)).rejects.toThrow(/journal-1\.log, line 2: the record is damaged/);
});

test('a journal without the file that it follows stops the start', async () => {
  const { database, run, crashImage } = await withTwoFriends();
  await database.snapshot();
  run('register', 'cy', 'hash');
  const image = crashImage();
  rmSync(join(image, 'users.json'));
  await expect(open(image)).rejects.toThrow(/is missing.*admin recover/);
});

test('when the disk fails, the whole batch is undone and refused, and it recovers by itself', async () => {
  const { folder, database, run, logs, crashImage } = await withTwoFriends();
  await database.snapshot();
  const obstacle = join(folder, 'journal-5.log');
  mkdirSync(obstacle);
  const attempt = (name, ...args) => {
    try {
      return database.operations[name](...args);
    } catch (error) {
      return error.code;
    }
  };
  const replies = database.transact(() => [
    attempt('register', 'cy', 'hash'),
    attempt('removeFriend', 'ada', 'bo'),
    attempt('saveResult', points([['ada', 100]])),
    attempt('ranking', 'bo').json,
    attempt('credentials', 'cy'),
  ]);
  const ranking = '{"ranking":[{"name":"ada","score":14},{"name":"bo","score":-2}]}';
  expect(replies).toEqual(['storage-failed', 'storage-failed', 'storage-failed', ranking, 'not-registered']);
  expect(logs).toEqual([expect.stringContaining('Cannot write the journal')]);

  rmSync(obstacle, { recursive: true });
  run('register', 'cy', 'hash');
  expect(readUsers((await open(crashImage())).folder).map(({ score }) => score)).toEqual([14, -2, 0]);
});

test.each([
  ['', /it is empty/],
  ['{"version": 2,\n"users": [}', /not valid JSON in UTF-8 at line 2, column 11/],
  ['null', /"version" must be 2/],
  ['{"version": 3, "users": []}', /newer WordQuizzle/],
  ['{"version": 2}', /"users" must be a list/],
  [document({ ...user('ada'), score: '3' }), /user 1 \("ada"\): "score" must be a whole number/],
  [document(user('ada'), user('ADA')), /two users named "ADA"/],
  [document(user('ada', 'bo')), /"bo", who is not a user/],
  [document(user('ada', 'bo'), user('bo')), /not the other way round/],
  [document(user('ada', 'ada')), /their own friend/],
  [document(user('ada', 'bo', 'Bo'), user('bo', 'ada')), /twice/],
])('the file %j stops the start and is left alone', async (content, message) => {
  const folder = folderWith(content);
  await expect(open(folder)).rejects.toThrow(message);
  expect(readFileSync(join(folder, 'users.json'), 'utf8')).toBe(content);
});

test("any layout is read, and an admin's own fields are kept", async () => {
  const note = 'a,\n\t"b": é';
  const text = JSON.stringify({ school: 'x', users: [{ ...user('ada'), note }], version: 2 }, null, 2);
  const { folder, file, run, close } = await open(folderWith(`\ufeff${text.replaceAll('\n', '\r\n')}`));
  run('saveResult', points([['ada', 2]]));
  await close();
  expect(readUsers(folder)).toEqual([{ name: 'ada', score: 2, friends: [], note }]);
  expect(readFileSync(file, 'utf8')).toMatch(/^\{"version": 2, "journal": 1, "school": "x", "users": \[\n/);
});

test('a stop that cannot write the file says so, and the journal keeps the changes', async () => {
  const folder = tempFolder();
  const clock = manualClock();
  const database = await openDatabase(folder, clock, () => {}, new Map());
  database.transact(() => database.operations.register('ada', 'hash'));
  mkdirSync(join(folder, 'users.json.tmp'));
  clock.advance(1000);
  await expect(database.close()).rejects.toThrow(/users\.json\.tmp/);
  expect(clock.timers).toBe(0);
  rmSync(join(folder, 'users.json.tmp'), { recursive: true });
  expect((await open(folder)).database.summary.users).toBe(1);
});

test('an edit made while the server runs is kept aside', async () => {
  const { folder, file, logs, close } = await withTwoFriends();
  writeFileSync(file, 'my edit');
  await close();
  const aside = readdirSync(folder).find((name) => name.startsWith('users.json.edited-'));
  expect(readFileSync(join(folder, aside), 'utf8')).toBe('my edit');
  expect(logs).toEqual([expect.stringContaining(aside)]);
  expect(readUsers(folder)).toHaveLength(2);
});

test('after any run of changes and snapshots, a crash brings back the same rankings', async () => {
  const names = ['ada', 'bo', 'cy', '__proto__'];
  const name = fc.constantFrom(...names);
  const operation = fc.oneof(
    fc.tuple(fc.constantFrom('addFriend', 'addFriend', 'removeFriend'), name, name),
    fc.tuple(
      fc.constant('saveResult'),
      fc.array(fc.tuple(name, fc.integer({ min: -7, max: 14 })), { maxLength: 2 }).map(points),
    ),
    fc.constant(['snapshot']),
  );
  const rankings = ({ run }) => names.map((each) => run('ranking', each).json);
  await fc.assert(
    fc.asyncProperty(fc.array(operation), async (operations) => {
      const store = await open();
      for (const each of names) store.run('register', each, 'hash');
      for (const [kind, ...args] of operations) {
        try {
          await (kind === 'snapshot' ? store.database.snapshot() : store.run(kind, ...args));
        } catch (error) {
          expect(['invalid-request', 'already-friends', 'not-friends']).toContain(error.code);
        }
        rankings(store);
      }
      expect(rankings(await open(store.crashImage()))).toEqual(rankings(store));
    }),
    { numRuns: 20 },
  );
});

const ANIMALS = { user: 'ada', deck: 'animals', from: 'it', to: 'en' };
const CARDS = [{ word: 'cane', answers: ['dog'] }];
const MATCH = duelResult(
  'm',
  [
    {
      account: 'ada',
      outcome: 'lost',
      points: -1,
      attempts: [{ word: 'cane', verdict: 'wrong', typed: 'cat' }],
    },
  ],
  { deck: 'ada/animals' },
);
const studyOf = ({ run }) => ({
  score: run('score', 'ada'),
  decks: run('decks', { user: 'ada' }).length,
  matches: run('history', 'ada', 10, 0, 0).total,
  answers: run('stats', 'ada', 0, 0).days[0]?.answered ?? 0,
});

async function withAMatch() {
  const store = await open();
  store.run('register', 'ada', 'hash');
  store.run('saveDeck', ANIMALS, CARDS);
  store.run('saveResult', MATCH);
  return store;
}

test('decks, history and answers come back once after a crash at any stage of a snapshot', async () => {
  const store = await withAMatch();
  const [before, between] = [store.crashImage(), store.crashImage()];
  await store.database.snapshot();
  cpSync(join(store.folder, 'records.mdb'), join(between, 'records.mdb'));
  for (const image of [before, between, store.crashImage()])
    expect(studyOf(await open(image))).toEqual({ score: -1, decks: 1, matches: 1, answers: 1 });
  expect(readFileSync(store.file, 'utf8')).not.toContain('cane');
  expect(statSync(join(store.folder, 'records.mdb')).mode & 0o777).toBe(0o600);
});

test('answers alone do not rewrite users.json for a minute, but a change to a user does at once', async () => {
  const { folder, file, clock, database, run } = await withAMatch();
  clock.advance(250);
  await database.snapshot();
  const before = readFileSync(file, 'utf8');
  const answer = () => run('recordReview', 'ada', 'd', MATCH.participants[0].attempts[0], 0);
  answer();
  clock.advance(59_000);
  await database.tasks.checkFiles();
  expect(readFileSync(file, 'utf8')).toBe(before);
  clock.advance(1000);
  await expect.poll(() => journalsIn(folder)).toEqual([]);
  answer();
  run('saveResult', points([['ada', 3]]));
  clock.advance(250);
  await expect.poll(() => readUsers(folder)[0].score).toBe(2);
});

test('a file that the server wrote is checked again once it has been edited', async () => {
  const { folder, file, close } = await withTwoFriends();
  await close();
  writeFileSync(file, readFileSync(file, 'utf8').replace('["bo"]', '[]'));
  await expect(open(folder)).rejects.toThrow(/not the other way round/);
});

test('a match that cannot be written leaves no trace in the schedule or the history', async () => {
  const store = await withAMatch();
  await store.database.snapshot();
  mkdirSync(join(store.folder, 'journal-4.log'));
  expect(() => store.run('saveResult', { ...MATCH, match: 'next' })).toThrow(/could not write/);
  expect(studyOf(store)).toEqual({ score: -1, decks: 1, matches: 1, answers: 1 });
});

test('a newcomer inherits nothing from a user of the same name whom the admin removed', async () => {
  const store = await withAMatch();
  await store.close();
  writeFileSync(store.file, document());
  const later = await open(store.folder);
  later.run('register', 'ADA', 'hash');
  expect(later.run('decks', { user: 'ADA' })).toEqual([]);
  expect(studyOf(later)).toEqual({ score: 0, decks: 0, matches: 0, answers: 0 });
});

test('a name that folds to thousands of bytes is stored like any other', async () => {
  const store = await withAMatch();
  const deck = 'ﷺ'.repeat(60);
  store.run('saveDeck', { ...ANIMALS, deck }, CARDS);
  await store.close();
  expect((await open(store.folder)).run('lookUp', { user: 'ada', deck }, ['cane']).cards).toEqual(CARDS);
});

test("a record's stamp stays while the record does, and is new after each change and each undo", async () => {
  const records = await RecordFile.open(join(tempFolder(), 'records.mdb'));
  onTestFinished(() => records.close());
  const stamps = [records.stampOf('key')];
  const undo = records.apply({ kind: 'record', key: 'key', value: 1 });
  stamps.push(records.stampOf('key'));
  undo();
  stamps.push(records.stampOf('key'));
  records.apply({ kind: 'record', key: 'key', value: 2 });
  stamps.push(records.stampOf('key'));
  expect(new Set(stamps).size).toBe(4);
  records.apply({ kind: 'record', key: 'other', value: 1 });
  records.flush();
  expect(records.stampOf('key')).toBe(stamps[3]);
});
