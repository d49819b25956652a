import type { RoomPhase } from './rooms.js';

/** Where each of a player's countdowns stands on the server. Each names what it times, since that may have moved on. */
export type Timers = {
  /** The match that they play or watch. `pauseEndsInMs` is 0 while it runs. */
  match?: { match: string; elapsedMs: number; pauseEndsInMs: number };
  /** The invitation that they have sent or received. */
  invitation?: { invitation: string; expiresInMs: number };
  /** The open word or answer of their quiz, unless that is paused. */
  quiz?: { phase: RoomPhase; index: number; remainingMs: number };
};
