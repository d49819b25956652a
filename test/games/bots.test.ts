import { expect, test, vi } from 'vitest';
import { boardBot } from '../../src/games/board-bot.js';
import { Mirror } from '../../src/games/mirror.js';
import { modeNamed } from '../../src/games/modes.js';
import { GameRunner } from '../../src/games/runner.js';
import { manualClock, seededRandom } from '../support/basics.js';
import { answerTo, CARDS, gameOf, setupFor } from '../support/rules.js';

const GAMES = 20;
const vocabulary = CARDS.map(({ word, answers }) => [word, answers[0]]);

/** Knows every word, and plays without a plan. */
function randomPlayer(mode, seat, random) {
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

function outcomeOfBot(name, classic, rival, game) {
  const mode = modeNamed(name);
  const [seat, seed] = [game % 2, game / GAMES];
  const bots = [rival(mode, 1 - seat, seededRandom(game + 1))];
  bots.splice(seat, 0, boardBot({ mode: name, seat, vocabulary: classic ? [] : vocabulary, seed }));
  const clock = manualClock();
  const finished = vi.fn();
  new GameRunner({
    rules: mode.rules,
    setup: setupFor(name, { classic, seed }),
    bots,
    clock,
    finished,
    crashed: expect.unreachable,
  }).start();
  clock.advance(3_600_000);
  return finished.mock.calls[0][0].seats[seat].outcome;
}

test.each(
  ['connect4', 'snake', 'tanks'].flatMap((mode) =>
    [false, true].flatMap((classic) => [
      { mode, classic, kind: 'a random', rival: randomPlayer },
      { mode, classic, kind: 'an idle', rival: () => () => undefined },
    ]),
  ),
)('the bot of $mode (classic: $classic) beats $kind player', ({ mode, classic, rival }) => {
  const outcomes = Array.from({ length: GAMES }, (_, game) => outcomeOfBot(mode, classic, rival, game));
  expect(outcomes.filter((outcome) => outcome === 'won').length).toBeGreaterThanOrEqual(0.9 * GAMES);
});

test.each([
  ['takes a win before it blocks', '1212127', ['2']],
  ['blocks a win', '12131', ['1']],
  ['sees a double threat coming', '334', ['2', '5']],
])('the bot of Connect Four %s', (_, columns, best) => {
  const game = gameOf('connect4', { classic: true });
  for (const column of columns) game.move(game.board.seat, column);
  const bot = boardBot({ mode: 'connect4', seat: 1, vocabulary: [], seed: 0.5 });
  expect(best).toContain(bot({ event: 'board', board: game.board }).action.move);
});
