import { SERVER } from '../domain/decks/deck-ids.js';
import { type Caller, networkOf } from '../net/callers.js';
import { type Connection, STALL_TIMEOUT_MS, SWEEP_MS } from '../net/connection.js';
import { eventFrame, type Player } from '../play/player.js';
import { QuizzleError } from '../protocol/errors.js';
import { MAX_GUEST_REQUEST_BYTES, MAX_REQUEST_BYTES } from '../protocol/frame.js';

const REASSURE_EVERY_MS = 4 * SWEEP_MS;
const HEARTBEAT = eventFrame({ event: 'heartbeat' });

/** Whoever a request comes from: a connection, or in a cluster one that another node relays. */
export class Requester {
  static #count = 0;
  readonly id = ++Requester.#count;
  /** The key under which limits by address count it. */
  readonly network: string;
  player: Player | undefined;

  constructor({ address }: Caller) {
    this.network = networkOf(address);
  }

  /** Each of these three returns the player, or throws if the login is not of that kind. This one also takes a guest. */
  anyone(): Player {
    if (!this.player) throw new QuizzleError('not-logged-in', 'login-needed');
    return this.player;
  }

  loggedIn(): Player {
    const player = this.anyone();
    if (player.isGuest) throw new QuizzleError('not-logged-in', 'account-needed');
    return player;
  }

  online(): Player {
    const player = this.anyone();
    if (!player.isOnline) throw new QuizzleError('invalid-request', 'online-login-needed');
    return player;
  }
}

/** One connection, and whoever is logged in on it. */
export class Session extends Requester {
  #isAdmin = false;
  /** How long it has gone without an account, a match or a room. */
  #idleMs = 0;
  /** How long its password has waited to be hashed, while one does. */
  #waitingMs: number | undefined;

  constructor(readonly connection: Connection) {
    super(connection.caller);
  }

  logIn(player: Player | undefined): void {
    if (this.user) this.#idleMs = 0;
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

  resetIdleTime(): void {
    this.#idleMs = 0;
  }

  /** A password can wait a minute for its hash, behind a whole school's. That time is not held against the client. */
  async waitForPassword<Result>(hashing: Promise<Result>): Promise<Result> {
    this.#waitingMs = 0;
    try {
      return await hashing;
    } finally {
      this.#waitingMs = undefined;
    }
  }

  /** Drops a connection that has stalled, or has not logged in. A guest may stay for as long as they play. */
  sweep(isPlaying: (guest: Player) => boolean): void {
    const { connection } = this;
    connection.sweep(this.player?.client === undefined ? undefined : HEARTBEAT);
    if (this.#waitingMs !== undefined) {
      this.#waitingMs += SWEEP_MS;
      // A client gives up on a server that stays silent.
      if (this.#waitingMs % REASSURE_EVERY_MS === 0) connection.send(HEARTBEAT);
      return;
    }
    const mayStay = this.user || this.#isAdmin || (this.player && isPlaying(this.player));
    this.#idleMs = mayStay ? 0 : this.#idleMs + SWEEP_MS;
    // A request that is under way, such as a login that waits for the store, gets twice the time.
    if (this.#idleMs > (connection.isBusy ? 2 : 1) * STALL_TIMEOUT_MS)
      connection.closeWith(
        new QuizzleError('login-overdue', 'login-too-slow', { seconds: STALL_TIMEOUT_MS / 1000 }),
      );
  }

  /** Whose decks this connection looks after: the server's for an admin. */
  deckOwner(): string {
    return this.isAdmin ? SERVER : this.loggedIn().name;
  }
}
