import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COUNT_IN_MS } from '../../src/games/grid.js';
import { RELOAD_TICKS, TICK_MS } from '../../src/games/tanks/board.js';
import { GRID, MOST_TANKS, readMap } from '../../src/games/tanks/map.js';
import { AMMO, rules } from '../../src/games/tanks/rules.js';
import { CARDS, gameOf, USUAL_MAP } from '../support/rules.js';

const FLOOR = Array(GRID.height).fill('.'.repeat(GRID.width));
const at = (column, row = 5) => row * GRID.width + column;
const BYSTANDER = [at(0, 15), 'right'];

/** After the count-in, on an open floor unless `terms` has a map. */
function battle(places, terms) {
  const game = gameOf('tanks', { seats: places.length, classic: true, map: FLOOR.join('\n'), ...terms });
  game.wake(COUNT_IN_MS / TICK_MS);
  const tanks = places.map(([at, heading], seat) => ({ ...game.board.tanks[seat], at, heading }));
  return game.arrange({ tanks });
}

function tick(game, ...moves) {
  for (const [seat, move] of moves.entries()) if (move) game.move(seat, move);
  game.wake();
}

describe('a map', () => {
  const withRow = (row, text) => FLOOR.with(row, text.padEnd(GRID.width, '.'));

  test('is read whatever its line ends, byte order mark and surrounding blanks', () => {
    const untidy = `\uFEFF\r\n${USUAL_MAP.replaceAll('\n', '  \r\n')}\r\n`;
    expect(readMap(untidy)).toBe(USUAL_MAP.replaceAll('\n', ''));
  });

  test.each([
    ['line 3, column 5: "x" is neither', withRow(2, '....x')],
    ['line 5, column 2: "🌳" is neither', ['', '', ...withRow(2, '.🌳')]],
    ['line 2, column 4: this row has 3 cells', FLOOR.with(1, '...')],
    ['line 16, column 33: this row has 33 cells', withRow(15, '.'.repeat(33))],
    ['line 17, column 1: a map has only 16 rows', [...FLOOR, FLOOR[0]]],
    ['line 16, column 1: the map ends after 15 rows', FLOOR.slice(1)],
    ['line 1, column 1: this row has 0 cells', ['']],
    ['line 1, column 1: 12 tanks need', FLOOR.map(() => '#'.repeat(GRID.width))],
    ['line 1, column 1: this floor is walled off', withRow(0, '.#').with(1, '#'.padEnd(GRID.width, '.'))],
    ['line 16, column 1: this floor is walled off', withRow(14, '#'.repeat(GRID.width))],
  ])('is refused at %s', (fault, rows) => {
    expect(() => readMap(rows.join('\n'))).toThrow(fault);
  });
});

test('tanks start at random on free floor, even where it only just holds them', () => {
  const cramped = FLOOR.map((_, row) => (row === 3 ? '.'.repeat(MOST_TANKS) : '').padEnd(GRID.width, '#'));
  const starts = new Set();
  for (let n = 0; n < 50; n++) {
    for (const map of [USUAL_MAP, cramped.join('\n')]) {
      const { board } = gameOf('tanks', { seats: MOST_TANKS, seed: n / 50, map });
      const cells = board.tanks.map((tank) => tank.at);
      expect(new Set(cells.filter((cell) => board.map[cell] === '.')).size).toBe(MOST_TANKS);
      starts.add(cells.join());
    }
  }
  expect(starts.size).toBe(100);
});

test('ticks are 100 ms apart, and nobody moves during the count-in', () => {
  const game = gameOf('tanks', { classic: true });
  const { tanks } = game.board;
  tick(game, 'up', 'fire');
  expect(rules.wakeAt(game.state)).toBe(200);
  expect(game.board).toMatchObject({ tanks, bullets: [] });
});

test('a tank turns before it drives, and is stopped by the edge, a wall and another tank', () => {
  const map = FLOOR.with(5, '..#'.padEnd(GRID.width, '.')).join('\n');
  const game = battle(
    [
      [at(1, 3), 'right'],
      [at(0, 6), 'left'],
    ],
    { map },
  );
  const path = ['down', 'down', 'down', 'right', 'right', 'down', 'down', 'left', 'left'].map((move) => {
    tick(game, move, 'left');
    return game.board.tanks[0].at;
  });
  expect(path).toEqual([3, 4, 5, 5, 5, 5, 6, 6, 6].map((row) => at(1, row)));
});

test('two tanks that want the same cell both stay', () => {
  const game = battle([
    [at(4), 'right'],
    [at(6), 'left'],
  ]);
  tick(game, 'right', 'left');
  expect(game.board.tanks).toMatchObject([{ at: at(4) }, { at: at(6) }]);
});

test('a hit eliminates, says who by, and the last tank wins', () => {
  const game = battle([
    [at(0), 'right'],
    [at(2), 'up'],
    [at(9), 'left'],
  ]);
  tick(game, 'fire');
  expect(game.board.notices).toMatchObject([{ seat: 1, by: 0 }]);
  tick(game, undefined, 'fire', 'fire');
  expect(game.board.bullets).toMatchObject([{ owner: 2 }]);
  game.wake(4);
  expect(game.board.notices.at(-1)).toMatchObject({ seat: 0, by: 2 });
  expect(game.outcomes).toEqual(['lost', 'lost', 'won']);
});

test('the last two who hit each other at once draw', () => {
  const game = battle([
    [at(0), 'right'],
    [at(3), 'left'],
  ]);
  tick(game, 'fire', 'fire');
  game.wake();
  expect(game.outcomes).toEqual(['draw', 'draw']);
});

describe('a bullet', () => {
  test.each([1, 2, 3])('is stopped by a wall %i cells ahead', (ahead) => {
    const map = FLOOR.with(5, `${'.'.repeat(ahead)}#`.padEnd(GRID.width, '.')).join('\n');
    const game = battle(
      [
        [at(0), 'right'],
        [at(ahead + 1), 'up'],
      ],
      { map },
    );
    tick(game, 'fire');
    game.wake(2);
    expect(game.board).toMatchObject({ bullets: [], notices: [] });
  });

  test('never hits the tank that fired it', () => {
    const moves = fc.array(fc.constantFrom('up', 'down', 'left', 'right', 'fire'), { size: 'medium' });
    fc.assert(
      fc.property(moves, (each) => {
        const game = battle([
          [at(29, 1), 'right'],
          [at(0, 15), 'right'],
        ]);
        for (const move of each) if (!game.outcomes) tick(game, move);
        expect(game.board.tanks[0].isOut).toBe(false);
      }),
    );
    const game = battle([[at(5), 'left'], BYSTANDER]);
    tick(game.arrange({ bullets: [{ at: at(4), heading: 'right', owner: 0 }] }));
    expect(game.board).toMatchObject({ bullets: [{ at: at(6) }], notices: [] });
  });

  test('never stalls when its tank follows it', () => {
    const game = battle([[at(0), 'right'], BYSTANDER]);
    tick(game, 'fire');
    for (let step = 1; step < 15; step++) {
      tick(game, 'right');
      expect(game.board).toMatchObject({
        tanks: [{ at: at(step) }, {}],
        bullets: [{ at: at(2 + 2 * step) }],
      });
    }
  });

  test('never passes through a tank coming the other way, whatever its distance and pace', () => {
    const pace = fc.array(fc.boolean(), { minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 31 }), pace, (distance, drives) => {
        const game = battle([
          [at(0), 'right'],
          [at(distance), 'left'],
        ]);
        game.move(0, 'fire');
        for (const isDriving of drives) if (!game.outcomes) tick(game, undefined, isDriving && 'left');
        expect(game.outcomes).toEqual(['won', 'lost']);
      }),
    );
  });

  test('is fired only after reloading', () => {
    const game = battle([[at(0), 'right'], BYSTANDER]);
    for (let count = 0; count < RELOAD_TICKS; count++) tick(game, 'fire');
    expect(game.board.bullets).toHaveLength(1);
    tick(game, 'fire');
    expect(game.board.bullets).toHaveLength(2);
  });
});

test('in the word game only right answers earn shells, once each and up to a limit', () => {
  const game = battle([[at(0), 'right'], BYSTANDER], { classic: false });
  const answer = (index, text = CARDS[index].answers[0]) =>
    game.take({ kind: 'act', seat: 0, action: { kind: 'answer', index, text } }).verdict;
  const ammo = () => game.board.tanks[0].ammo;
  expect([answer(0, 'no'), answer(0), answer(1, '')]).toEqual(['wrong', 'wrong', 'skipped']);
  tick(game, 'fire');
  expect(game.board.bullets).toEqual([]);
  expect([answer(2), answer(2), ammo()]).toEqual(['right', 'right', AMMO.perAnswer]);
  expect(() => answer(4)).toThrow('has not been asked');
  tick(game, 'fire');
  expect([game.board.bullets.length, ammo()]).toEqual([1, AMMO.perAnswer - 1]);
  for (let index = 3; index < 10; index++) answer(index);
  expect(ammo()).toBe(AMMO.most);
});
