import type { Series } from '../protocol/games.js';
import type { Card, MissedCard, Outcome, PlayerResult, Reply, ServerEvent } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import type { Judging } from '../words/judge.js';

// What the modes of a challenge have in common.

export interface Setup {
  match: string;
  /** By seat. */
  players: string[];
  /** None in a classic game. */
  cards: Card[];
  /** For each card, in a mode that offers choices. */
  choices?: string[][];
  judging: Judging;
  seconds: number;
  /** All the luck of the match follows from it. */
  seed: number;
  map?: string;
  series?: Series;
  /** By seat: the answers of a player who had their turn earlier. */
  playedEarlier?: (readonly Attempt[] | undefined)[];
}

export type Answer = { kind: 'answer'; index: number; text: string };
export type Move = { kind: 'move'; move: string; index?: number; text?: string };
export type Action = Answer | Move;
export type ActionReply = Reply<Action['kind']>;
export type GameEvent = ServerEvent<'question' | 'progress' | 'reveal' | 'board' | 'change'>;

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
