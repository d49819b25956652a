// What the modes of a match have in common on the wire. A board, and a change to one, are each mode's own.

export const DEFAULT_MODE = 'duel';
export const MAX_MAP_LENGTH = 4000;
export const WATCH_CODE_LENGTH = 8;

/** How well a bot plays. */
export const DIFFICULTIES = ['easy', 'medium', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];
export const DEFAULT_DIFFICULTY: Difficulty = 'easy';

export type ModeSummary = {
  mode: string;
  title: string;
  summary: string;
  /** One that takes more than two also runs in a room. */
  mostPlayers: number;
  /** What `seconds` is unless a challenge says, and what it times. */
  seconds: number;
  mostSeconds: number;
  timed: 'match' | 'turn';
  hasClassic: boolean;
  hasMap: boolean;
};

/** The running score of two players who stay at one mode. */
export type Series = {
  /** By seat. */
  wins: number[];
  draws: number;
  /** The seat that moves first. */
  first: number;
};

export type Pause = {
  match: string;
  /** `resuming` is the count-in after a pause, during which the match still stands still. */
  state: 'running' | 'paused' | 'resuming';
  /** Those who want a pause that the others have not agreed to yet. */
  asking: string[];
  /** Until a pause or its count-in ends by itself. */
  endsInMs: number;
  /** On the match's own clock, which a pause stops. */
  elapsedMs: number;
};

export type GameRoomView = {
  code: string;
  mode: string;
  classic: boolean;
  host: string;
  /** The nicknames of those who will play, and the most that there is room for. */
  players: string[];
  mostPlayers: number;
  /** Those who have played and are gone. They stay in the results unless they are removed. */
  left: string[];
  locked: boolean;
  isHost: boolean;
  /** The game that is running. */
  match?: string;
};
