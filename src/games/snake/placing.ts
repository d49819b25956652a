import { type Random, shuffled } from '../../base/random.js';
import type { Direction } from '../grid.js';
import { type Board, bodyAt, type Food, GRID } from './board.js';

/** So that nothing appears where a snake can no longer avoid it. */
const FROM_HEADS = 4;
const RUN_UP = 3;
const LANE_MARGIN = 3;

/** The seats take turns at the left and the right, each in a row of its own. */
export function laneOf(seat: number, seats: number): [head: number, heading: Direction] {
  const row = Math.floor(((seat + 1) * GRID.height) / (seats + 1));
  return seat % 2 === 0
    ? [row * GRID.width + LANE_MARGIN, 'right']
    : [(row + 1) * GRID.width - 1 - LANE_MARGIN, 'left'];
}

/** With room ahead. A crowded board may have none. */
export function freeLane(board: Board, random: Random): [head: number, heading: Direction] | undefined {
  const isClear = clearIn(board);
  for (const head of shuffled(GRID.cells, random)) {
    const column = GRID.column(head);
    if (column < LANE_MARGIN || column >= GRID.width - LANE_MARGIN) continue;
    const heading = column < GRID.width / 2 ? 'right' : 'left';
    const ahead = bodyAt(head + (heading === 'right' ? RUN_UP : -RUN_UP), heading);
    if ([...bodyAt(head, heading), ...ahead].every(isClear)) return [head, heading];
  }
  return undefined;
}

/** Food that bears a text gets a row of its own, away from the edge, so that every label can be read. */
export function scattered(board: Board, texts: readonly (string | undefined)[], random: Random): Food[] {
  const isClear = clearIn(board);
  const food: Food[] = [];
  for (const at of shuffled(GRID.cells, random)) {
    if (food.length === texts.length) break;
    const text = texts[food.length];
    const row = GRID.row(at);
    const isLegible = () =>
      row > 0 && row < GRID.height - 1 && food.every((other) => GRID.row(other.at) !== row);
    if (isClear(at) && (text === undefined || isLegible())) food.push({ at, text });
  }
  return food;
}

function clearIn({ snakes, food }: Board): (cell: number) => boolean {
  return (cell) =>
    food.every(({ at }) => at !== cell) &&
    snakes.every(
      ({ body }) =>
        body.length === 0 || (GRID.distance(body[0] as number, cell) >= FROM_HEADS && !body.includes(cell)),
    );
}
