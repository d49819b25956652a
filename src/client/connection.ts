import { errorFrom, QuizzleError } from '../protocol/errors.js';
import { encodeFrame, type Frame, FrameReader, MAX_REPLY_BYTES } from '../protocol/frame.js';
import {
  ERROR,
  EVENTS,
  type Login,
  namesByType,
  OK,
  REQUESTS,
  type Request,
  type RequestName,
  type ServerEvent,
} from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';

export const CONNECT_TIMEOUT_MS = 5000;
const TICK_MS = 2000;
/** The server sends something at least every 12.5 seconds to a client that is logged in. */
const SILENCE_WITH_HEARTBEATS_MS = 16_000;
/** Well above the slowest honest reply: a login behind a whole school's. */
const SILENCE_BEFORE_A_REPLY_MS = 60_000;
const eventNames = namesByType(EVENTS);

/** The UDP side of an online login, where the platform has UDP. */
export interface InvitationChannel {
  /** Resolves to the server's reply, or to nothing if UDP stayed silent. */
  respond(payload: Request<'respond'>): Promise<Frame | undefined>;
  close(): void;
}

/** A stream of bytes to the server: TCP, a WebSocket or the UDP tunnel. */
export interface Transport {
  /** Whether a password may go over it. */
  isSecure: boolean;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
  openChannel?(
    keys: Login['udp'],
    invited: (invitation: ServerEvent<'invitation'>) => void,
  ): Promise<InvitationChannel>;
}

/** Opens a connection, and passes on what arrives and its end. */
export type Dial = (to: { receive(bytes: Uint8Array): void; lost(): void }) => Promise<Transport>;

export interface ConnectionOwner {
  event(event: ServerEvent): void;
  ended(connection: ClientConnection, reason: QuizzleError): void;
}

/** One connection: requests and their replies, events, and noticing when the server has gone silent. */
export class ClientConnection {
  transport!: Transport;
  channel: InvitationChannel | undefined;
  expectsHeartbeats = false;
  endReason: QuizzleError | undefined;
  readonly #owner: ConnectionOwner;
  readonly #reader = new FrameReader(MAX_REPLY_BYTES);
  readonly #pending = new Map<number, { resolve(frame: Frame): void; reject(error: QuizzleError): void }>();
  #silenceTimer: ReturnType<typeof setInterval> | undefined;
  #silentMs = 0;
  #lastId = 0;

  private constructor(owner: ConnectionOwner) {
    this.#owner = owner;
  }

  static async open(dial: Dial, owner: ConnectionOwner): Promise<ClientConnection> {
    const connection = new ClientConnection(owner);
    connection.transport = await dial({
      receive: (bytes) => connection.#receive(bytes),
      lost: () => connection.end(new QuizzleError('connection-lost', 'connection-dropped')),
    });
    if (!connection.endReason) connection.#silenceTimer = setInterval(() => connection.#tick(), TICK_MS);
    return connection;
  }

  /** Rejects only if the connection ends first. */
  exchange(name: RequestName, payload: object): Promise<Frame> {
    if (this.endReason) return Promise.reject(this.endReason);
    this.#lastId = (this.#lastId % 0xffff_ffff) + 1;
    const id = this.#lastId;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.transport.send(encodeFrame(REQUESTS[name].type, id, JSON.stringify(payload)));
    });
  }

  end(reason: QuizzleError): void {
    if (this.endReason) return;
    this.endReason = reason;
    clearInterval(this.#silenceTimer);
    this.transport?.close();
    this.channel?.close();
    this.#owner.ended(this, reason);
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  #receive(bytes: Uint8Array): void {
    if (this.endReason) return;
    this.#silentMs = 0;
    const events: ServerEvent[] = [];
    let failure: QuizzleError | undefined;
    try {
      this.#reader.push(bytes);
      for (let frame = this.#reader.next(); frame; frame = this.#reader.next()) {
        const event = eventNames.get(frame.type);
        if (event) events.push({ event, ...decodePayload(frame.payload) } as ServerEvent);
        else if (frame.type === ERROR && frame.id === 0) failure = errorFrom(decodePayload(frame.payload));
        else if (frame.type === OK || frame.type === ERROR) {
          this.#pending.get(frame.id)?.resolve(frame);
          this.#pending.delete(frame.id);
        }
      }
    } catch {
      failure = new QuizzleError('no-server', 'foreign-server');
    }
    for (const event of events) {
      if (event.event === 'heartbeat') this.exchange('ping', {}).catch(() => {});
      else this.#owner.event(event);
      if (event.event === 'replaced')
        failure = new QuizzleError('replaced', event.reason, event.params, event.message);
    }
    if (failure) this.end(failure);
  }

  /** Counting ticks, not time, keeps a process that was suspended from blaming the server. */
  #tick(): void {
    this.#silentMs = this.expectsHeartbeats || this.#pending.size > 0 ? this.#silentMs + TICK_MS : 0;
    if (this.#silentMs > (this.expectsHeartbeats ? SILENCE_WITH_HEARTBEATS_MS : SILENCE_BEFORE_A_REPLY_MS))
      this.end(new QuizzleError('connection-lost', 'server-silent'));
  }
}
