import type { Random } from '../base/random.js';
import type { ModeSummary } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { CanvasView } from './canvas.js';
import type { Contest, Setup } from './contest.js';
import type { Bot, BotMove, Game } from './game.js';
import type { TerminalView } from './terminal.js';

/** All that the server, the terminal and the page need to know of one way to play. */
export interface Mode<Board = unknown, Change = unknown>
  extends Pick<ModeSummary, 'title' | 'summary' | 'mostPlayers' | 'seconds' | 'mostSeconds' | 'timed'> {
  rules: Game<Contest>;
  /** Goes up whenever the same seed and actions would play out differently, which retires older replays. */
  version: number;
  /** How many cards are dealt unless a challenge says. */
  words: number;
  /** Whether its points go onto scores, and so whether a friend can play their turn later. */
  isRated?: true;
  /** It cannot wait for a server that has stalled, so its clock does. */
  isRealTime?: true;
  offersChoices?: true;
  admitsLatecomers?: true;
  /** Throws if the text is no map for this mode, whose usual one is `data/maps/MODE.txt`. */
  checkMap?(text: string): void;
  /** For a bot that has nothing to work out. That of a board runs in a worker. */
  bot?(setup: Setup, random: Random): Bot<Contest>;
  board?: BoardMode<Board, Change>;
}

/** What one viewer knows. */
export interface Sight<Board> {
  board: Board;
  /** A watcher has none. */
  seat?: number;
  question?: ServerEvent<'question'>;
  /** On the match's own clock. */
  elapsedMs: number;
}

/** The words around a board, which are the same in both views. */
export interface Caption {
  headline: string;
  /** The one to translate now. */
  word?: string;
  /** By seat. */
  players: { name: string; note: string; isOut?: boolean }[];
  /** The latest last. */
  notices: string[];
  clock?: { leftMs: number; totalMs: number };
  /** How to play, in one line. */
  help: string;
}

/** The moves that are open to a player whose turn it is. One with a `word` needs its translation as `text`. */
export interface Turn {
  index: number;
  options: { move: string; word?: string }[];
}

export type Key = 'up' | 'down' | 'left' | 'right' | 'space';

/** The translation that a bot remembers, if any. */
export type Recall = (word: string) => string | undefined;

export interface BoardMode<Board, Change> {
  /** The server and every client bring their boards up to date with this one function. */
  apply(board: Board, change: Change): Board;
  caption(sight: Sight<Board>): Caption;
  /** For a game of turns. */
  turn?(sight: Sight<Board>): Turn | undefined;
  /** For a real-time game: the move that each key makes. */
  keys?: Partial<Record<Key, string>>;
  /** Is shown each board in turn. */
  bot(recall: Recall, random: Random): { think(sight: Sight<Board>): BotMove<Contest> };
  terminal: TerminalView<Board>;
  canvas: CanvasView<Board>;
}
