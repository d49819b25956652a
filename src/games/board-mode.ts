import type { Random } from '../base/random.js';
import type { Message } from '../i18n/messages.js';
import type { Difficulty } from '../protocol/games.js';
import type { CanvasView } from './canvas.js';
import type { PlayerView } from './player-view.js';
import type { BotMove } from './rules.js';
import type { TerminalView } from './terminal.js';

/** The text around a board, which is the same in the terminal and on the page. */
export interface Caption {
  headline: Message;
  /** The word to translate now. */
  word?: string;
  /** By seat. */
  players: { name: string; note?: Message; isOut?: boolean }[];
  /** The latest last. */
  notices: Message[];
  clock?: { leftMs: number; totalMs: number };
  /** How to play, in one line. */
  help: Message;
  /** The same for a touch screen, if `help` names keys. */
  touchHelp?: Message;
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
  caption(view: PlayerView<Board>): Caption;
  /** For a game of turns. */
  turn?(view: PlayerView<Board>): Turn | undefined;
  /** For a real-time game: the move that each key makes. */
  keys?: Partial<Record<Key, string>>;
  /** Makes a bot, whose `think` is called with every new board. */
  bot(recall: Recall, random: Random, difficulty: Difficulty): { think(view: PlayerView<Board>): BotMove };
  terminal: TerminalView<Board>;
  canvas: CanvasView<Board>;
}
