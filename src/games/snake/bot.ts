import type { Random } from '../../base/random.js';
import type { Difficulty } from '../../protocol/games.js';
import type { Recall } from '../board-mode.js';
import { DIRECTIONS, OFF_GRID } from '../grid.js';
import type { PlayerView } from '../player-view.js';
import type { BotMove } from '../rules.js';
import { type Board, type Food, GRID } from './board.js';

const READING_MS = { easy: 7000, medium: 3000, hard: 1500 };
/** Then it gives up on a word that it does not know, and tries its luck. */
const GUESSING_MS = 9000;
/** How often it forgets the food for a tick, so that a person can win the race. */
const DAWDLES = { easy: 0.8, medium: 0.55, hard: 0.2 };
const COST = { deadEnd: 10_000, nearAHead: 300, wrongFood: 100, noWay: 50, turning: 0.5 };

export function bot(recall: Recall, random: Random, difficulty: Difficulty) {
  let asked: { word?: string; tick: number } | undefined;
  let lastTick = -1;

  const wantedIn = ({ word, food, tick, tickMs }: Board): readonly Food[] => {
    if (word === undefined) return food;
    if (asked?.word !== word) asked = { word, tick };
    const waitedMs = (tick - asked.tick) * tickMs;
    const known = food.filter(({ text }) => text === recall(word));
    if (known.length > 0) return waitedMs < READING_MS[difficulty] ? [] : known;
    return waitedMs < GUESSING_MS ? [] : food;
  };

  return {
    think({ board, seat = 0 }: PlayerView<Board>): BotMove {
      const me = board.snakes[seat];
      const head = me?.body[0];
      if (!me || head === undefined || me.waits > 0 || board.tick === lastTick) return undefined;
      lastTick = board.tick;
      const wanted = wantedIn(board);
      const targets = random() < DAWDLES[difficulty] ? [] : wanted;
      const taken = new Set(board.snakes.flatMap(({ body }) => body));
      const isFree = (cell: number) => cell !== OFF_GRID && !taken.has(cell);

      const costs = DIRECTIONS.filter((direction) => isFree(GRID.next(head, direction))).map((direction) => {
        const cell = GRID.next(head, direction);
        const reach = GRID.reach(cell, isFree);
        const isNearAHead = board.snakes.some(
          ({ body }) => body !== me.body && body[0] !== undefined && GRID.distance(body[0], cell) === 1,
        );
        const cost =
          Math.min(COST.noWay, ...targets.map(({ at }) => reach.get(at) ?? COST.noWay)) +
          (reach.size > me.body.length + 2 ? 0 : COST.deadEnd - reach.size) +
          Number(isNearAHead) * COST.nearAHead +
          Number(board.food.some((food) => food.at === cell && !wanted.includes(food))) * COST.wrongFood +
          Number(direction !== me.heading) * (COST.turning + random() / 4);
        return { direction, cost };
      });
      const [best] = costs.sort((a, b) => a.cost - b.cost);
      if (!best || best.direction === me.heading) return undefined;
      return { afterMs: 0, action: { kind: 'move', move: best.direction } };
    },
  };
}
