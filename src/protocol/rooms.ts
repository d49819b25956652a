// What a room shows. Each `room` event is a seat's whole view, so that one is enough to come back on.

export const MAX_ROOM_PLAYERS = 1000;
export const DEFAULT_ROOM_WORDS = 10;
export const DEFAULT_ROOM_SECONDS = 20;
export const MAX_ROOM_SECONDS = 600;
export const MAX_NICKNAME_LENGTH = 24;
export const ROOM_CODE_LENGTH = 6;
export const ROOM_COMMANDS = ['next', 'skip', 'pause', 'resume', 'lock', 'unlock', 'remove', 'end'] as const;

export type RoomCommand = (typeof ROOM_COMMANDS)[number];
export type RoomPhase = 'lobby' | 'question' | 'answer' | 'ended';
export type Leader = { name: string; points: number; place: number };

export type RoomSummary = {
  /** Those that were asked and not skipped. `mistakes` are the commonest wrong answers. */
  words: {
    word: string;
    answers: string[];
    right: number;
    asked: number;
    mistakes: { text: string; count: number }[];
  }[];
  /** `marks` has a letter for each of those words: `r` right, `w` wrong, `-` unanswered. */
  players: (Leader & { marks: string })[];
};

export type RoomView = {
  code: string;
  phase: RoomPhase;
  from: string;
  to: string;
  letters: string;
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
  leaders?: Leader[];
  /** For a player. */
  you?: Leader & {
    of: number;
    answer?: string;
    verdict?: 'right' | 'wrong';
    spelling?: string;
    gained?: number;
  };
  /** For the host. `names` comes only when it has changed. */
  host?: {
    locked: boolean;
    players: number;
    answered: number;
    right?: number;
    names?: string[];
    summary?: RoomSummary;
  };
};
