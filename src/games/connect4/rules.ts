import { QuizzleError } from '../../protocol/errors.js';
import {
  type BoardState,
  boardView,
  cardAt,
  changed,
  illegal,
  marked,
  overForYou,
  withAttempt,
} from '../board-state.js';
import { resultsOf } from '../results.js';
import type { Action, ActionReply, Rules } from '../rules.js';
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
    if (input.kind === 'join') throw new QuizzleError('refused', 'match-for-two');
    if (input.kind === 'act') return moved(state, input.seat, input.action, now);
    if (state.over) return { state };
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'leave') return { state: { ...state, over: true, loser: input.seat } };
    return { state: input.kind === 'wake' && now >= state.board.endsAt ? lapsed(state, now) : state };
  },

  wakeAt: ({ board }) => board.endsAt,

  view: (state, _seat, seen) => boardView(state, seen),

  result({ over, loser, attempts }) {
    if (!over) return undefined;
    return resultsOf(
      [0, 1].map((seat) => ({ points: Number(loser === 1 - seat), canWin: true, attempts: attempts[seat] })),
    );
  },

  endReason: ({ lapses }) => (lapses.includes(LAPSES_TO_FORFEIT) ? 'forfeited' : 'finished'),
};

function moved(
  state: Connect4,
  seat: number,
  action: Action,
  now: number,
): { state: Connect4; reply: ActionReply } {
  const { board, setup } = state;
  if (action.kind !== 'move') throw illegal('column-is-a-move');
  const { move, index = board.index, text = '' } = action;
  const wouldBeTheirs = ((board.index - index) % 2 === 0) === (seat === board.seat);
  const earlier = wouldBeTheirs ? state.replies[index] : undefined;
  if (earlier) return { state, reply: earlier };
  if (state.over) throw overForYou();
  if (wouldBeTheirs && index < board.index) throw new QuizzleError('timeout', 'turn-ran-out');
  if (seat !== board.seat || index !== board.index) throw illegal('not-your-turn');
  const column = ALL_COLUMNS.find((each) => String(each + 1) === move);
  if (column === undefined) throw illegal('unknown-column', { columns: COLUMNS });
  if (landing(board.cells, column) === undefined) throw illegal('column-full', { column: move });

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

/** Prefers a card that no column shows, since a miss reveals its card's answer. */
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
