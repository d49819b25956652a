import { type Random, seededAt, shuffled } from '../../base/random.js';
import { QuizzleError } from '../../protocol/errors.js';
import { attemptAt } from '../../words/attempt.js';
import {
  type BoardState,
  boardView,
  cardAt,
  changed,
  illegal,
  lastOneOrTime,
  overForYou,
  withAttempt,
} from '../board-state.js';
import {
  COUNT_IN_MS,
  DIRECTIONS,
  type Direction,
  isDirection,
  lettersFor,
  MAX_ORDERS,
  OPPOSITE,
} from '../grid.js';
import { resultsOf } from '../results.js';
import type { Action, Rules } from '../rules.js';
import {
  apply,
  type Board,
  type Change,
  keptUp,
  newSnake,
  type Snake,
  slithered,
  type Upkeep,
} from './board.js';
import { freeLane, laneOf, scattered } from './placing.js';

export const MOST_SNAKES = 12;
/** A seat is never reused, and its letter travels with every tick. */
const MOST_SEATS = 3 * MOST_SNAKES;
/** Reading while steering takes time. */
const TICK_MS = { classic: 125, words: 200 };
const RESPAWN_MS = 2000;
const POINTS = { plain: 1, right: 2, wrong: -1 };
/** From this many snakes on, each choice lies on the board twice. */
const CROWD = 7;

interface Snakes extends BoardState<Board> {
  readonly tickAt: number;
  /** By seat: the turns that wait for the coming ticks. */
  readonly orders: readonly (readonly Direction[])[];
  /** Seats that have lost their connection. They keep their lives, as they are not put back on the board. */
  readonly away: readonly number[];
  /** Which card is being asked. */
  readonly round: number;
  /** Those who can win now: who have a life, and are not both away and off the board. If there are none, the last who could. */
  readonly contenders: readonly number[];
}

export const rules: Rules<Snakes> = {
  start(setup, now) {
    const { players, seconds } = setup;
    const tickMs = TICK_MS[setup.cards.length > 0 ? 'words' : 'classic'];
    const lastTick = (COUNT_IN_MS + seconds * 1000) / tickMs;
    const board = keptUp(
      { tick: 0, lastTick, tickMs, snakes: players.map(newSnake), food: [], notices: [] },
      { spawns: players.map((_, seat) => [seat, ...laneOf(seat, players.length), COUNT_IN_MS / tickMs]) },
    );
    return {
      setup,
      board: keptUp(board, served({ setup, round: 0 }, board, seededAt(setup.seed, 0))),
      tickAt: now + tickMs,
      orders: players.map(() => []),
      away: [],
      round: 0,
      contenders: players.map((_, seat) => seat),
      attempts: [],
      over: false,
    };
  },

  step(state, input, now) {
    if (input.kind === 'act') return { state: steered(state, input.seat, input.action), reply: {} };
    if (input.kind === 'join') return { state: joined(state, input.name) };
    if (state.over) return { state };
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'wake') return { state: now < state.tickAt ? state : ticked(state) };
    const without = (seats: readonly number[]) => seats.filter((seat) => seat !== input.seat);
    if (input.kind === 'leave')
      return {
        state: settled({ ...after(state, { left: input.seat }), contenders: without(state.contenders) }),
      };
    const others = without(state.away);
    return { state: { ...state, away: input.kind === 'drop' ? [...others, input.seat] : others } };
  },

  wakeAt: ({ tickAt }) => tickAt,

  view: (state, _seat, seen) => boardView(state, seen),

  result: ({ over, board, contenders, attempts }) =>
    over
      ? resultsOf(
          board.snakes.map(({ points }, seat) => ({
            points,
            canWin: contenders.includes(seat),
            attempts: attempts[seat],
          })),
        )
      : undefined,

  endReason: ({ board }) => lastOneOrTime({ board, contenders: livingOn(board) }),
};

/** Each turn is checked against the one before it and gets a tick of its own, so two quick ones make a U, not a reversal. */
function steered(state: Snakes, seat: number, action: Action): Snakes {
  const turn = action.kind === 'move' ? action.move : undefined;
  if (!isDirection(turn)) throw illegal('unknown-move', { moves: DIRECTIONS.join(', ') });
  if (state.over) throw overForYou();
  const { heading, body } = state.board.snakes[seat] as Snake;
  const orders = state.orders[seat] as Direction[];
  const before = orders.at(-1) ?? heading;
  if (body.length === 0 || orders.length === MAX_ORDERS || turn === before || turn === OPPOSITE[before])
    return state;
  return { ...state, orders: state.orders.with(seat, [...orders, turn]) };
}

function joined(state: Snakes, name: string): Snakes {
  const { snakes } = state.board;
  if (state.over || livingOn(state.board).length === MOST_SNAKES || snakes.length === MOST_SEATS)
    throw new QuizzleError('busy', 'game-full');
  return settled({ ...after(state, { joined: name }), orders: [...state.orders, []] });
}

function after(state: Snakes, change: Change): Snakes {
  return changed(state, apply(state.board, change), change);
}

function ticked(before: Snakes): Snakes {
  const { setup, board: still } = before;
  const isWaiting = (seat: number) => (still.snakes[seat] as Snake).waits > 0;
  const turns = lettersFor(before.orders.map((orders, seat) => (isWaiting(seat) ? [] : orders)));
  const moved = slithered(still, turns);
  const random = seededAt(setup.seed, moved.tick);
  const { meals, attempts, round } = eaten(before, moved);

  const away = before.away.join() === (still.away ?? []).join() ? undefined : before.away;
  let board = keptUp(moved, { meals, away });
  const isHungry = setup.choices ? round !== before.round : board.food.length < plainFoodFor(board);
  const serving = isHungry ? served({ setup, round }, board, random) : {};
  board = keptUp(board, serving);

  let spawns: Upkeep['spawns'];
  for (const [seat, { body, lives }] of board.snakes.entries()) {
    const lane = body.length === 0 && lives > 0 && !before.away.includes(seat) && freeLane(board, random);
    if (!lane) continue;
    const spawn: NonNullable<typeof spawns>[number] = [seat, ...lane, RESPAWN_MS / board.tickMs];
    spawns = [...(spawns ?? []), spawn];
    board = keptUp(board, { spawns: [spawn] });
  }

  const change: Change = { tick: board.tick, turns, meals, ...serving, spawns, away };
  const orders = before.orders.map((waiting, seat) => {
    if (waiting.length === 0 || isWaiting(seat)) return waiting;
    return moved.snakes[seat]?.body.length === 0 ? [] : waiting.slice(1);
  });
  return settled({
    ...changed(before, board, change),
    tickAt: before.tickAt + board.tickMs,
    orders,
    attempts,
    round,
  });
}

function eaten({ setup, attempts: before, round }: Snakes, { snakes, food }: Board) {
  const card = cardAt(setup, round);
  let meals: Upkeep['meals'];
  let attempts = before;
  for (const { at, text = '' } of food) {
    const seat = snakes.findIndex(({ body }) => body[0] === at);
    if (seat < 0) continue;
    const attempt = card && attemptAt(card, text, setup.judging);
    if (attempt) attempts = withAttempt(attempts, seat, attempt);
    meals = [
      ...(meals ?? []),
      [seat, POINTS[!attempt ? 'plain' : attempt.verdict === 'right' ? 'right' : 'wrong']],
    ];
  }
  const isSolved = card !== undefined && meals?.some(([, points]) => points > 0) === true;
  return { meals, attempts, round: round + Number(isSolved) };
}

function served({ setup, round }: Pick<Snakes, 'setup' | 'round'>, board: Board, random: Random): Upkeep {
  const choices = setup.choices?.[round % setup.cards.length];
  if (!choices)
    return {
      food: scattered(board, Array.from({ length: plainFoodFor(board) - board.food.length }), random),
    };
  const texts = [...shuffled(choices, random)];
  return {
    word: cardAt(setup, round)?.word,
    food: scattered(
      { ...board, food: [] },
      board.snakes.length < CROWD ? texts : [...texts, ...texts],
      random,
    ),
  };
}

function plainFoodFor({ snakes }: Board): number {
  return 2 + Math.ceil(Math.min(snakes.length, MOST_SNAKES) / 2);
}

function livingOn({ snakes }: Board): number[] {
  const living: number[] = [];
  for (let seat = 0; seat < snakes.length; seat++) if ((snakes[seat] as Snake).lives > 0) living.push(seat);
  return living;
}

/** One who is away risks no life while off the board, so must not win by outlasting those who play on. */
function settled(state: Snakes): Snakes {
  const { board, away, contenders } = state;
  const living = livingOn(board);
  const playing = living.filter((seat) => !away.includes(seat) || board.snakes[seat]?.body.length);
  return {
    ...state,
    contenders: playing.length > 0 ? playing : contenders.length > 0 ? contenders : living,
    over: living.length <= 1 || board.tick >= board.lastTick,
  };
}
