import type { Card, MissedCard, Outcome, PlayerResult, Reply, ServerEvent } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import type { Judging } from '../words/judge.js';

// What the modes of a challenge have in common.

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
export type GameEvent = ServerEvent<'question' | 'progress'>;

export interface SeatResult {
  totals: PlayerResult;
  outcome: Outcome;
  attempts: readonly Attempt[];
  missed: MissedCard[];
}

export interface Contest {
  setup: Setup;
  action: Action;
  reply: ActionReply;
  event: GameEvent;
  result: SeatResult;
}
