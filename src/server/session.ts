import { QuizzleError } from '../protocol/errors.js';
import type { OutgoingFrame } from '../protocol/frame.js';
import { EVENTS, type Reply, type RequestName, type ServerEvent } from '../protocol/messages.js';
import type { Encoded } from '../protocol/payload.js';
import { SERVER } from '../study/deck-ids.js';
import type { Connection } from '../transport/connection.js';

/** The one answer that a request gets. It may come long after the handler returned. */
export interface Replier<Name extends RequestName> {
  ok(payload: Reply<Name> | Encoded<Reply<Name>>): void;
  fail(error: unknown): void;
}

/** A login on one connection. What a player has under way hangs on this, and ends with it. */
export class Player {
  constructor(
    /** As it was registered. */
    readonly name: string,
    readonly tokenHash: string,
    readonly isOnline: boolean,
    readonly connection: Connection,
  ) {}

  tell(event: ServerEvent): void {
    this.connection.send(eventFrame(event));
  }
}

/** One connection, and whoever is logged in on it. */
export class Session {
  player: Player | undefined;
  isAdmin = false;

  constructor(readonly connection: Connection) {}

  loggedIn(): Player {
    if (!this.player) throw new QuizzleError('not-logged-in', 'You are not logged in.');
    return this.player;
  }

  /** Whose decks this connection looks after: the server's for an admin. */
  deckOwner(): string {
    return this.isAdmin ? SERVER : this.loggedIn().name;
  }

  online(): Player {
    const player = this.loggedIn();
    if (!player.isOnline) {
      throw new QuizzleError(
        'invalid-request',
        'This connection logged in with "online": false, so it cannot play.',
      );
    }
    return player;
  }
}

export function eventFrame(event: ServerEvent): OutgoingFrame {
  return { type: EVENTS[event.event].type, id: 0, payload: JSON.stringify({ ...event, event: undefined }) };
}
