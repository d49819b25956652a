import { errorFrom, explanation, QuizzleError, tlsRequired } from '../protocol/errors.js';
import {
  type Empty,
  ERROR,
  type EventName,
  type Login,
  type Reply,
  type Request,
  type RequestName,
  type ServerEvent,
  traitsOf,
} from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';
import { ClientConnection, CONNECT_TIMEOUT_MS, type Dial } from './connection.js';
import { SeenEvents } from './seen-events.js';

/** Longer than the 30 seconds for which a match waits, and than most restarts of a server. */
const KEEP_TRYING_MS = 45_000;
/** A login that is not online has a person or a script waiting on it. */
const KEEP_TRYING_OFFLINE_MS = 10_000;
/** A request that itself makes the server hang up must not be repeated for ever. */
const MAX_SENDS = 10;
const STORE_POLL_MS = 100;
const PAUSES_MS = [0, 250, 500, 1000, 2000];
const RETRYABLE = [
  'no-server',
  'connection-lost',
  'rate-limited',
  'shutting-down',
  'storage-failed',
  'internal-error',
];

type Arguments<Name extends RequestName> = Empty extends Request<Name> ? [Request<Name>?] : [Request<Name>];

/** What a reconnection needs in order to log in as the same player. */
interface ResumableLogin {
  verb: 'resume' | 'guest';
  token: string;
  online: boolean;
}

/** How a model reaches the server. It takes no `Client`, since the page replaces one that has given up. */
export type SendRequest = Client['request'];

export interface ClientOptions {
  /** Whether a login comes back by itself after a lost connection. It does unless this is `false`. */
  reconnect?: boolean;
}

/** A typed connection to a WordQuizzle server. It imports nothing from Node, so it runs in a browser too. */
export class Client {
  /** Resolves, with the reason, when the connection ends for good. */
  readonly closed: Promise<QuizzleError>;
  readonly #dial: Dial;
  readonly #reconnects: boolean;
  /** Tells the server that a returning connection is ours. It is no secret. */
  readonly #id = Math.random().toString(36).slice(2);
  readonly #listeners = new Set<(event: ServerEvent) => void>();
  readonly #connectionListeners = new Set<(isConnected: boolean) => void>();
  #connection: ClientConnection | undefined;
  #opening: Promise<ClientConnection> | undefined;
  #login: ResumableLogin | undefined;
  /** The room that this client is in, and goes back to. */
  #room: string | undefined;
  /** The code of the match that it watches. */
  #watchCode: string | undefined;
  #seen = new SeenEvents();
  #closeReason: QuizzleError | undefined;
  #resolveClosed!: (reason: QuizzleError) => void;

  private constructor(dial: Dial, { reconnect = true }: ClientOptions) {
    this.#dial = dial;
    this.#reconnects = reconnect;
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
  }

  static async open(dial: Dial, options: ClientOptions = {}): Promise<Client> {
    const client = new Client(dial, options);
    await client.#whenOpen();
    return client;
  }

  get isClosed(): boolean {
    return this.#closeReason !== undefined;
  }

  /** Sends any request of the protocol. Rejects with a `QuizzleError` if it is refused. */
  async request<Name extends RequestName>(name: Name, ...[payload]: Arguments<Name>): Promise<Reply<Name>> {
    if (traitsOf(name).logsIn) {
      this.#seen = new SeenEvents();
      this.#room = undefined;
    }
    const matchBefore = this.#seen.match;
    for (let tries = 1; ; tries++) {
      // An open connection is used without an `await`, so that a process that is exiting can still send.
      const connection = this.#connection ?? (await this.#whenOpen());
      try {
        return (await this.#send(connection, name, payload ?? {})) as Reply<Name>;
      } catch (error) {
        const isNumberedMove = name === 'move' && (payload as Request<'move'>).index !== undefined;
        const isStoreLost = (error as QuizzleError).code === 'storage-failed';
        if (isStoreLost && (name === 'answer' || isNumberedMove) && (await this.#waitForStore(connection)))
          continue;
        if (error !== connection.endReason || this.#closeReason) throw error;
        // `login-overdue` closes a connection between requests, so the server has not read this one.
        const mayRepeat =
          traitsOf(name).retry === 'repeat' ||
          isNumberedMove ||
          connection.endReason?.code === 'login-overdue';
        if (mayRepeat && tries < MAX_SENDS) continue;
        // Reconnecting can fail because this very request took effect: a new password revokes the token.
        await this.#whenOpen().catch(() => {});
        const { match } = this.#seen;
        if (traitsOf(name).retry === 'match' && match !== undefined && match !== matchBefore)
          return { match } as Reply<Name>;
        // The lost connection took the player out of the quick-match queue.
        if (name === 'quick' && tries < MAX_SENDS) continue;
        throw new QuizzleError('interrupted', 'reply-lost');
      }
    }
  }

  /** Listens to one event. Returns the way to stop. */
  on<Name extends EventName>(name: Name, listener: (event: ServerEvent<Name>) => void): () => void {
    return this.onAny((event) => {
      if (event.event === name) listener(event as unknown as ServerEvent<Name>);
    });
  }

  onAny(listener: (event: ServerEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Hears when a login loses its connection, and when it has it back. */
  onConnection(listener: (isConnected: boolean) => void): () => void {
    this.#connectionListeners.add(listener);
    return () => this.#connectionListeners.delete(listener);
  }

  close(): void {
    this.#finish(new QuizzleError('connection-lost', 'connection-closed'));
  }

  async #send(connection: ClientConnection, name: RequestName, payload: object): Promise<object> {
    if (traitsOf(name).secret && !connection.transport.isSecure) throw tlsRequired();
    const logsIn = traitsOf(name).logsIn;
    const response = name === 'respond' ? (payload as Request<'respond'>) : undefined;
    if (response) this.#seen.closeInvitation(response.invitation);
    // An answer goes back the way the invitation came.
    const byUdp =
      response && this.#seen.cameByUdp(response.invitation)
        ? await connection.channel?.respond(response)
        : undefined;
    const frame =
      byUdp ?? (await connection.exchange(name, logsIn ? { ...payload, client: this.#id } : payload));
    const reply = decodePayload(frame.payload);
    if (frame.type === ERROR) throw errorFrom(reply);

    if (logsIn) {
      const online = (payload as Request<'resume'>).online !== false;
      this.#login = { verb: name === 'guest' ? name : 'resume', token: (reply as Login).token, online };
      await this.#loggedIn(connection, reply as Login, online && name !== 'guest');
    } else if (name === 'logout' || name === 'deleteAccount') {
      this.#login = undefined;
      await this.#loggedIn(connection, undefined, false);
    } else if (name === 'leaveRoom') this.#room = undefined;
    else if (name === 'watch') this.#watchCode = (payload as Request<'watch'>).code;
    else if (name === 'unwatch') this.#seen.watched = undefined;
    else if (name === 'changePassword' && this.#login)
      this.#login.token = (reply as Reply<'changePassword'>).token;
    else if (traitsOf(name).retry === 'match') this.#seen.joined((reply as Reply<'challenge'>).match);
    else if (response?.accept) this.#seen.joined(response.invitation);
    return reply;
  }

  async #loggedIn(
    connection: ClientConnection,
    login: Login | undefined,
    getsInvitations: boolean,
  ): Promise<void> {
    connection.expectsHeartbeats = login !== undefined;
    if (this.#login?.online && login?.match) this.#seen.joined(login.match);
    const channel =
      getsInvitations && login
        ? await connection.transport.openChannel?.(login.udp, (event) => this.#emit(event, true))
        : undefined;
    connection.channel?.close();
    connection.channel = connection.endReason ? void channel?.close() : channel;
  }

  /** A cluster holds a match while it has no store, and hangs up when that is back. Returns whether it did in time. */
  async #waitForStore(connection: ClientConnection): Promise<boolean> {
    if (!this.#reconnects) return false;
    for (const listener of this.#connectionListeners) listener(false);
    for (const deadline = Date.now() + KEEP_TRYING_MS; !connection.endReason && Date.now() < deadline; )
      await new Promise((resolve) => setTimeout(resolve, STORE_POLL_MS));
    return connection.endReason !== undefined;
  }

  #whenOpen(): Promise<ClientConnection> {
    if (this.#closeReason) return Promise.reject(this.#closeReason);
    if (this.#connection) return Promise.resolve(this.#connection);
    this.#opening ??= (this.#login ? this.#reconnect(this.#login) : this.#connect())
      .then((connection) => {
        if (this.#closeReason) connection.end(this.#closeReason);
        this.#opening = undefined;
        this.#connection = connection;
        if (connection.endReason) this.#ended(connection, connection.endReason);
        else for (const listener of this.#login ? this.#connectionListeners : []) listener(true);
        return connection;
      })
      .catch((error) => {
        this.#finish(error);
        throw error;
      });
    return this.#opening;
  }

  #connect(): Promise<ClientConnection> {
    return ClientConnection.open(this.#dial, {
      event: (event) => this.#emit(event),
      ended: (connection, reason) => this.#ended(connection, reason),
    });
  }

  #ended(connection: ClientConnection, reason: QuizzleError): void {
    if (connection !== this.#connection) return;
    this.#connection = undefined;
    // A client that idled without logging in connects again with its next request.
    if (reason.code === 'login-overdue') return;
    if (
      !['connection-lost', 'timeout'].includes(reason.code) ||
      !this.#login ||
      !this.#reconnects ||
      this.#closeReason
    ) {
      this.#finish(reason);
      return;
    }
    for (const listener of this.#connectionListeners) listener(false);
    const invitation = this.#seen.openInvitation;
    if (invitation) this.#emit({ event: 'invitationWithdrawn', invitation, ...reason.toJSON() });
    this.#whenOpen().catch(() => {});
  }

  async #reconnect({ verb, token, online }: ResumableLogin): Promise<ClientConnection> {
    const deadline =
      Date.now() + (online || this.#room || this.#seen.watched ? KEEP_TRYING_MS : KEEP_TRYING_OFFLINE_MS);
    for (let tries = 0; !this.#closeReason; tries++) {
      // The jitter keeps a whole class from returning in step.
      const pause = (PAUSES_MS[Math.min(tries, PAUSES_MS.length - 1)] as number) * (0.5 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, pause));
      let connection: ClientConnection | undefined;
      const timeout = new QuizzleError('connection-lost', 'connection-dropped');
      let timer: ReturnType<typeof setTimeout> | undefined;
      try {
        connection = await this.#connect();
        timer = setTimeout(() => connection?.end(timeout), CONNECT_TIMEOUT_MS);
        if (this.#closeReason) return connection;
        await this.#send(connection, verb, { token, online, reconnect: true, match: this.#seen.match });
        await this.#rejoinRoom(connection);
        await this.#watchAgain(connection);
        return connection;
      } catch (error) {
        connection?.end(timeout);
        const { code, reason, params, message } = error as QuizzleError;
        if (code === 'already-online') throw new QuizzleError('replaced', reason, params, message);
        if (code === 'not-logged-in') throw new QuizzleError('login-ended', reason, params, message);
        if (!RETRYABLE.includes(code)) throw error;
        if (Date.now() >= deadline) throw timeout;
      } finally {
        clearTimeout(timer);
      }
    }
    throw this.#closeReason;
  }

  async #rejoinRoom(connection: ClientConnection): Promise<void> {
    const code = this.#room;
    if (code === undefined) return;
    await this.#send(connection, 'joinRoom', { code }).catch((error: QuizzleError) => {
      if (connection.endReason) throw error;
      this.#emit({ event: 'roomLeft', ...error.toJSON(), code });
    });
  }

  /** Only for a match watched by its code: rejoining a room resumes watching that room's game. */
  async #watchAgain(connection: ClientConnection): Promise<void> {
    const [match, code] = [this.#seen.watched, this.#watchCode];
    if (match === undefined || code === undefined || this.#room !== undefined) return;
    await this.#send(connection, 'watch', { code }).catch((error: QuizzleError) => {
      if (connection.endReason) throw error;
      this.#emit({
        event: 'matchCalledOff',
        match,
        code: error.code,
        ...explanation('ended-while-disconnected'),
      });
    });
  }

  #finish(reason: QuizzleError): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    this.#connection?.end(reason);
    this.#resolveClosed(reason);
  }

  #emit(event: ServerEvent, byUdp = false): void {
    if (event.event === 'room' || event.event === 'roomLeft')
      this.#room = event.event === 'room' && event.phase !== 'ended' ? event.code : undefined;
    if (event.event === 'gameRoom') this.#room = event.code;
    if (!this.#seen.isNew(event, byUdp)) return;
    for (const listener of this.#listeners) listener(event);
  }
}
