import type { Series } from '../protocol/games.js';
import type { Card, EndReason, Reply, ServerEvent } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import type { Judging } from '../words/judge.js';
import type { SeatResult } from './results.js';

/** Stands in for a seat, for those who watch a match or host a quiz. */
export const SPECTATOR = -1;

/** What the rules start from. */
export interface Setup {
  match: string;
  /** Nicknames, by seat. */
  players: string[];
  /** A classic game has none. */
  cards: Card[];
  /** For each card, in a mode that offers choices. */
  choices?: string[][];
  judging: Judging;
  seconds: number;
  /** All the luck of the match follows from this number. */
  seed: number;
  map?: string;
  series?: Series;
  /** By seat: the answers of a player who had their turn earlier. */
  playedEarlier?: (readonly Attempt[] | undefined)[];
  /** The seat of that player, if they left their turn before its end. */
  resignedEarlier?: number;
}

export type Answer = { kind: 'answer'; index: number; text: string };
type Move = { kind: 'move'; move: string; index?: number; text?: string };
export type Action = Answer | Move;
export type ActionReply = Reply<Action['kind']>;
export type GameEvent = ServerEvent<'question' | 'progress' | 'reveal' | 'board' | 'change' | 'room'>;

export type Input =
  | { kind: 'act'; seat: number; action: Action }
  /** A latecomer takes the next seat. Rules that have no room for them refuse. */
  | { kind: 'join'; name: string }
  /** A player lost their connection, or got it back. */
  | { kind: 'drop' | 'return'; seat: number }
  /** A player gave up, or a room's host removed them. */
  | { kind: 'leave'; seat: number; isRemoved?: true }
  /** The time that `wakeAt` asked for has come. */
  | { kind: 'wake' }
  /** The match must end as it stands, because the server stops or, with `byHost`, a room's host says so. */
  | { kind: 'stop'; byHost?: true };

/** Sees the events that a player would. A new move replaces one that is still waiting. */
export type Bot = (event: GameEvent) => BotMove | Promise<BotMove>;
export type BotMove = { afterMs: number; action: Action } | undefined;

/** Pure rules. Time is passed in, a state is never edited, and a refused input throws a `QuizzleError`. */
export interface Rules<State = unknown> {
  start(setup: Setup, now: number): State;
  step(state: State, input: Input, now: number): { state: State; reply?: ActionReply };
  wakeAt(state: State): number;
  /** All that a seat may see: the events that bring it from `seen`, or from nothing, to `state`. */
  view(state: State, seat: number, seen?: State): GameEvent[];
  /** By seat, once the game is over. */
  result(state: State): SeatResult[] | undefined;
  /** Why the game is over, unless a `stop` or a `leave` ended it. */
  endReason(state: State): EndReason;
  /** The result so far, if this step has changed it and a crash must not lose it. */
  checkpoint?(state: State, seen: State): SeatResult[] | undefined;
}
