import { type Message, message } from '../i18n/messages.js';
// Squares for the real-time games. A cell is `row * width + column`.

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;
export const ARROW_KEYS = { up: 'up', down: 'down', left: 'left', right: 'right' };
export const OFF_GRID = -1;
/** Before a game starts, so that everyone can find themselves. */
export const COUNT_IN_MS = 3000;
/** How many of a player's orders wait for the coming ticks. */
export const MAX_ORDERS = 2;

export function isDirection(text: string | undefined): text is Direction {
  return DIRECTIONS.includes(text as Direction);
}

/** One tick's orders travel as a letter a seat, with `.` for none. */
export function lettersFor(orders: readonly (readonly string[])[]): string | undefined {
  return (
    orders
      .map(([order]) => order?.[0] ?? '.')
      .join('')
      .replace(/\.+$/, '') || undefined
  );
}

export const DIRECTION_OF: Record<string, Direction | undefined> = {
  u: 'up',
  d: 'down',
  l: 'left',
  r: 'right',
};

export class Grid {
  readonly cells: readonly number[];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.cells = Array.from({ length: width * height }, (_, cell) => cell);
  }

  column(cell: number): number {
    return cell % this.width;
  }

  row(cell: number): number {
    return Math.floor(cell / this.width);
  }

  next(cell: number, direction: Direction): number {
    const { width } = this;
    if (cell === OFF_GRID) return OFF_GRID;
    if (direction === 'left') return cell % width === 0 ? OFF_GRID : cell - 1;
    if (direction === 'right') return cell % width === width - 1 ? OFF_GRID : cell + 1;
    const next = direction === 'up' ? cell - width : cell + width;
    return next < 0 || next >= this.cells.length ? OFF_GRID : next;
  }

  distance(a: number, b: number): number {
    return Math.abs(this.column(a) - this.column(b)) + Math.abs(this.row(a) - this.row(b));
  }

  /** Each cell that can be reached, the nearest first, with the steps that it takes. */
  reach(from: number, isFree: (cell: number) => boolean): Map<number, number> {
    const steps = new Map([[from, 0]]);
    for (const [cell, taken] of steps) {
      for (const direction of DIRECTIONS) {
        const next = this.next(cell, direction);
        if (next !== OFF_GRID && !steps.has(next) && isFree(next)) steps.set(next, taken + 1);
      }
    }
    return steps;
  }
}

interface Ticking {
  tick: number;
  lastTick: number;
  tickMs: number;
}

export function countIn({ tick, tickMs }: Ticking): Message | undefined {
  const leftMs = COUNT_IN_MS - tick * tickMs;
  return leftMs > 0 ? message('starting-in', { seconds: Math.ceil(leftMs / 1000) }) : undefined;
}

export function tickClock({ tick, lastTick, tickMs }: Ticking): { leftMs: number; totalMs: number } {
  const totalMs = lastTick * tickMs - COUNT_IN_MS;
  return { leftMs: Math.min(totalMs, (lastTick - tick) * tickMs), totalMs };
}
