import type { Params } from '../i18n/format.js';
import { QuizzleError, type Reason } from '../protocol/errors.js';
import type { Card, EndReason, Marked, ServerEvent } from '../protocol/messages.js';
import { type Attempt, attemptAt } from '../words/attempt.js';
import { markedAnswer } from '../words/marked.js';
import type { GameEvent, Setup } from './rules.js';

// What the rules of the games on a board have in common.

export interface BoardState<Board extends object> {
  readonly setup: Setup;
  /** Public: everyone is shown all of it. */
  readonly board: Board;
  /** The change that led to this board. */
  readonly lastChange?: ServerEvent<'change'>;
  /** By seat. */
  readonly attempts: readonly (readonly Attempt[] | undefined)[];
  readonly over: boolean;
}

/** A step changes the board once at most. */
export function changed<Board extends object, State extends BoardState<Board>>(
  state: State,
  board: Board,
  change: object,
): State {
  return { ...state, board, lastChange: { event: 'change', match: state.setup.match, change } };
}

export function boardView(
  { setup, board, lastChange }: BoardState<object>,
  seen: BoardState<object> | undefined,
): GameEvent[] {
  if (!seen) return [{ event: 'board', match: setup.match, board }];
  return lastChange && board !== seen.board ? [lastChange] : [];
}

/** The cards go round again when they run out. A classic game has none. */
export function cardAt({ cards }: Setup, index: number): Card | undefined {
  return cards[index % cards.length];
}

export function withAttempt(
  attempts: BoardState<object>['attempts'],
  seat: number,
  attempt: Attempt,
): BoardState<object>['attempts'] {
  return Object.assign([...attempts], { [seat]: [...(attempts[seat] ?? []), attempt] });
}

export function marked(
  card: Card,
  text: string,
  setup: Setup,
  points: number,
): { attempt: Attempt; reply: Marked } {
  const attempt = attemptAt(card, text, setup.judging);
  return { attempt, reply: markedAnswer(attempt, card, points) };
}

/** The game ended with its clock if several could still win, and otherwise because one was left. */
export function lastOneOrTime({
  contenders,
  board,
}: {
  contenders: readonly number[];
  board: { tick: number; lastTick: number };
}): EndReason {
  return contenders.length > 1 && board.tick >= board.lastTick ? 'time' : 'finished';
}

export function overForYou(): QuizzleError {
  return new QuizzleError('unknown-match', 'match-over');
}

export function illegal(reason: Reason, params?: Params): QuizzleError {
  return new QuizzleError('invalid-request', reason, params);
}
