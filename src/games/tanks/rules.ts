import { type Random, seeded, shuffled } from '../../base/random.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Marked } from '../../protocol/messages.js';
import { markedAnswer } from '../../words/marked.js';
import {
  type BoardState,
  boardView,
  cardAt,
  changed,
  illegal,
  lastOneOrTime,
  marked,
  overForYou,
  withAttempt,
} from '../board-state.js';
import { COUNT_IN_MS, DIRECTIONS, isDirection, lettersFor, MAX_ORDERS } from '../grid.js';
import { resultsOf } from '../results.js';
import type { Answer, Rules } from '../rules.js';
import { apply, type Board, type Change, isFloor, type Tank, TICK_MS } from './board.js';
import { GRID, readMap } from './map.js';

export const AMMO = { perAnswer: 2, most: 9 };
/** The cards come round again, so without a limit a script could fill the log with guesses. */
const MAX_ANSWERS = 600;
const SPAWN_CANDIDATES = 12;

interface Tanks extends BoardState<Board> {
  readonly tickAt: number;
  /** By seat: the moves that wait for the coming ticks. */
  readonly orders: readonly (readonly string[])[];
  /** Those who can still win. If the last ones go out together, that is all of them. */
  readonly contenders: readonly number[];
}

export const rules: Rules<Tanks> = {
  start(setup, now) {
    const { players, seconds, cards } = setup;
    const map = readMap(setup.map ?? '');
    const tanks = spawnPoints(map, players.length, seeded(setup.seed)).map(
      (at, seat): Tank => ({
        name: players[seat] as string,
        at,
        heading: GRID.column(at) < GRID.width / 2 ? 'right' : 'left',
        ammo: cards.length > 0 ? 0 : undefined,
        loadedAt: 0,
        hits: 0,
        isOut: false,
      }),
    );
    const lastTick = (COUNT_IN_MS + seconds * 1000) / TICK_MS;
    return {
      setup,
      board: { tick: 0, lastTick, tickMs: TICK_MS, map, tanks, bullets: [], notices: [] },
      tickAt: now + TICK_MS,
      orders: players.map(() => []),
      contenders: players.map((_, seat) => seat),
      attempts: [],
      over: false,
    };
  },

  step(state, input, now) {
    if (input.kind === 'join') throw new QuizzleError('refused', 'game-has-begun');
    if (input.kind === 'act') {
      const { seat, action } = input;
      return action.kind === 'answer'
        ? answered(state, seat, action)
        : { state: ordered(state, seat, action.move), reply: {} };
    }
    if (state.over) return { state };
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'leave') return { state: after(state, { left: input.seat }) };
    if (input.kind !== 'wake' || now < state.tickAt) return { state };
    const orders = state.orders.map((waiting) => (waiting.length > 0 ? waiting.slice(1) : waiting));
    const change = { tick: state.board.tick + 1, orders: lettersFor(state.orders) };
    return { state: after({ ...state, orders, tickAt: state.tickAt + TICK_MS }, change) };
  },

  wakeAt: ({ tickAt }) => tickAt,

  view(state, seat, seen) {
    const events = boardView(state, seen);
    if (seen && seen.attempts[seat] === state.attempts[seat]) return events;
    const index = state.attempts[seat]?.length ?? 0;
    const card = state.board.tanks[seat]?.isOut === false ? cardAt(state.setup, index) : undefined;
    return card
      ? [...events, { event: 'question', match: state.setup.match, index, word: card.word }]
      : events;
  },

  result: ({ over, board, contenders, attempts }) =>
    over
      ? resultsOf(
          board.tanks.map(({ hits }, seat) => ({
            points: hits,
            canWin: contenders.includes(seat),
            attempts: attempts[seat],
          })),
        )
      : undefined,

  endReason: lastOneOrTime,
};

/** Random, but each is the best of a few at keeping away from the others and out of their line of fire. */
function spawnPoints(map: string, count: number, random: Random): number[] {
  const floor = [
    ...shuffled(
      GRID.cells.filter((cell) => isFloor({ map }, cell)),
      random,
    ),
  ];
  const points: number[] = [];
  const safety = (cell: number) =>
    Math.min(
      GRID.width,
      ...points.map((other) => (GRID.row(other) === GRID.row(cell) ? 0 : GRID.distance(other, cell))),
    );
  while (points.length < count) {
    const best = floor.slice(0, SPAWN_CANDIDATES).reduce((a, b) => (safety(b) > safety(a) ? b : a));
    points.push(best);
    floor.splice(floor.indexOf(best), 1);
  }
  // The first to be placed is the least choosy.
  return [...shuffled(points, random)];
}

/** A key that is held down repeats faster than the ticks, so the same order does not queue up. */
function ordered(state: Tanks, seat: number, move: string): Tanks {
  if (move !== 'fire' && !isDirection(move))
    throw illegal('unknown-move', { moves: [...DIRECTIONS, 'fire'].join(', ') });
  if (state.over) throw overForYou();
  const { tick, tanks } = state.board;
  const orders = state.orders[seat] as string[];
  const isTooEarly = tick * TICK_MS < COUNT_IN_MS;
  if (isTooEarly || tanks[seat]?.isOut || orders.length === MAX_ORDERS || orders.at(-1) === move)
    return state;
  return { ...state, orders: state.orders.with(seat, [...orders, move]) };
}

function answered(state: Tanks, seat: number, { index, text }: Answer): { state: Tanks; reply: Marked } {
  const { setup } = state;
  const { ammo, hits, isOut } = state.board.tanks[seat] as Tank;
  const attempts = state.attempts[seat] ?? [];
  if (ammo === undefined || index > attempts.length) throw illegal('word-not-asked', { index });
  const card = cardAt(setup, index) as Card;
  const earlier = attempts[index];
  if (earlier) return { state, reply: markedAnswer(earlier, card, hits) };
  if (state.over || isOut) throw overForYou();
  if (index === MAX_ANSWERS)
    throw new QuizzleError('quota-exceeded', 'too-many-answers-in-game', { most: MAX_ANSWERS });
  const { attempt, reply } = marked(card, text, setup, hits);
  const next = { ...state, attempts: withAttempt(state.attempts, seat, attempt) };
  if (attempt.verdict !== 'right') return { state: next, reply };
  return { state: after(next, { armed: seat, ammo: Math.min(AMMO.most, ammo + AMMO.perAnswer) }), reply };
}

function after(state: Tanks, change: Change): Tanks {
  const board = apply(state.board, change);
  const left = state.contenders.filter((seat) => !board.tanks[seat]?.isOut);
  return {
    ...changed(state, board, change),
    contenders: left.length > 0 ? left : state.contenders,
    over: left.length <= 1 || board.tick >= board.lastTick,
  };
}
