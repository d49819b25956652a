import type { CardDetails, EndReason } from './types.js';

// What a room shows. Each `room` event is a seat's whole view, so that one is enough to come back on.

export const MAX_ROOM_PLAYERS = 1000;
export const DEFAULT_ROOM_WORDS = 10;
export const DEFAULT_ROOM_SECONDS = 20;
export const MAX_ROOM_SECONDS = 600;
export const MAX_NICKNAME_LENGTH = 24;
export const DEFAULT_ROOMS = 100;
/** The `mode` of a room that holds a quiz. */
export const QUIZ_MODE = 'quiz';
/** Ends the link of a room that gives out nicknames, so that the page does not ask for one. */
export const NICKNAMES_GIVEN = '#nicknames=given';
export const ROOM_CODE_LENGTH = 6;
export const ROOM_COMMANDS = ['next', 'skip', 'pause', 'resume', 'lock', 'unlock', 'remove', 'end'] as const;
export const ROOM_PHASES = ['lobby', 'question', 'answer', 'ended'] as const;

export type RoomCommand = (typeof ROOM_COMMANDS)[number];
export type RoomPhase = (typeof ROOM_PHASES)[number];
/** What the host saw when they gave a command: a quiz's `phase` and `index`, or the `match` of a room for games. */
export type CommandTarget = { phase?: RoomPhase; index?: number; match?: string };
export type Leader = { name: string; points: number; place: number };

/** `class` is the name of the class that the room is for, and `nickname` one that the room has given you. */
export type RoomAddress = { code: string; link: string; class?: string; nickname?: string };
export type ClassRoom = { code: string; class: string; mode: string };

export type RoomSummary = {
  /** Those that were asked and not skipped. `mistakes` are the commonest wrong answers. */
  words: {
    word: string;
    answers: string[];
    right: number;
    asked: number;
    mistakes: { text: string; count: number }[];
  }[];
  /** For each of those words, `marks` has a letter (`r` right, `w` wrong, `-` unanswered) and `typed` the text. `wins` is for a room of games. */
  players: (Leader & { right: number; marks: string; typed: string[]; wins?: number })[];
};

export type RoomListing = {
  code: string;
  mode: string;
  /** A room for games is in `lobby` between its games, and `playing` during one. */
  phase: RoomPhase | 'playing';
  /** Empty for a classic game. */
  deck: string;
  openedAt: string;
  /** How many are in the results of its latest match. */
  players: number;
};

export type RoomView = {
  code: string;
  phase: RoomPhase;
  from: string;
  to: string;
  letters: string;
  strict?: true;
  index: number;
  words: number;
  paused: boolean;
  /** Of this question, or until the next. */
  remainingMs: number;
  totalMs: number;
  word?: string;
  choices?: string[];
  /** From the moment the question closes. */
  answers?: string[];
  details?: CardDetails;
  leaders?: Leader[];
  /** In `ended`: the id for `report`, and why it ended. */
  match?: string;
  reason?: EndReason;
  /** For a player. */
  you?: Leader & {
    of: number;
    answer?: string;
    verdict?: 'right' | 'wrong';
    spelling?: string;
    gained?: number;
  };
  /** For the host. `names` and `left` come only when they have changed. */
  host?: {
    locked: boolean;
    players: number;
    answered: number;
    right?: number;
    names?: string[];
    /** Those who have left after playing. They stay in the results unless they are removed. */
    left?: string[];
    summary?: RoomSummary;
    /** The server could not store the results so far. It keeps trying for as long as it runs. */
    unsaved?: true;
  };
};
