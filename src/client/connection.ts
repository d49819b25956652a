import { errorFrom, QuizzleError } from '../protocol/errors.js';
import { encodeFrames, type Frame, FrameReader, MAX_REPLY_BYTES } from '../protocol/frame.js';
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

/** What a transport gives the client. */
export interface Link {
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
export type Dial = (to: { receive(bytes: Uint8Array): void; lost(): void }) => Promise<Link>;

export interface LineOwner {
  event(event: ServerEvent): void;
  ended(line: Line, reason: QuizzleError): void;
}

/** One connection: requests and their replies, events, and the watch for its death. */
export class Line {
  link!: Link;
  channel: InvitationChannel | undefined;
  expectsHeartbeats = false;
  endReason: QuizzleError | undefined;
  readonly #owner: LineOwner;
  readonly #reader = new FrameReader(MAX_REPLY_BYTES);
  readonly #pending = new Map<number, { resolve(frame: Frame): void; reject(error: QuizzleError): void }>();
  #watch: ReturnType<typeof setInterval> | undefined;
  #silentMs = 0;
  #lastId = 0;

  private constructor(owner: LineOwner) {
    this.#owner = owner;
  }

  static async open(dial: Dial, owner: LineOwner): Promise<Line> {
    const line = new Line(owner);
    line.link = await dial({
      receive: (bytes) => line.#receive(bytes),
      lost: () => line.end(new QuizzleError('connection-lost', 'The connection to the server was lost.')),
    });
    if (!line.endReason) line.#watch = setInterval(() => line.#tick(), TICK_MS);
    return line;
  }

  /** Rejects only if the line ends first. */
  exchange(name: RequestName, payload: object): Promise<Frame> {
    if (this.endReason) return Promise.reject(this.endReason);
    this.#lastId = (this.#lastId % 0xffff_ffff) + 1;
    const id = this.#lastId;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.link.send(encodeFrames([{ type: REQUESTS[name].type, id, payload: JSON.stringify(payload) }]));
    });
  }

  end(reason: QuizzleError): void {
    if (this.endReason) return;
    this.endReason = reason;
    clearInterval(this.#watch);
    this.link?.close();
    this.channel?.close();
    this.#owner.ended(this, reason);
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  #receive(bytes: Uint8Array): void {
    if (this.endReason) return;
    this.#silentMs = 0;
    const events: ServerEvent[] = [];
    let fault: QuizzleError | undefined;
    try {
      this.#reader.push(bytes);
      for (let frame = this.#reader.next(); frame; frame = this.#reader.next()) {
        const event = eventNames.get(frame.type);
        if (event) events.push({ event, ...decodePayload(frame.payload) } as ServerEvent);
        else if (frame.type === ERROR && frame.id === 0) fault = errorFrom(decodePayload(frame.payload));
        else if (frame.type === OK || frame.type === ERROR) {
          this.#pending.get(frame.id)?.resolve(frame);
          this.#pending.delete(frame.id);
        }
      }
    } catch {
      fault = new QuizzleError('no-server', 'What answers at that address is not a WordQuizzle server.');
    }
    for (const event of events) {
      if (event.event === 'heartbeat') this.exchange('ping', {}).catch(() => {});
      else this.#owner.event(event);
      if (event.event === 'replaced') fault = new QuizzleError('replaced', event.message);
    }
    if (fault) this.end(fault);
  }

  /** Counting ticks, not time, keeps a process that was suspended from blaming the server. */
  #tick(): void {
    this.#silentMs = this.expectsHeartbeats || this.#pending.size > 0 ? this.#silentMs + TICK_MS : 0;
    if (this.#silentMs > (this.expectsHeartbeats ? SILENCE_WITH_HEARTBEATS_MS : SILENCE_BEFORE_A_REPLY_MS))
      this.end(new QuizzleError('connection-lost', 'The server stopped answering.'));
  }
}
