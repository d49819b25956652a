import glicko2 from 'glicko2-lite';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { atOnce, step } from '../../src/base/work.js';
import { MemoryAccounts } from '../../src/domain/accounts/memory-accounts.js';
import { allOperations } from '../../src/domain/operations.js';
import { seededRandom } from '../support/basics.js';
import { duelResult, memoryRecords } from '../support/results.js';

const MONDAY = Date.UTC(2027, 0, 4);
const named = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at}`);

function storeOf(names) {
  const accounts = new MemoryAccounts(names.map((name) => ({ name, score: 0, friends: [] })));
  const records = memoryRecords();
  const operations = allOperations(accounts, (change) => accounts.apply(change), records, new Map());
  const run = (name, ...args) => atOnce(step(() => operations[name](...args)));
  let matches = 0;
  /** Without `points`, the winner takes none, so the day's limit does not stop a ring. */
  const beat = (winner, loser, { day = 0, points = 0, ...fields } = {}) => {
    const seats = [
      { account: winner, outcome: 'won', points },
      { account: loser, outcome: 'lost' },
    ];
    return run(
      'saveResult',
      duelResult(`m${matches++}`, seats, { endedAt: MONDAY + day * DAY_MS, ...fields }),
      true,
    );
  };
  const table = (user, by, day = 0) => run('standings', user, by, true, MONDAY + day * DAY_MS);
  return { operations, run, beat, table, keys: () => [...records.values.keys()] };
}

/** Twenty players, `p0` the best, 50 points of true skill apart, play 30 duels a day among them for 30 days. */
function league(seed, others = []) {
  const players = named('p', 20);
  const store = storeOf([...players, ...others]);
  const random = seededRandom(seed * 7919);
  for (let duel = 0; duel < 900; duel++) {
    const a = Math.floor(random() * 20);
    const b = (a + 1 + Math.floor(random() * 19)) % 20;
    const [winner, loser] = random() < 1 / (1 + 10 ** (((a - b) * 50) / 400)) ? [a, b] : [b, a];
    store.beat(players[winner], players[loser], { day: Math.floor(duel / 30) });
  }
  return store;
}

test("the library gives the result of Glickman's worked example", () => {
  const games = [
    [1400, 30, 1],
    [1550, 100, 0],
    [1700, 300, 0],
  ];
  const { rating, rd, vol } = glicko2(1500, 200, 0.06, games);
  expect([rating.toFixed(1), rd.toFixed(1), vol.toFixed(4)]).toEqual(['1464.1', '151.5', '0.0600']);
});

test.each([1, 2, 3])('the table orders players of known skill (seed %i)', (seed) => {
  const { ranking } = league(seed).table('p0', 'rating', 30);
  const squares = ranking.reduce((sum, { name }, place) => sum + (Number(name.slice(1)) - place) ** 2, 0);
  const spearman = 1 - (6 * squares) / (20 * (20 ** 2 - 1));
  expect(ranking).toHaveLength(20);
  expect(spearman).toBeGreaterThan(0.95);
});

const RINGS = {
  'each loses to one': (beat, [chosen, ...others]) => {
    for (const _ of [1, 2, 3]) for (const other of others) beat(chosen, other);
  },
  'each is lifted by all below it first': (beat, ring) => {
    for (let at = ring.length - 2; at >= 0; at--)
      for (const lower of ring.slice(at + 1).reverse()) beat(ring[at], lower);
  },
};

test.each(Object.keys(RINGS))('a ring of 40 fresh accounts does not reach the top when %s', (plan) => {
  const ring = named('r', 40);
  const { beat, table } = league(1, ring);
  RINGS[plan]((winner, loser) => beat(winner, loser, { day: 30 }), ring);
  const { ranking, you } = table('r0', 'rating', 30);
  expect(you.rating).toBeLessThanOrEqual(1775);
  expect(you.place).toBeGreaterThan(3);

  // Glicko-2 alone would put it first.
  const plain = new Map(ring.map((name) => [name, { rating: 1500, rd: 350, vol: 0.06 }]));
  const after = (own, rival, score) =>
    glicko2(own.rating, own.rd, own.vol, [[rival.rating, rival.rd, score]]);
  RINGS[plan]((winner, loser) => {
    const [won, lost] = [plain.get(winner), plain.get(loser)];
    plain.set(winner, after(won, lost, 1)).set(loser, after(lost, won, 0));
  }, ring);
  expect(plain.get('r0').rating).toBeGreaterThan(ranking[0].rating);
});

test('a rating is provisional, and off the table, until five different rivals', () => {
  const { run, beat, table } = storeOf(['Ada', ...named('r', 5)]);
  expect(beat('Ada', 'r0').seats.map(({ rating }) => rating)).toEqual([
    { rating: 1662, ratingChange: 162, provisional: true },
    { rating: 1338, ratingChange: -162, provisional: true },
  ]);
  expect(beat('Ada', 'r1').seats[0].rating).toMatchObject({ rating: 1675, ratingChange: 13, capped: true });
  for (const rival of ['r0', 'r1', 'r2', 'r3']) beat('Ada', rival);
  expect(beat('Ada', 'r4', { reason: 'interrupted', points: 3 }).seats).toEqual([{ score: 3 }, { score: 0 }]);
  beat('Ada', 'r4', { rated: false });
  const you = { name: 'Ada', score: 3, rating: 1675, provisional: true, week: 3 };
  expect(table('Ada', 'rating')).toEqual({ ranking: [], you, players: 0 });
  beat('Ada', 'r4');
  expect(table('Ada', 'rating')).toMatchObject({
    ranking: [{ provisional: false }],
    you: { place: 1 },
    players: 1,
  });
  run('ban', 'Ada', true);
  expect(table('r0', 'rating').ranking).toEqual([]);
});

test('the week runs from Monday to Sunday, and a place counts those beyond the top 20', () => {
  const names = named('p', 450);
  const { beat, table } = storeOf(['bo', ...names]);
  for (const [at, name] of names.entries()) beat(name, 'bo', { points: 1 + (at % 90), day: at % 7 });
  const { ranking, you, players } = table('p0', 'week', 6.99);
  expect(ranking.map(({ week }) => week)).toEqual(
    [90, 89, 88, 87].flatMap((points) => Array(5).fill(points)),
  );
  expect([you.place, players]).toEqual([446, 451]);
  beat('p0', 'bo', { points: 2, day: 7 });
  expect(table('p1', 'week', 7)).toMatchObject({
    ranking: [{ name: 'p0', week: 2, score: 3 }, { name: 'bo' }],
    you: { week: 0, place: undefined },
  });
});

test("the store applies the day's limit itself, both ways, and a result saved twice counts once", () => {
  const { run, beat } = storeOf(['Zoë', 'bo', 'cy']);
  run('addFriend', 'bo', 'Zoë');
  beat('Zoë', 'bo', { points: 99 });
  const saved = beat('Zoë', 'bo', { points: 1, match: 'twice' });
  expect(saved).toMatchObject({ rated: true, seats: [{ score: 100 }, {}] });
  expect(beat('Zoë', 'bo', { points: 1, match: 'twice' })).toEqual(saved);
  expect(beat('bo', 'Zoë', { points: 5 })).toEqual({
    rated: false,
    limited: true,
    seats: [{ score: 0 }, { score: 100 }],
  });
  expect(beat('Zoë', 'cy', { points: 5 }).rated).toBe(true);
  expect(beat('bo', 'Zoë', { points: 5, day: 1 }).rated).toBe(true);
  beat('bo', 'Zoë', { mode: 'connect4', rated: false });
  beat('bo', 'Zoë', { mode: 'quiz', rated: false });
  beat('Zoë', 'bo', { mode: 'snake', rated: false });
  expect(run('records', 'bo')).toEqual({ records: [{ name: 'Zoë', won: 2, lost: 3, drawn: 0 }] });
  expect(run('records', 'Zoë')).toEqual({ records: [{ name: 'bo', won: 3, lost: 2, drawn: 0 }] });
});

test("a deleted user's rating and rivalries go", () => {
  const rivals = named('r', 120);
  const { run, beat, keys } = storeOf(['Ada', ...rivals]);
  for (const [day, rival] of rivals.entries()) beat('Ada', rival, { day });
  run('deleteUser', 'ada');
  expect(keys().filter((key) => /^rival|ada/.test(key))).toEqual([]);
  for (const rival of rivals) run('deleteUser', rival);
  expect(keys()).toEqual([]);
});

test('two who ask for a long table at once share one reading of it, and get all of it', () => {
  const players = named('p', 1200);
  const { operations, beat, table } = storeOf(players);
  for (let at = 0; at < players.length; at += 2) beat(players[at], players[at + 1], { points: at });
  const works = ['p0', 'p1'].map((user) => operations.standings(user, 'week', true, MONDAY));
  let turns = works.map((work) => work.next());
  // The second stays two steps behind.
  const take = (at) => (turns[at].done ? turns[at] : works[at].next(turns[at].value?.()));
  let steps = 0;
  for (let round = 0; !turns.every(({ done }) => done); round++) {
    if (round > 1 && typeof turns[1].value === 'function') steps++;
    turns = [take(0), round > 1 ? take(1) : turns[1]];
  }
  expect(turns.map(({ value }) => value)).toEqual([table('p0', 'week'), table('p1', 'week')]);
  expect(turns[1].value.players).toBe(1200);
  expect(turns[1].value.ranking[0].name).toBe('p1198');
  // Alone, it would take three steps to start and one for each of six pages.
  expect(steps).toBeLessThan(9);
});
