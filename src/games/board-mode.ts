import type { Random } from '../base/random.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { CanvasView } from './canvas.js';
import type { BotMove } from './rules.js';
import type { TerminalView } from './terminal.js';

/** What one viewer knows. */
export interface PlayerView<Board> {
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
  caption(sight: PlayerView<Board>): Caption;
  /** For a game of turns. */
  turn?(sight: PlayerView<Board>): Turn | undefined;
  /** For a real-time game: the move that each key makes. */
  keys?: Partial<Record<Key, string>>;
  /** Is shown each board in turn. */
  bot(recall: Recall, random: Random): { think(sight: PlayerView<Board>): BotMove };
  terminal: TerminalView<Board>;
  canvas: CanvasView<Board>;
}
