import { QuizzleError } from '../../protocol/errors.js';
import {
  type BoardState,
  boardView,
  cardAt,
  changed,
  illegal,
  marked,
  overForYou,
  resultsOf,
  withAttempt,
} from '../board-state.js';
import type { Action, ActionReply } from '../contest.js';
import type { Rules } from '../rules.js';
import {
  ALL_COLUMNS,
  apply,
  type Board,
  type Change,
  COLUMNS,
  EMPTY,
  isFinished,
  landing,
  ROWS,
} from './board.js';

export const LAPSES_TO_FORFEIT = 3;
/** Misses fill no cell, so without this a game need never end. */
export const MAX_TURNS = 200;

interface Connect4 extends BoardState<Board> {
  /** By column: which card it shows. */
  readonly cards: readonly number[];
  readonly dealt: number;
  /** By turn, for a move that is sent again. A turn that ran out has none. */
  readonly replies: readonly (ActionReply | undefined)[];
  /** By seat: the turns in a row that have run out. */
  readonly lapses: readonly number[];
  readonly loser?: number;
}

export const rules: Rules<Connect4> = {
  start: (setup, now) => ({
    setup,
    board: {
      players: setup.players,
      cells: EMPTY.repeat(ROWS * COLUMNS),
      words:
        setup.cards.length > 0 ? ALL_COLUMNS.map((column) => cardAt(setup, column)?.word ?? '') : undefined,
      index: 0,
      seat: setup.series?.first ?? 0,
      endsAt: now + setup.seconds * 1000,
      turnMs: setup.seconds * 1000,
    },
    cards: ALL_COLUMNS,
    dealt: COLUMNS,
    replies: [],
    lapses: [0, 0],
    attempts: [],
    over: false,
  }),

  step(state, input, now) {
    if (input.kind === 'join') throw new QuizzleError('refused', 'Connect Four is for two.');
    if (input.kind === 'act') return moved(state, input.seat, input.action, now);
    if (state.over) return { state };
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'leave') return { state: { ...state, over: true, loser: input.seat } };
    return { state: input.kind === 'wake' && now >= state.board.endsAt ? lapsed(state, now) : state };
  },

  wakeAt: ({ board }) => board.endsAt,

  view: (state, _seat, seen) => boardView(state, seen),

  result(state) {
    if (!state.over) return undefined;
    const { loser, board } = state;
    return resultsOf(
      state,
      board.players.map((name, seat) => ({ name, points: Number(loser === 1 - seat), isIn: true })),
    );
  },
};

function moved(
  state: Connect4,
  seat: number,
  action: Action,
  now: number,
): { state: Connect4; reply: ActionReply } {
  const { board, setup } = state;
  if (action.kind !== 'move') throw illegal('Send the column as a "move", with its translation as "text".');
  const { move, index = board.index, text = '' } = action;
  const wouldBeTheirs = ((board.index - index) % 2 === 0) === (seat === board.seat);
  const earlier = wouldBeTheirs ? state.replies[index] : undefined;
  if (earlier) return { state, reply: earlier };
  if (state.over) throw overForYou();
  if (wouldBeTheirs && index < board.index) throw new QuizzleError('timeout', 'That turn has run out.');
  if (seat !== board.seat || index !== board.index) throw illegal('It is not your turn.');
  const column = ALL_COLUMNS.find((each) => String(each + 1) === move);
  if (column === undefined) throw illegal(`A move is a column from 1 to ${COLUMNS}.`);
  if (landing(board.cells, column) === undefined) throw illegal(`Column ${move} is full.`);

  const present = { ...state, lapses: state.lapses.with(seat, 0) };
  const card = cardAt(setup, state.cards[column] as number);
  if (!card) return { state: turned(present, { column }, now, {}), reply: {} };
  const { attempt, reply } = marked(card, text, setup, 0);
  const dealt = nextCard(state);
  const answered = {
    ...present,
    attempts: withAttempt(state.attempts, seat, attempt),
    cards: state.cards.with(column, dealt),
    dealt: dealt + 1,
  };
  const isMiss = attempt.verdict !== 'right' || undefined;
  return { state: turned(answered, { column, isMiss, word: cardAt(setup, dealt)?.word }, now, reply), reply };
}

/** One that no column shows, if there is any: a miss tells its answer. */
function nextCard({ setup, cards, dealt }: Connect4): number {
  const shown = cards.map((index) => cardAt(setup, index));
  return (
    dealt + ([...ALL_COLUMNS, COLUMNS].find((ahead) => !shown.includes(cardAt(setup, dealt + ahead))) ?? 0)
  );
}

function lapsed(state: Connect4, now: number): Connect4 {
  const { seat } = state.board;
  const lapses = (state.lapses[seat] as number) + 1;
  const next = turned({ ...state, lapses: state.lapses.with(seat, lapses) }, {}, now);
  return lapses < LAPSES_TO_FORFEIT ? next : { ...next, over: true, loser: seat };
}

function turned(state: Connect4, turn: Omit<Change, 'endsAt'>, now: number, reply?: ActionReply): Connect4 {
  const change = { ...turn, endsAt: now + state.board.turnMs };
  const board = apply(state.board, change);
  return {
    ...changed(state, board, change),
    replies: [...state.replies, reply],
    over: isFinished(board) || board.index === MAX_TURNS,
    loser: board.line && board.seat,
  };
}
