import type { ServerEvent } from '../protocol/messages.js';

/** What one viewer knows. */
export interface PlayerView<Board> {
  board: Board;
  /** A spectator has none. */
  seat?: number;
  question?: ServerEvent<'question'>;
  /** On the match's own clock. */
  elapsedMs: number;
}
