import { QuizzleError } from '../protocol/errors.js';
import type { Card, Marked, ServerEvent, Verdict } from '../protocol/messages.js';
import { type Attempt, attemptAt } from '../words/attempt.js';
import type { GameEvent, SeatResult, Setup } from './contest.js';

// What the rules of the games on a board have in common.

export interface BoardState<Board extends object> {
  readonly setup: Setup;
  /** Public: everyone is shown all of it. */
  readonly board: Board;
  /** The change that led to this board. */
  readonly news?: ServerEvent<'change'>;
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
  return { ...state, board, news: { event: 'change', match: state.setup.match, change } };
}

export function boardView(
  { setup, board, news }: BoardState<object>,
  seen: BoardState<object> | undefined,
): GameEvent[] {
  if (!seen) return [{ event: 'board', match: setup.match, board }];
  return news && board !== seen.board ? [news] : [];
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
  return {
    attempt,
    reply: { verdict: attempt.verdict, spelling: attempt.spelling, answers: card.answers, points },
  };
}

/** Of those who are still in, whoever has the most points wins. Several with the most draw. */
export function resultsOf(
  { setup, attempts: bySeat }: BoardState<object>,
  players: readonly { name: string; points: number; isIn: boolean }[],
): SeatResult[] {
  const most = Math.max(...players.map(({ points, isIn }) => (isIn ? points : Number.NEGATIVE_INFINITY)));
  const best = players.filter(({ points, isIn }) => isIn && points === most);
  return players.map((player, seat) => {
    const attempts = bySeat[seat] ?? [];
    const count = (wanted: Verdict) => attempts.filter(({ verdict }) => verdict === wanted).length;
    const { name, points } = player;
    return {
      totals: { name, points, right: count('right'), wrong: count('wrong'), unanswered: count('skipped') },
      outcome: !best.includes(player) ? 'lost' : best.length === 1 ? 'won' : 'draw',
      attempts,
      missed: setup.cards.flatMap((card) => {
        const miss = attempts.find(({ word, verdict }) => word === card.word && verdict !== 'right');
        return miss ? { ...card, typed: miss.typed } : [];
      }),
    };
  });
}

export function overForYou(): QuizzleError {
  return new QuizzleError('unknown-match', 'That match is over for you.');
}

export function illegal(why: string): QuizzleError {
  return new QuizzleError('invalid-request', why);
}
