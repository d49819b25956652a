import type { MatchEvent } from '../../src/client/model/match.js';
import type { Ink } from '../../src/games/terminal.js';

/** Draws one match and reads its input: for a player or a spectator, in a terminal, a pipe or JSON. */
export interface Display {
  /** A player's prompt. Without one, a script's next line waits. */
  readonly prompt: string | undefined;
  /** The text for an event that the model has taken, if a person should see one. */
  draw(event: MatchEvent): string | undefined;
  /** Sends a line that is an answer or a move. */
  submit(line: string): Promise<void>;
  /** A message from the client itself. */
  tell(text: string, ink: Ink): void;
  close(): Promise<void>;
}
