import type { Card, ServerEvent } from '../../protocol/messages.js';
import type { Leader, RoomCommand, RoomPhase } from '../../protocol/rooms.js';
import type { Attempt } from '../../words/attempt.js';
import type { Judging } from '../../words/judge.js';

export const HOST_SEAT = 0;

export interface RoomSetup {
  code: string;
  /** The host alone; players join. */
  players: [string];
  cards: Card[];
  /** For each card, if the room is multiple choice. */
  choices?: string[][];
  judging: Judging;
  letters: string;
  /** For each word. */
  seconds: number;
}

export type RoomAction =
  { kind: 'answer'; index: number; text: string } | { kind: RoomCommand; name?: string };

export interface RoomKinds {
  setup: RoomSetup;
  action: RoomAction;
  reply: { removedSeat?: number };
  event: ServerEvent<'room'>;
  /** The last view is kept for whoever comes back to look. */
  result: { view: ServerEvent<'room'> | undefined; attempts: Attempt[] };
}

export type Answer = Attempt & { text: string; points: number };

export interface Pupil {
  readonly name: string;
  /** The name, folded. */
  readonly key: string;
  /** One who has `left` after playing stays in the results; one who is `out` does not. */
  readonly status: 'here' | 'away' | 'left' | 'out';
  /** Up to the last word that has closed. */
  readonly points: number;
  readonly place: number;
  readonly firstWord: number;
  readonly answers: Readonly<Record<number, Answer>>;
}

export interface Room {
  readonly setup: RoomSetup;
  /** The time of the latest step, from which a view counts what is left. */
  readonly now: number;
  readonly phase: RoomPhase;
  readonly index: number;
  readonly endsAt: number;
  readonly pausedAt?: number;
  readonly isLocked: boolean;
  /** By seat. The host's is `out`. */
  readonly pupils: readonly Pupil[];
  /** The indexes of the words that closed and count. */
  readonly scored: readonly number[];
  readonly leaders: Leader[];
  readonly ranked: number;
  // These count up, and tell a view what has changed: for everyone, for the host, and in the list of names.
  readonly scene: number;
  readonly hostScene: number;
  readonly roster: number;
  /** The list of names as of `hostScene`. */
  readonly hostRoster: number;
  readonly hostDueAt?: number;
}

export function isIn({ status }: Pupil): boolean {
  return status !== 'out';
}

export function isSeated({ status }: Pupil): boolean {
  return status === 'here' || status === 'away';
}
