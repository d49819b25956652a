import { type Random, shuffled } from '../../base/random.js';
import type { Recall } from '../board-mode.js';
import { DIRECTIONS, type Direction } from '../grid.js';
import type { PlayerView } from '../player-view.js';
import type { BotMove } from '../rules.js';
import { type Board, canFire, isFloor, seatAt, type Tank } from './board.js';
import { GRID } from './map.js';

const TYPING_TICKS = { least: 40, more: 30 };
/** The share of ticks in which it does each. At every tick, nobody could beat it. */
const ALERTNESS = { dodging: 0.6, shooting: 0.3, driving: 0.4 };

export function bot(recall: Recall, random: Random) {
  let lastTick = -1;
  let typing: { index: number; until: number } | undefined;

  return {
    think({ board, seat = 0, question }: PlayerView<Board>): BotMove {
      const me = board.tanks[seat];
      if (!me || me.isOut || board.tick === lastTick) return undefined;
      lastTick = board.tick;
      if (question) {
        const { index, word } = question;
        if (typing?.index !== index)
          typing = { index, until: board.tick + TYPING_TICKS.least + random() * TYPING_TICKS.more };
        if (board.tick >= typing.until)
          return { afterMs: 0, action: { kind: 'answer', index, text: recall(word) ?? '' } };
      }
      const move = moveFor(board, me, random);
      return move && { afterMs: 0, action: { kind: 'move', move } };
    },
  };
}

function moveFor(board: Board, me: Tank, random: Random): Direction | 'fire' | undefined {
  const rivals = board.tanks.filter((tank) => tank !== me && !tank.isOut);
  const open = [me.heading, ...shuffled(DIRECTIONS, random)].filter((direction) => {
    const cell = GRID.next(me.at, direction);
    return isFloor(board, cell) && seatAt(board.tanks, cell) < 0;
  });
  const isArmed = me.ammo !== 0;
  const threats = [...board.bullets, ...(isArmed ? [] : rivals.filter(({ ammo }) => ammo !== 0))];
  const underFire = new Set(threats.flatMap(({ at, heading }) => lineOfFire(board, at, heading)));
  const safe = open.filter((direction) => !underFire.has(GRID.next(me.at, direction)));
  if (underFire.has(me.at) && safe.length > 0 && random() < ALERTNESS.dodging) return safe[0];
  if (!isArmed) return undefined;

  const aim = DIRECTIONS.find((direction) =>
    lineOfFire(board, me.at, direction).some((cell) => rivals.some(({ at }) => at === cell)),
  );
  if (aim) {
    if (random() >= ALERTNESS.shooting) return undefined;
    return aim !== me.heading ? aim : canFire(me, board.tick + 1) ? 'fire' : undefined;
  }
  const [nearest] = rivals.sort((a, b) => GRID.distance(a.at, me.at) - GRID.distance(b.at, me.at));
  if (!nearest || random() >= ALERTNESS.driving) return undefined;
  const steps = GRID.reach(nearest.at, (cell) => isFloor(board, cell));
  return safe.find((direction) => (steps.get(GRID.next(me.at, direction)) ?? 0) < (steps.get(me.at) ?? 0));
}

function lineOfFire(board: Board, from: number, heading: Direction): number[] {
  const cells: number[] = [];
  for (let cell = GRID.next(from, heading); isFloor(board, cell); cell = GRID.next(cell, heading))
    cells.push(cell);
  return cells;
}
