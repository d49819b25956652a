import { expect, test } from 'vitest';
import { LAPSES_TO_FORFEIT, MAX_TURNS } from '../../src/games/connect4/rules.js';
import { answerTo, gameOf } from '../support/rules.js';

function played(columns, terms) {
  const game = gameOf('connect4', { classic: true, ...terms });
  for (const column of columns) game.move(game.board.seat, column);
  return game;
}

test.each([
  ['across', '1122334', [35, 36, 37, 38]],
  ['upwards', '7171717', [20, 27, 34, 41]],
  ['on a rising diagonal', '12234334474', [17, 23, 29, 35]],
  ['on a falling diagonal', '76654554414', [17, 25, 33, 41]],
])('four %s win', (_, columns, line) => {
  expect(played(columns.slice(0, -1)).outcomes).toBeUndefined();
  const game = played(columns);
  expect(game.board.line).toEqual(line);
  expect(game.outcomes).toEqual(['won', 'lost']);
});

test('a line does not wrap round the edge', () => {
  // Seat 0 holds the last two cells of the fifth row, and the first two of the sixth.
  const game = played('1627637');
  expect(game.board.cells.slice(33, 37)).toBe('0000');
  expect(game.outcomes).toBeUndefined();
});

test('a full board without a line is a draw', () => {
  const game = played('547125662261271266215743771576315353334444');
  expect(game.board.cells).not.toContain('.');
  expect(game.outcomes).toEqual(['draw', 'draw']);
});

test('illegal moves are refused', () => {
  const game = played('111111');
  expect(() => game.move(0, '1')).toThrow('Column 1 is full.');
  for (const column of ['0', '8', '', '1.0', 'left'])
    expect(() => game.move(0, column)).toThrow('from 1 to 7');
  expect(() => game.move(1, '2')).toThrow('not your turn');
  expect(() => game.move(0, '2', { index: 8 })).toThrow('not your turn');
  expect(() => game.take({ kind: 'act', seat: 0, action: { kind: 'answer', index: 6, text: '' } })).toThrow(
    'Send the column',
  );
  expect(() => game.take({ kind: 'join', name: 'cy' })).toThrow('for two');
  expect(() => played('1212121').move(1, '2')).toThrow('over');
});

test('a numbered move that comes twice is applied once, and only its player gets its reply again', () => {
  const game = gameOf('connect4');
  const move = { index: 0, text: answerTo(game.board.words[0]) };
  const reply = game.move(0, '1', move);
  game.move(1, '2', { index: 1 });
  const { state } = game;
  expect(game.move(0, '1', move)).toEqual(reply);
  expect(game.state).toBe(state);
  expect(() => game.move(1, '1', move)).toThrow('not your turn');
});

test('a turn that runs out passes, and several in a row lose the game', () => {
  const game = played('', { seconds: 10 });
  game.wake();
  expect(game.board).toMatchObject({ seat: 1, endsAt: 20_000 });
  expect(() => game.move(0, '1', { index: 0 })).toThrow('run out');
  game.move(1, '1');
  game.move(0, '2');
  for (const column of '345'.slice(0, LAPSES_TO_FORFEIT)) {
    expect(game.outcomes).toBeUndefined();
    game.move(1, column);
    game.wake();
  }
  expect(game.outcomes).toEqual(['lost', 'won']);
});

test('the series says who moves first', () => {
  expect(played('1212121', { series: { wins: [1, 0], draws: 0, first: 1 } }).outcomes).toEqual([
    'lost',
    'won',
  ]);
});

test("a column's translation drops the disc, a miss loses the turn, and either brings a new word", () => {
  const game = gameOf('connect4');
  const { words } = game.board;
  expect(game.move(0, '3', { text: answerTo(words[2]).toUpperCase() }).verdict).toBe('right');
  expect(game.move(1, '4', { text: answerTo(words[0]) })).toMatchObject({
    verdict: 'wrong',
    answers: [answerTo(words[3])],
  });
  expect(game.board).toMatchObject({ seat: 0, cells: `${'.'.repeat(37)}0....` });
  expect(game.board.words.filter((word) => !words.includes(word))).toHaveLength(2);
});

test('no two columns show the same word, and a game of nothing but misses ends in a draw', () => {
  const game = gameOf('connect4');
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    game.move(turn % 2, `${(turn % 3) + 1}`);
    expect(new Set(game.board.words).size).toBe(7);
  }
  expect(game.outcomes).toEqual(['draw', 'draw']);
});
