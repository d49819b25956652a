import type { Contest } from './contest.js';
/** Stands in for a seat, in the view of those who only watch. */
export const WATCHER = -1;

/** The types that one game deals in. */
export interface Kinds {
  setup: { players: string[] };
  action: unknown;
  reply: unknown;
  event: unknown;
  /** Of one seat. */
  result: unknown;
}

export type Input<Action> =
  | { kind: 'act'; seat: number; action: Action }
  /** Someone takes the next seat. A game that has no room for them refuses. */
  | { kind: 'join'; name: string }
  /** A seat lost its connection, got it back, or gave up for good. */
  | { kind: 'drop' | 'return' | 'leave'; seat: number }
  /** The time that `wakeAt` asked for has come. */
  | { kind: 'wake' }
  /** The match must end now, as it stands. */
  | { kind: 'stop' };

/** Sees the events that a player would. A new move replaces one that is still waiting. */
export type Bot<K extends Kinds = Contest> = (event: K['event']) => BotMove<K> | Promise<BotMove<K>>;
export type BotMove<K extends Kinds = Contest> = { afterMs: number; action: K['action'] } | undefined;

/** Pure rules. Time is passed in, a state is never edited, and a refused input throws a `QuizzleError`. */
export interface Rules<State = unknown, K extends Kinds = Contest> {
  start(setup: K['setup'], now: number): State;
  step(state: State, input: Input<K['action']>, now: number): { state: State; reply?: K['reply'] };
  wakeAt(state: State): number;
  /** All that a seat may see: the events that bring it from `seen`, or from nothing, to `state`. */
  view(state: State, seat: number, seen?: State): K['event'][];
  /** By seat, once the game is over. */
  result(state: State): K['result'][] | undefined;
}
