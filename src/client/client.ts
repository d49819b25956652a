import { errorFrom, QuizzleError } from '../protocol/errors.js';
import { encodeFrames, type Frame, FrameReader, MAX_REPLY_BYTES } from '../protocol/frame.js';
import {
  type Empty,
  ERROR,
  EVENTS,
  type EventName,
  type Login,
  namesByType,
  OK,
  REQUESTS,
  type Reply,
  type Request,
  type RequestName,
  type ServerEvent,
} from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';

/** Well above the slowest honest reply: a challenge, or a login behind a whole school's. */
const REPLY_TIMEOUT_MS = 60_000;
const REMEMBERED_INVITATIONS = 16;
const eventNames = namesByType(EVENTS);

/** The main connection. Its owner passes what arrives to `Client.receive`, and its end to `Client.disconnected`. */
export interface Link {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

/** The UDP side of an online login, where the platform has UDP. */
export interface InvitationChannel {
  /** Resolves to the server's reply, or to nothing if UDP stayed silent. */
  respond(payload: Request<'respond'>): Promise<Frame | undefined>;
  close(): void;
}

export type OpenInvitationChannel = (
  keys: Login['udp'],
  invited: (invitation: ServerEvent<'invitation'>) => void,
) => Promise<InvitationChannel>;

type Arguments<Name extends RequestName> = Empty extends Request<Name> ? [Request<Name>?] : [Request<Name>];

/** A typed connection to a WordQuizzle server. It imports nothing from Node, so it runs in a browser too. */
export class Client {
  /** Resolves, with the reason, when the connection ends. */
  readonly closed: Promise<QuizzleError>;
  readonly #link: Link;
  readonly #openChannel: OpenInvitationChannel | undefined;
  readonly #reader = new FrameReader(MAX_REPLY_BYTES);
  readonly #pending = new Map<number, { resolve(frame: Frame): void; reject(error: QuizzleError): void }>();
  readonly #listeners = new Set<(event: ServerEvent) => void>();
  #seenInvitations: { id: string; byUdp: boolean }[] = [];
  #channel: InvitationChannel | undefined;
  #lastId = 0;
  #closeReason: QuizzleError | undefined;
  #resolveClosed!: (reason: QuizzleError) => void;

  constructor(link: Link, openChannel?: OpenInvitationChannel) {
    this.#link = link;
    this.#openChannel = openChannel;
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
  }

  /** Sends any request of the protocol. Rejects with a `QuizzleError` if it is refused. */
  async request<Name extends RequestName>(name: Name, ...[payload]: Arguments<Name>): Promise<Reply<Name>> {
    const frame = await (name === 'respond'
      ? this.#respond(payload as Request<'respond'>)
      : this.#exchange(name, payload));
    const reply = decodePayload(frame.payload);
    if (frame.type === ERROR) throw errorFrom(reply);
    if (name === 'login' || name === 'resume' || name === 'logout') {
      const isOnline = name !== 'logout' && (payload as Request<'resume'>).online !== false;
      await this.#useChannel(isOnline ? (reply as Login).udp : undefined);
    }
    return reply as Reply<Name>;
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

  close(): void {
    this.disconnected(new QuizzleError('connection-lost', 'The connection was closed.'));
  }

  receive(bytes: Uint8Array): void {
    const events: ServerEvent[] = [];
    let fault: QuizzleError | undefined;
    try {
      this.#reader.push(bytes);
      for (let frame = this.#reader.next(); frame; frame = this.#reader.next()) {
        const event = eventNames.get(frame.type);
        if (event) events.push({ event, ...decodePayload(frame.payload) } as ServerEvent);
        else if (frame.type === ERROR && frame.id === 0) fault = errorFrom(decodePayload(frame.payload));
        else if (frame.type === OK || frame.type === ERROR) this.#pending.get(frame.id)?.resolve(frame);
      }
    } catch {
      fault = new QuizzleError('no-server', 'What answers at that address is not a WordQuizzle server.');
    }
    for (const event of events) this.#emit(event);
    if (fault) this.disconnected(fault);
  }

  disconnected(reason = new QuizzleError('connection-lost', 'The connection to the server was lost.')): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    this.#link.close();
    this.#channel?.close();
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#resolveClosed(reason);
  }

  async #exchange(name: RequestName, payload: object = {}): Promise<Frame> {
    if (this.#closeReason) throw this.#closeReason;
    this.#lastId = (this.#lastId % 0xffff_ffff) + 1;
    const id = this.#lastId;
    const timer = setTimeout(
      () => this.disconnected(new QuizzleError('connection-lost', 'The server stopped answering.')),
      REPLY_TIMEOUT_MS,
    );
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject });
        this.#link.send(encodeFrames([{ type: REQUESTS[name].type, id, payload: JSON.stringify(payload) }]));
      });
    } finally {
      clearTimeout(timer);
      this.#pending.delete(id);
    }
  }

  /** An answer goes back the way the invitation came. */
  async #respond(payload: Request<'respond'>): Promise<Frame> {
    const cameByUdp = this.#seenInvitations.some(({ id, byUdp }) => byUdp && id === payload.invitation);
    const reply = cameByUdp ? await this.#channel?.respond(payload) : undefined;
    return reply ?? this.#exchange('respond', payload);
  }

  async #useChannel(keys: Login['udp'] | undefined): Promise<void> {
    const channel = keys && (await this.#openChannel?.(keys, (invitation) => this.#emit(invitation, true)));
    this.#channel?.close();
    this.#channel = channel;
    if (this.#closeReason) channel?.close();
  }

  #emit(event: ServerEvent, byUdp = false): void {
    if (event.event === 'invitation' || event.event === 'invitationWithdrawn') {
      // An invitation may come several times, by both ways, and even after its withdrawal.
      const isNew = !this.#seenInvitations.some(({ id }) => id === event.invitation);
      if (isNew) {
        const seen = { id: event.invitation, byUdp };
        this.#seenInvitations = [...this.#seenInvitations, seen].slice(-REMEMBERED_INVITATIONS);
      } else if (event.event === 'invitation') return;
    }
    for (const listener of this.#listeners) listener(event);
    if (event.event === 'replaced') this.disconnected(new QuizzleError('replaced', event.message));
  }
}
