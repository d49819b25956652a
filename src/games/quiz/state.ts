import type { Leader, RoomPhase } from '../../protocol/rooms.js';
import type { Attempt } from '../../words/attempt.js';
import type { Setup } from '../rules.js';

export const ANSWER_SHOWN_MS = 8000;
export const SHOWN_LEADERS = 10;

export interface Player {
  readonly name: string;
  /** One who has `left` after playing stays in the results; one who is `out` does not. */
  readonly status: 'here' | 'away' | 'left' | 'out';
  /** While they are `away`: until when an open word waits for them. */
  readonly awaitedUntil: number;
  /** Up to the last word that has closed. */
  readonly points: number;
  readonly place: number;
  /** By the word's index. `null` is a word that closed while they had a seat, and had not answered. */
  readonly answers: Readonly<Record<number, (Attempt & { points: number }) | null>>;
}

export interface Quiz {
  readonly setup: Setup;
  /** The time of the latest step, from which a view counts what is left. */
  readonly now: number;
  readonly phase: RoomPhase;
  readonly index: number;
  readonly endsAt: number;
  readonly pausedAt?: number;
  /** By seat. */
  readonly players: readonly Player[];
  /** The indexes of the words that closed and count. */
  readonly scored: readonly number[];
  readonly leaders: Leader[];
  /** How many players had a place when the places were last worked out. */
  readonly ranked: number;
  readonly isAbandoned?: true;
  // These count up, so that a view can tell what has changed: for everyone, for the host, and in the lists of names.
  readonly version: number;
  readonly hostVersion: number;
  readonly namesVersion: number;
  /** `namesVersion` as of `hostVersion`. */
  readonly hostNamesVersion: number;
  /** When the host is next told of joins and answers. */
  readonly hostDueAt?: number;
}

export function isSeated({ status }: Player): boolean {
  return status === 'here' || status === 'away';
}
