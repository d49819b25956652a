import { DIRECTION_OF, type Direction, OFF_GRID, OPPOSITE } from '../grid.js';
import { GRID, WALL } from './map.js';

export const TICK_MS = 100;
/** A bullet outruns every tank, its own too. */
export const BULLET_CELLS_PER_TICK = 2;
export const RELOAD_TICKS = 6;
const KEPT_NOTICES = 12;

export interface Tank {
  readonly name: string;
  readonly at: number;
  readonly heading: Direction;
  /** Endless in the classic game, where it is absent. */
  readonly ammo?: number;
  /** The first tick at which it can fire again. */
  readonly loadedAt: number;
  readonly hits: number;
  readonly isOut: boolean;
}

export type Bullet = { at: number; heading: Direction; owner: number };
/** Who eliminated whom. */
type Notice = { tick: number; seat: number; by: number };

export interface Board {
  readonly tick: number;
  readonly lastTick: number;
  readonly tickMs: number;
  /** A character a cell. */
  readonly map: string;
  /** By seat. */
  readonly tanks: readonly Tank[];
  readonly bullets: readonly Bullet[];
  readonly notices: readonly Notice[];
}

/** `orders` has a direction's letter, or `f` to fire, for each seat. */
export type Change = { left: number } | { armed: number; ammo: number } | { tick: number; orders?: string };

export function apply(board: Board, change: Change): Board {
  const withTank = (seat: number, fields: Partial<Tank>) => ({
    ...board,
    tanks: board.tanks.with(seat, { ...(board.tanks[seat] as Tank), ...fields }),
  });
  if ('left' in change) return withTank(change.left, { isOut: true });
  return 'armed' in change
    ? withTank(change.armed, { ammo: change.ammo })
    : ticked(board, change.orders ?? '');
}

export function isFloor({ map }: Pick<Board, 'map'>, cell: number): boolean {
  return cell !== OFF_GRID && map[cell] !== WALL;
}

export function canFire({ ammo, loadedAt }: Tank, tick: number): boolean {
  return ammo !== 0 && tick >= loadedAt;
}

/** Tanks move, then bullets fly, and all who are hit go out together, so no seat has the edge. */
function ticked(board: Board, orders: string): Board {
  const tick = board.tick + 1;
  const tanks = driven(board, orders);
  const flying = [...board.bullets];
  for (let seat = 0; seat < orders.length; seat++) {
    const tank = tanks[seat] as Tank;
    if (orders[seat] !== 'f' || tank.isOut || !canFire(tank, tick)) continue;
    flying.push({ at: tank.at, heading: tank.heading, owner: seat });
    tanks[seat] = { ...tank, ammo: tank.ammo && tank.ammo - 1, loadedAt: tick + RELOAD_TICKS };
  }

  const bullets: Bullet[] = [];
  const hits: Notice[] = [];
  for (const bullet of flying) {
    const { at, victim } = flown(board, tanks, bullet);
    if (victim >= 0) hits.push({ tick, seat: victim, by: bullet.owner });
    else if (at !== OFF_GRID) bullets.push({ ...bullet, at });
  }
  for (const { seat, by } of hits) {
    tanks[seat] = { ...(tanks[seat] as Tank), isOut: true };
    tanks[by] = { ...(tanks[by] as Tank), hits: (tanks[by] as Tank).hits + 1 };
  }
  const notices = hits.length > 0 ? [...board.notices, ...hits].slice(-KEPT_NOTICES) : board.notices;
  return { ...board, tick, tanks, bullets, notices };
}

/** An order turns a tank, or moves one that faces that way already. Two that want the same cell both stay. */
function driven(board: Board, orders: string): Tank[] {
  const { tanks } = board;
  const goals = tanks.map(({ at, heading, isOut }, seat) =>
    !isOut && DIRECTION_OF[orders[seat] ?? ''] === heading ? GRID.next(at, heading) : OFF_GRID,
  );
  return tanks.map((tank, seat) => {
    const heading = DIRECTION_OF[orders[seat] ?? ''];
    if (!heading || tank.isOut) return tank;
    if (heading !== tank.heading) return { ...tank, heading };
    const goal = goals[seat] as number;
    const isOpen =
      isFloor(board, goal) && goals.indexOf(goal) === goals.lastIndexOf(goal) && seatAt(tanks, goal) < 0;
    return isOpen ? { ...tank, at: goal } : tank;
  });
}

/** It ends off the grid if a wall has stopped it. */
function flown(
  board: Board,
  tanks: Tank[],
  { at: from, heading, owner }: Bullet,
): { at: number; victim: number } {
  const targetAt = (cell: number) => {
    const seat = seatAt(tanks, cell);
    return seat === owner ? -1 : seat;
  };
  // A tank that has just driven into the bullet's cell from the other side would otherwise slip through it.
  const met = targetAt(from);
  if (met >= 0 && tanks[met]?.heading === OPPOSITE[heading]) return { at: from, victim: met };
  let at = from;
  for (let step = 0; step < BULLET_CELLS_PER_TICK; step++) {
    at = GRID.next(at, heading);
    if (!isFloor(board, at)) return { at: OFF_GRID, victim: -1 };
    const victim = targetAt(at);
    if (victim >= 0) return { at, victim };
  }
  return { at, victim: -1 };
}

export function seatAt(tanks: readonly Tank[], cell: number): number {
  return tanks.findIndex(({ at, isOut }) => at === cell && !isOut);
}
