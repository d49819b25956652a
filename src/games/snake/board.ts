import { DIRECTION_OF, type Direction, Grid, OFF_GRID } from '../grid.js';

export const GRID = new Grid(32, 18);
export const LIVES = 3;
const KEPT_NOTICES = 3;

export interface Snake {
  readonly name: string;
  /** Head first. Empty while it is off the board. */
  readonly body: readonly number[];
  readonly heading: Direction;
  /** The cells that it has yet to grow by, one a tick. */
  readonly growth: number;
  /** The ticks for which it still lies in wait, having just been placed. */
  readonly waits: number;
  readonly points: number;
  readonly lives: number;
}

/** In the word game it bears a translation. */
export type Food = { at: number; text?: string };

/** `word` and `text` come with food in the word game. */
export type Notice = {
  tick: number;
  seat: number;
  at: number;
  kind: 'crashed' | 'ate' | 'missed';
  word?: string;
  text?: string;
};

export interface Board {
  readonly tick: number;
  readonly lastTick: number;
  readonly tickMs: number;
  /** By seat. */
  readonly snakes: readonly Snake[];
  readonly food: readonly Food[];
  /** The one whose translation everyone is after. */
  readonly word?: string;
  /** The seats that have lost their connection. */
  readonly away?: readonly number[];
  readonly notices: readonly Notice[];
}

/** What only the server can know of a tick, once the snakes have moved. */
export interface Upkeep {
  meals?: [seat: number, points: number][];
  /** All the food from now on, when the word changes. */
  word?: string;
  food?: Food[];
  spawns?: [seat: number, head: number, heading: Direction, waits: number][];
  /** All who are away from now on, when that changes. */
  away?: readonly number[];
}

export type Change = { joined: string } | { left: number } | ({ tick: number; turns?: string } & Upkeep);

export function newSnake(name: string): Snake {
  return { name, body: [], heading: 'right', growth: 0, waits: 0, points: 0, lives: LIVES };
}

export function apply(board: Board, change: Change): Board {
  const { snakes } = board;
  if ('joined' in change) return { ...board, snakes: [...snakes, newSnake(change.joined)] };
  if ('left' in change)
    return {
      ...board,
      snakes: snakes.with(change.left, { ...(snakes[change.left] as Snake), body: [], lives: 0 }),
    };
  return keptUp(slithered(board, change.turns), change);
}

// Reused by every call, since a server runs thousands of ticks a second.
const occupants = new Uint8Array(GRID.cells.length);

/** All move at once, and only then is anyone hit, so no seat has the edge. A tail that moves on makes way. */
export function slithered(board: Board, turns = ''): Board {
  const tick = board.tick + 1;
  occupants.fill(0);
  const moved = board.snakes.map((snake, seat): Snake => {
    const next = advanced(snake, DIRECTION_OF[turns[seat] ?? ''] ?? snake.heading);
    for (const cell of next.body) if (cell !== OFF_GRID) occupants[cell] = (occupants[cell] as number) + 1;
    return next;
  });
  let { notices } = board;
  const snakes = moved.map((snake, seat) => {
    const [head, neck] = snake.body;
    const hasMoved = snake.body !== board.snakes[seat]?.body;
    if (!hasMoved || (head !== OFF_GRID && occupants[head as number] === 1)) return snake;
    notices = noted(notices, { tick, seat, at: neck as number, kind: 'crashed' });
    return { ...snake, body: [], growth: 0, lives: snake.lives - 1 };
  });
  return { ...board, tick, snakes, notices };
}

function advanced(snake: Snake, heading: Direction): Snake {
  const { name, body, growth, waits, points, lives } = snake;
  if (body.length === 0) return snake;
  if (waits > 0) return { ...snake, waits: waits - 1 };
  const moved = [GRID.next(body[0] as number, heading), ...body];
  if (growth === 0) moved.pop();
  return { name, body: moved, heading, growth: Math.max(0, growth - 1), waits, points, lives };
}

export function keptUp(board: Board, { meals, word, food: fresh, spawns, away }: Upkeep): Board {
  if (!meals && !fresh && !spawns && !away) return board;
  const snakes = [...board.snakes];
  let { food, notices } = board;
  for (const [seat, points] of meals ?? []) {
    const snake = snakes[seat] as Snake;
    const at = snake.body[0] as number;
    const { text } = food.find((each) => each.at === at) as Food;
    snakes[seat] = { ...snake, points: snake.points + points, growth: snake.growth + Math.max(0, points) };
    food = food.filter((each) => each.at !== at);
    notices = noted(notices, {
      tick: board.tick,
      seat,
      at,
      kind: points > 0 ? 'ate' : 'missed',
      word: board.word,
      text,
    });
  }
  for (const [seat, head, heading, waits] of spawns ?? [])
    snakes[seat] = { ...(snakes[seat] as Snake), body: bodyAt(head, heading), heading, waits };
  food = word === undefined ? [...food, ...(fresh ?? [])] : (fresh ?? []);
  return { ...board, snakes, food, word: word ?? board.word, away: away ?? board.away, notices };
}

/** Of a snake that has just been placed, facing left or right. */
export function bodyAt(head: number, heading: Direction): number[] {
  const back = heading === 'left' ? 1 : -1;
  return [head, head + back, head + 2 * back];
}

function noted(notices: readonly Notice[], notice: Notice): Notice[] {
  return [...notices, notice].slice(-KEPT_NOTICES);
}
