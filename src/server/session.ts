import { SERVER } from '../domain/decks/deck-ids.js';
import { networkOf } from '../net/callers.js';
import { type Connection, STALL_TIMEOUT_MS, SWEEP_MS } from '../net/connection.js';
import { QuizzleError } from '../protocol/errors.js';
import { MAX_GUEST_REQUEST_BYTES, MAX_REQUEST_BYTES, type OutgoingFrame } from '../protocol/frame.js';
import { EVENTS, type Reply, type RequestName, type ServerEvent } from '../protocol/messages.js';
import type { Encoded } from '../protocol/payload.js';
import { isGuestName } from './tokens.js';

let latest: { event: ServerEvent; frame: OutgoingFrame } | undefined;
const HEARTBEAT = eventFrame({ event: 'heartbeat' });

/** The one answer that a request gets. It may come long after the handler returned. */
export interface Replier<Name extends RequestName> {
  ok(payload: Reply<Name> | Encoded<Reply<Name>>): void;
  fail(error: unknown): void;
}

/** Of any request that is answered when its match starts. */
export type MatchReplier = Pick<Replier<'challenge'>, 'ok' | 'fail'>;

/** A login on one connection. What a player has under way hangs on this, and ends with it. */
export class Player {
  constructor(
    /** As it was registered. */
    readonly name: string,
    public tokenHash: string,
    readonly isOnline: boolean,
    /** The id that its client gave itself, if any. */
    readonly client: string | undefined,
    readonly connection: Pick<Connection, 'send' | 'isCongested'>,
  ) {}

  /** They have no account. */
  get isGuest(): boolean {
    return isGuestName(this.name);
  }

  tell(event: ServerEvent): void {
    this.connection.send(eventFrame(event));
  }
}

/** Whoever a request comes from: a connection, or in a cluster one that another node relays. */
export class Requester<
  Line extends Pick<Connection, 'caller' | 'holdFor'> = Pick<Connection, 'caller' | 'holdFor'>,
> {
  static #count = 0;
  readonly id = ++Requester.#count;
  /** What limits by address count it under. */
  readonly network: string;
  player: Player | undefined;

  constructor(readonly connection: Line) {
    this.network = networkOf(connection.caller.address);
  }

  /** A user or a guest. */
  anyone(): Player {
    if (!this.player) throw new QuizzleError('not-logged-in', 'You are not logged in.');
    return this.player;
  }

  loggedIn(): Player {
    const player = this.anyone();
    if (player.isGuest) throw new QuizzleError('not-logged-in', 'That needs an account.');
    return player;
  }

  online(): Player {
    const player = this.anyone();
    if (!player.isOnline) {
      throw new QuizzleError(
        'invalid-request',
        'This connection logged in with "online": false, so it cannot play.',
      );
    }
    return player;
  }
}

/** One connection, and whoever is logged in on it. */
export class Session extends Requester<Connection> {
  #isAdmin = false;
  #guestMs = 0;

  logIn(player: Player | undefined): void {
    if (this.user) this.#guestMs = 0;
    this.player = player;
    this.connection.maxFrameBytes = this.user ? MAX_REQUEST_BYTES : MAX_GUEST_REQUEST_BYTES;
  }

  /** The player, if they have an account. */
  get user(): Player | undefined {
    return this.player?.isGuest ? undefined : this.player;
  }

  get isAdmin(): boolean {
    return this.#isAdmin;
  }

  becomeAdmin(): void {
    this.#isAdmin = true;
    this.connection.maxFrameBytes = MAX_REQUEST_BYTES;
  }

  /** A guest may stay for as long as they play. */
  sweep(isPlaying: (guest: Player) => boolean): void {
    const { connection } = this;
    connection.sweep(this.player?.client === undefined ? undefined : HEARTBEAT);
    const mayStay = this.user || this.#isAdmin || (this.player && isPlaying(this.player));
    this.#guestMs = mayStay ? 0 : this.#guestMs + SWEEP_MS;
    // A login that waits behind a whole school's gets as long again.
    if (this.#guestMs > (connection.isBusy ? 2 : 1) * STALL_TIMEOUT_MS)
      connection.closeWith(
        new QuizzleError(
          'login-overdue',
          `A connection must log in within ${STALL_TIMEOUT_MS / 1000} seconds.`,
        ),
      );
  }

  /** Whose decks this connection looks after: the server's for an admin. */
  deckOwner(): string {
    return this.isAdmin ? SERVER : this.loggedIn().name;
  }
}

export function eventFrame(event: ServerEvent): OutgoingFrame {
  // A broadcast is encoded once.
  if (event !== latest?.event) {
    const { event: name, ...fields } = event;
    latest = { event, frame: { type: EVENTS[name].type, id: 0, payload: JSON.stringify(fields) } };
  }
  return latest.frame;
}
