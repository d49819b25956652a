import type { Mirror } from '../../src/games/mirror.js';
import type { Ink } from '../../src/games/terminal.js';
import type { ServerEvent } from '../../src/index.js';
import type { Marked } from '../../src/protocol/messages.js';

export type Started = ServerEvent<'matchStarted'>;

/** In a replay, a verdict has the `text` that was typed. */
export type Shown = ServerEvent | ({ event: 'verdict'; text?: string } & Marked);

/** Shows one match as it goes: to a player or a watcher, in a terminal, a pipe or JSON. */
export interface Display {
  readonly mirror: Mirror;
  /** `word` is the one that a verdict is on, if the screen has moved on from it. */
  show(event: Shown, word?: string): void;
  /** What the client itself has to tell a person. */
  tell(text: string, ink: Ink): void;
  /** With `end`, a report follows. */
  close(end: ServerEvent<'matchEnded'> | undefined): Promise<void>;
}

export interface DisplayOptions {
  role: 'player' | 'watcher' | 'replay';
  /** A replay has a clock of its own. */
  now?: () => number;
}
