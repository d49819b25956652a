import { expect, test, vi } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { boardBot } from '../../src/games/board-bot.js';
import { COUNT_IN_MS } from '../../src/games/grid.js';
import { Mirror } from '../../src/games/mirror.js';
import { modeNamed } from '../../src/games/modes.js';
import { GameRunner } from '../../src/games/runner.js';
import { DEFAULT_DIFFICULTY } from '../../src/protocol/games.js';
import { manualClock, seededRandom } from '../support/basics.js';
import { answerTo, CARDS, gameOf, setupFor } from '../support/rules.js';

const GAMES = 20;
const vocabulary = CARDS.map(({ word, answers }) => [word, answers[0]]);

/** Knows every word, and plays without a plan. */
function randomPlayer(name, seat, _setup, _seed, random) {
  const mode = modeNamed(name);
  const mirror = new Mirror(mode, { seat, elapsedMs: 0 });
  const pick = (items) => items[Math.floor(random() * items.length)];
  return (event) => {
    mirror.take(event);
    const { keys, turn } = mode.board;
    const { question, sight } = mirror;
    if (question && random() < 0.02)
      return { afterMs: 0, action: { kind: 'answer', index: question.index, text: answerTo(question.word) } };
    const option = keys
      ? random() < 0.3 && { move: pick(Object.values(keys)) }
      : pick(turn(sight)?.options ?? []);
    if (option)
      return { afterMs: 0, action: { kind: 'move', move: option.move, text: answerTo(option.word) } };
  };
}

/** Makes the player of a seat. */
const botAt = (difficulty) => (name, seat, setup, seed) =>
  modeNamed(name).bot?.(setup, seeded(seed), difficulty) ??
  boardBot({ mode: name, seat, difficulty, vocabulary: setup.cards.length > 0 ? vocabulary : [], seed });
const idlePlayer = () => () => undefined;

/** The players change seats from game to game. Returns the outcome for the first, and how long the game took. */
function playGame(name, classic, players, game, more) {
  const seat = game % 2;
  const setup = setupFor(name, { classic, seed: game / GAMES, ...more });
  const random = seededRandom(game + 1);
  const bots = [players[1](name, 1 - seat, setup, (game + 0.5) / GAMES, random)];
  bots.splice(seat, 0, players[0](name, seat, setup, setup.seed));
  const clock = manualClock();
  const finished = vi.fn();
  const runner = new GameRunner({
    rules: modeNamed(name).rules,
    setup,
    bots,
    clock,
    finished,
    crashed: expect.unreachable,
  });
  const startedAt = clock.now();
  runner.start();
  clock.advance(3_600_000);
  return { outcome: finished.mock.calls[0][0].seats[seat].outcome, ms: runner.time - startedAt };
}

const playGames = (name, classic, players, length = GAMES, more = {}) =>
  Array.from({ length }, (_, game) => playGame(name, classic, players, game, more));
const count = (games, wanted) => games.filter(({ outcome }) => outcome === wanted).length;

test.each(
  ['connect4', 'snake', 'tanks'].flatMap((mode) =>
    [false, true].flatMap((classic) => [
      { mode, classic, kind: 'a random', rival: randomPlayer },
      { mode, classic, kind: 'an idle', rival: idlePlayer },
    ]),
  ),
)('the hard bot of $mode (classic: $classic) beats $kind player', ({ mode, classic, rival }) => {
  expect(count(playGames(mode, classic, [botAt('hard'), rival]), 'won')).toBeGreaterThanOrEqual(0.9 * GAMES);
});

test.each(
  [
    { mode: 'duel', classic: false },
    ...['connect4', 'snake', 'tanks'].flatMap((mode) => [false, true].map((classic) => ({ mode, classic }))),
  ].flatMap((game) => [
    { ...game, better: 'medium', worse: 'easy' },
    { ...game, better: 'hard', worse: 'medium' },
  ]),
)('in $mode (classic: $classic) the $better bot beats the $worse one', ({ mode, classic, better, worse }) => {
  // Two snakes seldom die, so a whole game of theirs takes long.
  const [length, more] = mode === 'snake' ? [8, { seconds: 40 }] : [GAMES, {}];
  const games = playGames(mode, classic, [botAt(better), botAt(worse)], length, more);
  expect(count(games, 'won')).toBeGreaterThan(2 * count(games, 'lost'));
});

test('the usual bot of Tanks leaves a player who stands still 20 seconds to type, and then comes for them', () => {
  const games = playGames('tanks', false, [botAt(DEFAULT_DIFFICULTY), idlePlayer]);
  expect(Math.min(...games.map(({ ms }) => ms))).toBeGreaterThan(COUNT_IN_MS + 20_000);
  expect(count(games, 'won')).toBeGreaterThanOrEqual(0.9 * GAMES);
});

test('the usual bot of Tanks holds its fire at a tank that stops right in front of it, longer after a right answer', () => {
  const { board } = gameOf('tanks');
  const bot = modeNamed('tanks').board.bot(answerTo, () => 0, DEFAULT_DIFFICULTY);
  const movesAt = (tick, rival) => {
    const tanks = [{ at: 0, heading: 'right', ammo: 2 }, rival].map((tank, seat) => ({
      ...board.tanks[seat],
      ...tank,
    }));
    return bot.think({ seat: 0, board: { ...board, map: '.'.repeat(board.map.length), tick, tanks } })?.action
      .move;
  };
  movesAt(300, { at: 6 });
  expect(movesAt(301, { at: 5 })).toBe('fire');
  expect([304, 400].map((tick) => movesAt(tick, { at: 5 }))).toEqual([undefined, undefined]);
  expect([450, 649, 650].map((tick) => movesAt(tick, { at: 5, ammo: 2 }))).toEqual([
    undefined,
    undefined,
    'fire',
  ]);
});

test.each([
  ['takes a win before it blocks', '1212127', ['2']],
  ['blocks a win', '12131', ['1']],
  ['sees a double threat coming', '334', ['2', '5']],
])('the hard bot of Connect Four %s', (_, columns, best) => {
  const game = gameOf('connect4', { classic: true });
  for (const column of columns) game.move(game.board.seat, column);
  const bot = boardBot({ mode: 'connect4', seat: 1, difficulty: 'hard', vocabulary: [], seed: 0.5 });
  expect(best).toContain(bot({ event: 'board', board: game.board }).action.move);
});
