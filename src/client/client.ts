import { errorFrom, QuizzleError, tlsRequired } from '../protocol/errors.js';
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
import { CONNECT_TIMEOUT_MS, type Dial, Line } from './connection.js';
import { Story } from './seen-events.js';

/** Longer than the 30 seconds for which a match waits, and than most restarts of a server. */
const KEEP_TRYING_MS = 45_000;
/** A login that is not online has a person or a script waiting on it. */
const KEEP_TRYING_OFFLINE_MS = 10_000;
/** So that a request which itself costs the connection is not sent for ever. */
const MAX_SENDS = 10;
const LOOK_MS = 100;
const PAUSES_MS = [0, 250, 500, 1000, 2000];
const WORTH_ANOTHER_TRY = [
  'no-server',
  'connection-lost',
  'rate-limited',
  'shutting-down',
  'storage-failed',
  'internal-error',
];

type Arguments<Name extends RequestName> = Empty extends Request<Name> ? [Request<Name>?] : [Request<Name>];

/** How to come back as the same player. */
interface Return {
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
  readonly #watchers = new Set<(isConnected: boolean) => void>();
  #line: Line | undefined;
  #opening: Promise<Line> | undefined;
  #login: Return | undefined;
  /** The room that this client is in, and goes back to. */
  #room: string | undefined;
  /** The code of the match that it watches. */
  #watchCode: string | undefined;
  #story = new Story();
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
      this.#story = new Story();
      this.#room = undefined;
    }
    const matchBefore = this.#story.match;
    for (let tries = 1; ; tries++) {
      // Not awaited if it is open, so that a process that is exiting can still send.
      const line = this.#line ?? (await this.#whenOpen());
      try {
        return (await this.#send(line, name, payload ?? {})) as Reply<Name>;
      } catch (error) {
        const isNumberedMove = name === 'move' && (payload as Request<'move'>).index !== undefined;
        const isStoreLost = (error as QuizzleError).code === 'storage-failed';
        if (isStoreLost && (name === 'answer' || isNumberedMove) && (await this.#waitForStore(line)))
          continue;
        if (error !== line.endReason || this.#closeReason) throw error;
        // A guest is dropped between requests, so this one was not read.
        const mayRepeat =
          traitsOf(name).retry === 'repeat' || isNumberedMove || line.endReason?.code === 'login-overdue';
        if (mayRepeat && tries < MAX_SENDS) continue;
        // If there is no way back, it may be because this request took effect, as a new password does.
        await this.#whenOpen().catch(() => {});
        const { match } = this.#story;
        if (traitsOf(name).retry === 'match' && match !== undefined && match !== matchBefore)
          return { match } as Reply<Name>;
        // The lost connection took them out of the queue.
        if (name === 'quick' && tries < MAX_SENDS) continue;
        throw new QuizzleError(
          'interrupted',
          'The connection dropped before the reply, so that may not have taken effect.',
        );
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
    this.#watchers.add(listener);
    return () => this.#watchers.delete(listener);
  }

  close(): void {
    this.#finish(new QuizzleError('connection-lost', 'The connection was closed.'));
  }

  async #send(line: Line, name: RequestName, payload: object): Promise<object> {
    if (traitsOf(name).secret && !line.link.isSecure) throw tlsRequired();
    const logsIn = traitsOf(name).logsIn;
    const response = name === 'respond' ? (payload as Request<'respond'>) : undefined;
    if (response) this.#story.closeInvitation(response.invitation);
    // An answer goes back the way the invitation came.
    const byUdp =
      response && this.#story.cameByUdp(response.invitation)
        ? await line.channel?.respond(response)
        : undefined;
    const frame = byUdp ?? (await line.exchange(name, logsIn ? { ...payload, client: this.#id } : payload));
    const reply = decodePayload(frame.payload);
    if (frame.type === ERROR) throw errorFrom(reply);

    if (logsIn) {
      const online = (payload as Request<'resume'>).online !== false;
      this.#login = { verb: name === 'guest' ? name : 'resume', token: (reply as Login).token, online };
      await this.#loggedIn(line, reply as Login, online && name !== 'guest');
    } else if (name === 'logout' || name === 'deleteAccount') {
      this.#login = undefined;
      await this.#loggedIn(line, undefined, false);
    } else if (name === 'leaveRoom') this.#room = undefined;
    else if (name === 'watch') this.#watchCode = (payload as Request<'watch'>).code;
    else if (name === 'unwatch') this.#story.watched = undefined;
    else if (name === 'changePassword' && this.#login)
      this.#login.token = (reply as Reply<'changePassword'>).token;
    else if (traitsOf(name).retry === 'match') this.#story.joined((reply as Reply<'challenge'>).match);
    else if (response?.accept) this.#story.joined(response.invitation);
    return reply;
  }

  async #loggedIn(line: Line, login: Login | undefined, getsInvitations: boolean): Promise<void> {
    line.expectsHeartbeats = login !== undefined;
    if (this.#login?.online && login?.match) this.#story.joined(login.match);
    const channel =
      getsInvitations && login
        ? await line.link.openChannel?.(login.udp, (event) => this.#emit(event, true))
        : undefined;
    line.channel?.close();
    line.channel = line.endReason ? void channel?.close() : channel;
  }

  /** A cluster holds a match while it has no store, and hangs up when that is back. Returns whether it did in time. */
  async #waitForStore(line: Line): Promise<boolean> {
    if (!this.#reconnects) return false;
    for (const watcher of this.#watchers) watcher(false);
    for (const deadline = Date.now() + KEEP_TRYING_MS; !line.endReason && Date.now() < deadline; )
      await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    return line.endReason !== undefined;
  }

  #whenOpen(): Promise<Line> {
    if (this.#closeReason) return Promise.reject(this.#closeReason);
    if (this.#line) return Promise.resolve(this.#line);
    this.#opening ??= (this.#login ? this.#comeBack(this.#login) : this.#openLine())
      .then((line) => {
        if (this.#closeReason) line.end(this.#closeReason);
        this.#opening = undefined;
        this.#line = line;
        if (line.endReason) this.#ended(line, line.endReason);
        else for (const watcher of this.#login ? this.#watchers : []) watcher(true);
        return line;
      })
      .catch((error) => {
        this.#finish(error);
        throw error;
      });
    return this.#opening;
  }

  #openLine(): Promise<Line> {
    return Line.open(this.#dial, {
      event: (event) => this.#emit(event),
      ended: (line, reason) => this.#ended(line, reason),
    });
  }

  #ended(line: Line, reason: QuizzleError): void {
    if (line !== this.#line) return;
    this.#line = undefined;
    // A guest who has been idle connects again with the next request.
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
    for (const watcher of this.#watchers) watcher(false);
    const invitation = this.#story.openInvitation;
    if (invitation) this.#emit({ event: 'invitationWithdrawn', invitation, ...reason.toJSON() });
    this.#whenOpen().catch(() => {});
  }

  async #comeBack({ verb, token, online }: Return): Promise<Line> {
    const deadline =
      Date.now() + (online || this.#room || this.#story.watched ? KEEP_TRYING_MS : KEEP_TRYING_OFFLINE_MS);
    for (let tries = 0; !this.#closeReason; tries++) {
      // The jitter keeps a whole class from returning in step.
      const pause = (PAUSES_MS[Math.min(tries, PAUSES_MS.length - 1)] as number) * (0.5 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, pause));
      let line: Line | undefined;
      const timeout = new QuizzleError('connection-lost', 'The connection to the server was lost.');
      let timer: ReturnType<typeof setTimeout> | undefined;
      try {
        line = await this.#openLine();
        timer = setTimeout(() => line?.end(timeout), CONNECT_TIMEOUT_MS);
        if (this.#closeReason) return line;
        await this.#send(line, verb, { token, online, reconnect: true, match: this.#story.match });
        await this.#rejoinRoom(line);
        await this.#watchAgain(line);
        return line;
      } catch (error) {
        line?.end(timeout);
        const { code, message } = error as QuizzleError;
        if (code === 'already-online') throw new QuizzleError('replaced', message);
        if (code === 'not-logged-in') throw new QuizzleError('login-ended', message);
        if (!WORTH_ANOTHER_TRY.includes(code)) throw error;
        if (Date.now() >= deadline) throw timeout;
      } finally {
        clearTimeout(timer);
      }
    }
    throw this.#closeReason;
  }

  async #rejoinRoom(line: Line): Promise<void> {
    const code = this.#room;
    if (code === undefined) return;
    await this.#send(line, 'joinRoom', { code }).catch((error: QuizzleError) => {
      if (line.endReason) throw error;
      this.#emit({ event: 'roomLeft', code, message: error.message });
    });
  }

  /** A room sees to its own watchers. */
  async #watchAgain(line: Line): Promise<void> {
    const [match, code] = [this.#story.watched, this.#watchCode];
    if (match === undefined || code === undefined || this.#room !== undefined) return;
    await this.#send(line, 'watch', { code }).catch((error: QuizzleError) => {
      if (line.endReason) throw error;
      this.#emit({
        event: 'matchCalledOff',
        match,
        code: error.code,
        message: 'It ended while the connection was lost.',
      });
    });
  }

  #finish(reason: QuizzleError): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    this.#line?.end(reason);
    this.#resolveClosed(reason);
  }

  #emit(event: ServerEvent, byUdp = false): void {
    if (event.event === 'room' || event.event === 'roomLeft')
      this.#room = event.event === 'room' && event.phase !== 'ended' ? event.code : undefined;
    if (event.event === 'gameRoom') this.#room = event.code;
    if (!this.#story.isNews(event, byUdp)) return;
    for (const listener of this.#listeners) listener(event);
  }
}
