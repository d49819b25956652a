import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../src/base/clock.js';
import { atOnce, inSlices, step } from '../../src/base/work.js';
import { openDatabase } from '../../src/storage/folder/database.js';
import { createDataFolder } from '../../src/storage/folder/open.js';
import { FORMAT } from '../../src/storage/format.js';
import { connectToStore } from '../../src/storage/redis/connection.js';
import { KEYS } from '../../src/storage/redis/keys.js';
import { clusterOperations } from '../../src/storage/redis/operations.js';
import { Transactions } from '../../src/storage/redis/transactions.js';
import { refusal, seededRandom, tempFolder } from '../support/basics.js';
import { duelResult } from '../support/results.js';
import { startStore } from '../support/store.js';

const NAMES = ['ada', 'Bo', 'cy', 'Zoë'];
const NOW = Date.UTC(2027, 0, 1);
const cards = ['uno', 'due', 'tre', 'sei'].map((word) => ({ word, answers: [`${word}!`] }));
const builtInDecks = new Map([['deck', () => ({ from: 'xx', to: 'yy', cards })]]);

/** These may take several steps, so a connection's later requests wait for them. */
const SERIAL =
  /^(?:deleteUser|history|standings|records|stats|question|deckPage|draw|recordReview|practice|appeal|settleAppeals)$/;

const onFolder = (database, name, args) =>
  atOnce(
    step(() => database.operations[name](...args)),
    (run) => database.atomically(run),
  );

/** The stores of three nodes that hold their leases. */
async function threeNodes() {
  const store = await startStore();
  const nodes = ['a', 'b', 'c'].map(async (id) => {
    const redis = await connectToStore({ store: store.url });
    onTestFinished(() => redis.disconnect());
    await redis.zadd(KEYS.leases, 1, id);
    const { operations, tasks, atomically } = clusterOperations(redis, builtInDecks, () => {});
    await tasks.writeAs(id);
    const scheduler = { async nextSlice() {}, charge() {} };
    const calls = Object.entries(operations).map(([name, operation]) => [
      name,
      (...args) =>
        inSlices(
          step(() => operation(...args)),
          scheduler,
          atomically,
        ),
    ]);
    return { ...Object.fromEntries(calls), ...tasks };
  });
  return { store, nodes: await Promise.all(nodes) };
}

function duelOf(match, users, at = NOW) {
  const attempts = [
    { word: 'uno', verdict: 'wrong', typed: match },
    { word: 'due', verdict: 'right' },
  ];
  const seats = users.map((account, seat) => ({ account, points: seat + 1, right: 1, wrong: 1, attempts }));
  return duelResult(match, seats, { endedAt: at });
}

function randomCall(random, step) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const me = pick(NAMES);
  const other = pick(NAMES.filter((name) => name !== me));
  const now = NOW + step * 3_600_000;
  const deck = pick(['deck', 'own', `${other}/own`]);
  const own = { user: me, deck: 'own', from: 'xx', to: 'yy', replace: true };
  return pick([
    ...Array(3).fill(['register', me, 'hash']),
    ...Array(3).fill(['addFriend', me, other.toUpperCase()]),
    ...Array(4).fill(['saveResult', duelOf(`m${step}`, [me, other], now)]),
    [pick(['removeFriend', 'block', 'unblock', 'unblock']), me, other],
    [pick(['deleteUser', 'blocked', 'score', 'friends']), me],
    ['ban', me, random() < 0.2],
    ...[
      ['ranking', me],
      ['leaderboard', me],
      ['standings', me, pick(['rating', 'week']), random() < 0.5, now],
      ['records', me],
      ['user', me, now],
      ['history', me, 5, 0, now],
      ['stats', me, 0, now],
      ['report', me, `m${step - 3}`],
    ],
    ['saveDeck', own, cards.slice(pick([0, 1, 2]))],
    ['shareDeck', me, 'own', `code of ${me}`],
    ['addDeck', me, `code of ${other}`],
    [pick(['deleteDeck', 'question']), me, deck, 'tre'],
    ['deckPage', { user: me, deck }, 0],
    ['draw', { user: me, friend: other, deck, mode: 'duel', usualWords: 2, seconds: 9, seed: random() }],
    ['recordReview', me, 'deck', { word: pick(cards).word, verdict: pick(['right', 'skipped']) }, now],
    ['practice', { user: me, deck }, 5, now, false],
    ['appeal', me, { word: 'uno' }, now],
    ['settleAppeals', '', [pick([1, 2, 3, 4])], random() < 0.7, now],
    ['inbox', me, now],
  ]);
}

test.each([1, 2, 3])('whichever node is asked, it answers as a data folder does (seed %i)', async (seed) => {
  const { nodes } = await threeNodes();
  const database = await openDatabase(tempFolder(), systemClock, () => {}, builtInDecks);
  onTestFinished(() => database.close());
  const random = seededRandom(seed);
  const outcomeOf = (run) =>
    Promise.resolve()
      .then(run)
      .catch((error) => error.code ?? error);
  for (let step = 0; step < 600; ) {
    // Sent together, as by one connection.
    const node = nodes[Math.floor(random() * nodes.length)];
    const calls = Array.from({ length: 1 + random() * 5 }, () => randomCall(random, step++));
    const isOrdered = !calls.some(([name]) => name === 'leaderboard');
    const answers = [];
    for (const [name, ...args] of calls) {
      answers.push(outcomeOf(() => node[name](...args)));
      if (!isOrdered || SERIAL.test(name)) await answers.at(-1);
    }
    for (const [at, [name, ...args]] of calls.entries()) {
      const expected = await outcomeOf(() => onFolder(database, name, args));
      expect(expected).not.toBeInstanceOf(Error);
      expect(await answers[at], `${name} before step ${step}`).toEqual(expected);
    }
  }
});

test('changes that race at different nodes each take effect whole, and once', async () => {
  const { nodes } = await threeNodes();
  const atEach = (call) => Promise.all(nodes.map((node, at) => refusal(call(node, at))));
  for (const name of NAMES)
    expect((await atEach((node) => node.register(name, 'hash'))).sort()).toEqual([
      'name-taken',
      'name-taken',
      'not refused',
    ]);
  await atEach((node, at) => node.addFriend('ada', NAMES[at + 1]));
  expect((await nodes[0].friends('ada')).toSorted()).toEqual(['Bo', 'Zoë', 'cy']);
  await Promise.all(
    Array.from({ length: 15 }, (_, match) =>
      atEach((node) => node.saveResult(duelOf(`m${match}`, ['ada', 'Bo']))),
    ),
  );
  expect(await Promise.all(['ada', 'Bo'].map((name) => nodes[1].score(name)))).toEqual([15, 30]);
  expect((await nodes[2].history('Bo', 50, 0, NOW)).total).toBe(15);
});

test('a result that one operation presumes absent is still fetched for another in the same round', async () => {
  const redis = await connectToStore({ store: (await startStore()).url });
  onTestFinished(() => redis.disconnect());
  const records = new Transactions(redis, () => {});
  const together = [
    records.run(() => records.get('result:m')),
    records.run(() => records.getAll(['result:m'])),
  ];
  expect(await Promise.all(together)).toEqual([undefined, [undefined]]);
});

test('a node without its lease reads, and writes nothing', async () => {
  const { store, nodes } = await threeNodes();
  await nodes[0].register('ada', 'hash');
  await store.ask('ZREM', KEYS.leases, 'a');
  expect(await refusal(nodes[0].saveResult(duelOf('m', ['ada'])))).toBe('storage-failed');
  expect(await nodes[0].score('ada')).toBe(0);
  expect(await nodes[1].saveResult(duelOf('m', ['ada']))).toEqual({ rated: true, seats: [{ score: 1 }] });
});

/** Each store with ada and Bo registered, and with a record of Bo's history that cannot be read. */
const WITH_DAMAGE = {
  async folder() {
    const folder = tempFolder();
    const users = ['ada', 'Bo'].map((name) => ({ name, score: 0, friends: [] }));
    await createDataFolder(folder, async (records) => {
      records.apply({ kind: 'record', key: 'history:bo', value: 'damaged' });
      return { version: FORMAT, users };
    });
    const database = await openDatabase(folder, systemClock, () => {}, builtInDecks);
    onTestFinished(() => database.close());
    const outcomeOf = ([name, ...args]) => {
      try {
        return database.operations[name](...args);
      } catch (error) {
        return error;
      }
    };
    const inSteps = ([name, ...args]) =>
      (async () => onFolder(database, name, args))().catch((error) => error);
    return async (...calls) =>
      calls.some(([name]) => SERIAL.test(name))
        ? Promise.all(calls.map(inSteps))
        : database.transact(() => calls.map(outcomeOf));
  },
  async redis() {
    const { store, nodes } = await threeNodes();
    const [node, other] = nodes;
    for (const name of ['ada', 'Bo']) await other.register(name, 'hash');
    await store.ask('HSET', KEYS.records, 'history:bo', '"damaged"');
    await store.ask('HSET', KEYS.versions, 'history:bo', 'v');
    return (...calls) =>
      Promise.all(calls.map(([name, ...args]) => node[name](...args).catch((error) => error)));
  },
};

test.each(Object.keys(WITH_DAMAGE))(
  'on %s, a result that meets a damaged record leaves no trace',
  async (kind) => {
    const runTogether = await WITH_DAMAGE[kind]();
    const state = () =>
      runTogether(
        ['leaderboard', 'ada'],
        ['history', 'ada', 5, 0, NOW],
        ['stats', 'ada', 0, NOW],
        ['hasResult', 'lost'],
      );
    await runTogether(['saveResult', duelOf('first', ['ada'])]);
    const before = await state();
    expect(await runTogether(['saveResult', duelOf('lost', ['ada', 'Bo'])])).toEqual([expect.any(Error)]);
    expect(await state()).toEqual(before);

    // The operations before and after it in a batch still count.
    const save = (match, ...users) => ['saveResult', duelOf(match, users)];
    const outcomes = await runTogether(
      save('second', 'ada'),
      save('lost', 'ada', 'Bo'),
      save('third', 'ada'),
    );
    const saved = (score) => ({ rated: true, seats: [{ score }] });
    expect(outcomes).toEqual([saved(2), expect.any(Error), saved(3)]);
    expect(await state()).toMatchObject([
      { ranking: [{ score: 3 }, { score: 0 }] },
      { total: 3 },
      { days: [{ answered: 6 }] },
      false,
    ]);
  },
);

test.each(Object.keys(WITH_DAMAGE))(
  'on %s, a deletion that fails half-way leaves the user and their deck',
  async (kind) => {
    const runTogether = await WITH_DAMAGE[kind]();
    await runTogether(
      ['addFriend', 'ada', 'Bo'],
      ['saveDeck', { user: 'Bo', deck: 'own', from: 'xx', to: 'yy' }, cards],
    );
    const state = () =>
      runTogether(['ranking', 'ada'], ['leaderboard', 'Bo'], ['deckPage', { user: 'Bo', deck: 'own' }, 0]);
    const before = await state();
    expect(JSON.parse(before[2].json)).toMatchObject({ entries: cards });
    expect(await runTogether(['deleteUser', 'Bo'])).toEqual([expect.any(Error)]);
    expect(await state()).toEqual(before);
  },
);
