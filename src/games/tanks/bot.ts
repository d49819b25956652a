import { type Random, shuffled } from '../../base/random.js';
import type { Difficulty } from '../../protocol/games.js';
import type { Recall } from '../board-mode.js';
import { COUNT_IN_MS, DIRECTIONS, type Direction } from '../grid.js';
import type { PlayerView } from '../player-view.js';
import type { BotMove } from '../rules.js';
import { type Board, canFire, isFloor, seatAt, type Tank, TICK_MS } from './board.js';
import { GRID } from './map.js';

interface Skill {
  /** It answers after this many ticks, and up to three quarters more. */
  typingTicks: number;
  /** In the word game, how long it leaves a tank alone that has stopped, as its driver is probably typing. */
  patienceTicks: number;
  /** The share of ticks in which it does each. At every tick, nobody could beat it. */
  dodging: number;
  shooting: number;
  driving: number;
}

const SKILLS: Record<Difficulty, Skill> = {
  easy: { typingTicks: 90, patienceTicks: 200, dodging: 0.03, shooting: 0.03, driving: 0.12 },
  medium: { typingTicks: 60, patienceTicks: 80, dodging: 0.25, shooting: 0.11, driving: 0.25 },
  hard: { typingTicks: 40, patienceTicks: 0, dodging: 0.6, shooting: 0.3, driving: 0.4 },
};
/** A tank has stopped when it has not moved, turned or fired for this long. */
const STOPPED_TICKS = 3;

export function bot(recall: Recall, random: Random, difficulty: Difficulty) {
  const skill = SKILLS[difficulty];
  let lastTick = -1;
  let typing: { index: number; until: number } | undefined;
  /** By seat: the tank as last seen, and the ticks of its last order and its last right answer. */
  const watched: { tank: Tank; orderedAt: number; armedAt: number }[] = [];

  const watch = ({ tanks, tick }: Board) => {
    for (const [seat, tank] of tanks.entries()) {
      const seen = watched[seat] ?? {
        tank,
        orderedAt: Number.NEGATIVE_INFINITY,
        armedAt: Math.max(tick, COUNT_IN_MS / TICK_MS),
      };
      const { at, heading, loadedAt, ammo = 0 } = seen.tank;
      const wasOrdered = tank.at !== at || tank.heading !== heading || tank.loadedAt !== loadedAt;
      watched[seat] = {
        tank,
        orderedAt: wasOrdered ? tick : seen.orderedAt,
        armedAt: (tank.ammo ?? 0) > ammo ? tick : seen.armedAt,
      };
    }
  };
  const targetsAt = (tick: number) =>
    watched.flatMap(({ tank, orderedAt, armedAt }) => {
      const isSpared =
        tank.ammo !== undefined &&
        tick - orderedAt >= STOPPED_TICKS &&
        tick - Math.max(orderedAt, armedAt) < skill.patienceTicks;
      return isSpared ? [] : tank;
    });

  return {
    think({ board, seat = 0, question }: PlayerView<Board>): BotMove {
      const me = board.tanks[seat];
      if (!me || me.isOut || board.tick === lastTick) return undefined;
      lastTick = board.tick;
      watch(board);
      if (question) {
        const { index, word } = question;
        if (typing?.index !== index)
          typing = { index, until: board.tick + skill.typingTicks * (1 + 0.75 * random()) };
        if (board.tick >= typing.until)
          return { afterMs: 0, action: { kind: 'answer', index, text: recall(word) ?? '' } };
      }
      const move = moveFor(board, me, targetsAt(board.tick), skill, random);
      return move && { afterMs: 0, action: { kind: 'move', move } };
    },
  };
}

function moveFor(
  board: Board,
  me: Tank,
  targets: Tank[],
  skill: Skill,
  random: Random,
): Direction | 'fire' | undefined {
  const rivals = board.tanks.filter((tank) => tank !== me && !tank.isOut);
  const open = [me.heading, ...shuffled(DIRECTIONS, random)].filter((direction) => {
    const cell = GRID.next(me.at, direction);
    return isFloor(board, cell) && seatAt(board.tanks, cell) < 0;
  });
  const isArmed = me.ammo !== 0;
  const threats = [...board.bullets, ...(isArmed ? [] : rivals.filter(({ ammo }) => ammo !== 0))];
  const underFire = new Set(threats.flatMap(({ at, heading }) => lineOfFire(board, at, heading)));
  const safe = open.filter((direction) => !underFire.has(GRID.next(me.at, direction)));
  if (underFire.has(me.at) && safe.length > 0 && random() < skill.dodging) return safe[0];
  if (!isArmed) return undefined;

  const hunted = rivals.filter((tank) => targets.includes(tank));
  const aim = DIRECTIONS.find((direction) =>
    lineOfFire(board, me.at, direction).some((cell) => hunted.some(({ at }) => at === cell)),
  );
  if (aim) {
    if (random() >= skill.shooting) return undefined;
    return aim !== me.heading ? aim : canFire(me, board.tick + 1) ? 'fire' : undefined;
  }
  const [nearest] = hunted.sort((a, b) => GRID.distance(a.at, me.at) - GRID.distance(b.at, me.at));
  if (!nearest || random() >= skill.driving) return undefined;
  const steps = GRID.reach(nearest.at, (cell) => isFloor(board, cell));
  return safe.find((direction) => (steps.get(GRID.next(me.at, direction)) ?? 0) < (steps.get(me.at) ?? 0));
}

function lineOfFire(board: Board, from: number, heading: Direction): number[] {
  const cells: number[] = [];
  for (let cell = GRID.next(from, heading); isFloor(board, cell); cell = GRID.next(cell, heading))
    cells.push(cell);
  return cells;
}
