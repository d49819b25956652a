import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { seeded } from '../../src/base/random.js';
import { atOnce } from '../../src/base/work.js';
import { choicesFor } from '../../src/games/choices.js';
import { COUNT_IN_MS } from '../../src/games/grid.js';
import { bodyAt, GRID, LIVES, newSnake } from '../../src/games/snake/board.js';
import { MOST_SNAKES } from '../../src/games/snake/rules.js';
import { judge } from '../../src/words/judge.js';
import { answerTo, gameOf } from '../support/rules.js';
import { startWorld } from '../support/world.js';

const at = (column, row) => row * GRID.width + column;
const snake = (head, heading, more) => ({ ...newSnake('s'), body: bodyAt(head, heading), heading, ...more });
const BYSTANDER = snake(at(5, 17), 'right');
const livesIn = (game) => game.board.snakes.map(({ lives }) => lives);

const arranged = (snakes, food = [], terms = { classic: true }) =>
  gameOf('snake', { seats: snakes.length, ...terms }).arrange({ snakes, food });

test('2 to 12 snakes start apart, and lie still for the count-in', () => {
  for (let seats = 2; seats <= MOST_SNAKES; seats++) {
    const game = gameOf('snake', { seats });
    const cells = () => game.board.snakes.flatMap(({ body }) => body);
    const start = cells();
    expect(new Set([...start, ...game.board.food.map((food) => food.at)]).size).toBe(
      3 * seats + game.board.food.length,
    );
    game.wake(COUNT_IN_MS / game.board.tickMs);
    expect(cells()).toEqual(start);
    game.wake(20);
    expect(livesIn(game)).toEqual(Array(seats).fill(LIVES));
  }
});

test('food scores and grows a snake, and is replaced', () => {
  const game = arranged([snake(at(5, 5), 'right'), BYSTANDER], [{ at: at(6, 5) }]);
  game.wake(2);
  expect(game.board.snakes[0]).toMatchObject({
    points: 1,
    body: [7, 6, 5, 4].map((column) => at(column, 5)),
  });
  expect(game.board.food).toHaveLength(3);
});

test.each([
  ['right', snake(at(31, 5), 'right')],
  ['left', snake(at(0, 5), 'left')],
  ['up', snake(at(5, 0), 'right')],
  ['down', snake(at(25, 17), 'right')],
])('the wall %s costs a life, and the snake starts again', (move, doomed) => {
  const game = arranged([doomed, BYSTANDER]);
  game.move(0, move);
  game.wake();
  expect(game.board.snakes[0]).toMatchObject({ lives: LIVES - 1, body: { length: 3 }, waits: 16 });
  expect(game.board.notices).toMatchObject([{ kind: 'crashed', seat: 0, at: doomed.body[0] }]);
});

test("a body kills, its own or another's, but a tail that moves on makes way", () => {
  const ring = [at(5, 5), at(5, 6), at(6, 6), at(6, 5)];
  const livesAfter = (body, rival = BYSTANDER) => {
    const game = arranged([snake(0, 'up', { body }), rival]);
    game.move(0, 'right');
    game.wake();
    return livesIn(game);
  };
  expect(livesAfter(ring)).toEqual([3, 3]);
  expect(livesAfter([...ring, at(7, 5)])).toEqual([2, 3]);
  expect(livesAfter(ring.slice(0, 2), snake(0, 'up', { body: [at(6, 5), at(6, 6)] }))).toEqual([2, 3]);
});

test.each([1, 2])('a head-on collision from %i apart costs both, and on the last life is a draw', (gap) => {
  const pair = [snake(at(5, 5), 'right', { lives: 1 }), snake(at(5 + gap, 5), 'left', { lives: 1 })];
  for (const snakes of [pair, pair.toReversed()]) {
    const game = arranged(snakes, gap === 2 ? [{ at: at(6, 5) }] : []);
    game.wake();
    expect(livesIn(game)).toEqual([0, 0]);
    expect(game.outcomes).toEqual(['draw', 'draw']);
  }
});

test('two quick turns make a U over two ticks, and no burst of turns reverses a snake into itself', () => {
  const game = arranged([snake(at(5, 5), 'right'), BYSTANDER]);
  for (const move of ['up', 'left']) game.move(0, move);
  game.wake(2);
  expect(game.board.snakes[0].body).toEqual([at(4, 4), at(5, 4), at(5, 5)]);

  const burst = fc.array(fc.constantFrom('up', 'down', 'left', 'right'), { maxLength: 5 });
  fc.assert(
    fc.property(fc.array(burst, { maxLength: 6 }), (bursts) => {
      const game = arranged([snake(at(15, 8), 'right'), BYSTANDER]);
      game.arrange({ food: [0, 1, 2].map((cell) => ({ at: cell })) });
      for (const moves of bursts) {
        for (const move of moves) game.move(0, move);
        game.wake();
      }
      expect(livesIn(game)[0]).toBe(LIVES);
    }),
  );
});

test('players join a running game until it has twelve', () => {
  const game = gameOf('snake');
  game.wake(20);
  for (let seat = 2; seat < MOST_SNAKES; seat++) game.take({ kind: 'join', name: `late${seat}` });
  expect(() => game.take({ kind: 'join', name: 'last' })).toThrow('full');
  game.take({ kind: 'leave', seat: 0 });
  game.take({ kind: 'join', name: 'last' });
  game.wake(10);
  expect(game.board.snakes.at(-1)).toMatchObject({ name: 'last', lives: LIVES, body: { length: 3 } });
});

test('a player who is away loses one life at most, and is put back on returning', () => {
  const game = arranged([snake(at(31, 5), 'right'), BYSTANDER]);
  game.take({ kind: 'drop', seat: 0 });
  game.wake(20);
  expect(game.board.snakes[0]).toMatchObject({ lives: LIVES - 1, body: [] });
  game.take({ kind: 'return', seat: 0 });
  game.wake();
  expect(game.board.snakes[0].body).toHaveLength(3);
});

test('one who is away is shown so, and beats nobody who plays on, whether lives or time run out', () => {
  const absent = snake(at(31, 5), 'right', { points: 9 });
  for (const [rival, lastTick] of [
    [snake(at(28, 9), 'right', { lives: 1 }), 99],
    [BYSTANDER, 4],
  ]) {
    const game = arranged([absent, rival]).arrange({ lastTick });
    game.take({ kind: 'drop', seat: 0 });
    game.wake(4);
    expect([game.board.away, game.outcomes]).toEqual([[0], ['lost', 'won']]);
  }
  const resigned = arranged([absent, BYSTANDER]);
  resigned.take({ kind: 'drop', seat: 0 });
  resigned.wake(2);
  resigned.take({ kind: 'leave', seat: 1 });
  expect(resigned.outcomes).toEqual(['won', 'lost']);
});

test('the last snake alive wins, and at the end of time the one with the most points', () => {
  const leader = { points: 9, lives: 1 };
  const crash = arranged([snake(at(31, 5), 'right', leader), BYSTANDER]);
  crash.wake();
  expect(crash.outcomes).toEqual(['lost', 'won']);
  const time = arranged([snake(at(5, 5), 'right', leader), BYSTANDER]).arrange({ lastTick: 2 });
  time.wake(2);
  expect(time.outcomes).toEqual(['won', 'lost']);
});

test('wrong food costs a point and leaves the word; any right translation scores and brings the next', () => {
  const cards = [
    { word: 'mare', answers: ['sea', 'ocean'] },
    { word: 'cane', answers: ['dog'] },
  ];
  const choices = cards.map(() => ['sea', 'dog']);
  const food = ['dog', 'ocean'].map((text, index) => ({ at: at(6 + index, 5), text }));
  const game = arranged([snake(at(5, 5), 'right'), BYSTANDER], food, { cards, choices });
  game.wake();
  expect(game.board).toMatchObject({ word: 'mare', snakes: [{ points: -1, growth: 0 }, {}] });
  game.wake();
  expect(game.board).toMatchObject({ word: 'cane', snakes: [{ points: 1, growth: 2 }, {}] });
});

test('the translation is on the board, and may lie anywhere among the food', () => {
  const places = Array.from({ length: 40 }, (_, n) => {
    const { food, word } = gameOf('snake', { seed: n / 40 }).board;
    return food.findIndex(({ text }) => text === answerTo(word));
  });
  expect(new Set(places)).toEqual(new Set([0, 1, 2, 3]));
});

test('in every built-in deck, exactly one of the choices for a word is right', async () => {
  const client = await (await startWorld()).guest();
  for (const { deck, from, to } of (await client.request('decks')).decks) {
    const cards = await fetchDeck(client, deck);
    const judging = { from, to };
    const faulty = cards.filter((card, index) => {
      const [texts] = atOnce(choicesFor([card], cards.slice(index + 1, index + 4), judging, seeded(0.5)));
      return texts.filter((text) => judge(text, card, judging).verdict === 'right').length !== 1;
    });
    expect(faulty, deck).toEqual([]);
  }
});

test("another card's answer is not offered as wrong food if it is right too", () => {
  const cards = [['sea', 'ocean'], ['ocean'], ['dog']].map((answers, n) => ({ word: `w${n}`, answers }));
  expect(atOnce(choicesFor(cards, [], { from: 'it', to: 'en' }, seeded(0.5)))[0].sort()).toEqual([
    'dog',
    'sea',
  ]);
});

test.each(['(to) be', 'colo(u)r', '(the)', 'a/an', 'C++', '?', 'sth. [fig.] else', 'he/she (formal) is'])(
  'the food that stands for the answer %s is right',
  (answer) => {
    const [card, judging] = [
      { word: 'parola', answers: [answer] },
      { from: 'it', to: 'en' },
    ];
    const [[text]] = atOnce(choicesFor([card], [], judging, seeded(0.5)));
    expect(judge(text, card, judging).verdict).toBe('right');
  },
);
