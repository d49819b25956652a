import type { Random } from '../base/random.js';
import type { Card, MissedCard, Outcome, PlayerResult, Reply, ServerEvent } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import type { Judging } from '../words/judge.js';

export interface Setup {
  match: string;
  /** By seat. */
  players: string[];
  cards: Card[];
  judging: Judging;
  seconds: number;
  /** By seat: the answers of a player who had their turn earlier. */
  playedEarlier?: (readonly Attempt[] | undefined)[];
}

export type Action = { kind: 'answer'; index: number; text: string };
export type ActionReply = Reply<Action['kind']>;

export type Input =
  | { kind: 'act'; seat: number; action: Action }
  /** A seat lost its connection, got it back, or gave up for good. */
  | { kind: 'drop' | 'return' | 'leave'; seat: number }
  /** The time that `wakeAt` asked for has come. */
  | { kind: 'wake' }
  /** The match must end now, as it stands. */
  | { kind: 'stop' };

export type GameEvent = ServerEvent<'question' | 'progress'>;

export interface SeatResult {
  totals: PlayerResult;
  outcome: Outcome;
  attempts: readonly Attempt[];
  missed: MissedCard[];
}

/** Sees the events that a player would. A new move replaces one that is still waiting. */
export type Bot = (event: GameEvent) => { afterMs: number; action: Action } | undefined;

/** Pure rules. Time is passed in, a state is never edited, and a refused action throws a `QuizzleError`. */
export interface Game<State = unknown> {
  start(setup: Setup, now: number): State;
  step(state: State, input: Input, now: number): { state: State; reply?: ActionReply };
  wakeAt(state: State): number;
  /** All that a seat may see: the events that bring it from `seen`, or from nothing, to `state`. */
  view(state: State, seat: number, seen?: State): GameEvent[];
  /** By seat, once the game is over. */
  result(state: State): SeatResult[] | undefined;
  bot(setup: Setup, random: Random): Bot;
}
