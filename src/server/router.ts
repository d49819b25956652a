import { modeSummaries } from '../games/modes.js';
import type { Replier } from '../play/player.js';
import type { UdpAddress } from '../protocol/datagram.js';
import { publicError, QuizzleError, tlsRequired } from '../protocol/errors.js';
import type { Frame, OutgoingFrame } from '../protocol/frame.js';
import { ERROR, namesByType, OK, REQUESTS, type RequestName, traitsOf } from '../protocol/messages.js';
import { decodePayload, encodePayload } from '../protocol/payload.js';
import { type ParsedRequest, parseRequest } from '../protocol/request.js';
import { accountHandlers } from './handlers/account.js';
import { adminHandlers } from './handlers/admin.js';
import { appealHandlers } from './handlers/appeals.js';
import { assignmentHandlers } from './handlers/assignments.js';
import { classHandlers } from './handlers/classes.js';
import { roomOpeningHandlers } from './handlers/closed-decks.js';
import { dailyHandlers } from './handlers/daily.js';
import { deckHandlers } from './handlers/decks.js';
import { friendHandlers } from './handlers/friends.js';
import type { Handlers } from './handlers/handler.js';
import { learningHandlers } from './handlers/learning.js';
import { ratingHandlers } from './handlers/ratings.js';
import { registrationHandlers } from './handlers/registration.js';
import { resultHandlers } from './handlers/results.js';
import { transferHandlers } from './handlers/transfer.js';
import { type Counts, countIn } from './metrics.js';
import type { Services } from './services.js';
import type { Session } from './session.js';

const NAMES = namesByType(REQUESTS);

class Call implements Replier<RequestName> {
  constructor(
    private readonly id: number,
    private readonly route: { reply(frame: OutgoingFrame): void },
    private readonly explain: (error: unknown) => QuizzleError,
  ) {}

  ok(payload: object): void {
    this.route.reply({ type: OK, id: this.id, payload: encodePayload(payload) });
  }

  fail(error: unknown): void {
    this.route.reply({ type: ERROR, id: this.id, payload: encodePayload(this.explain(error)) });
  }
}

/** Takes each request to its handler, and sees that it gets one reply. */
export class Router {
  readonly requests: Counts = new Map();
  readonly errors: Counts = new Map();
  readonly #services: Services;
  readonly #handlers: Handlers;

  constructor(services: Services) {
    this.#services = services;
    this.#handlers = {
      ping: (_session, _request, reply) => reply.ok({}),
      tunnel: ({ connection }, _request, reply) => reply.ok(services.openTunnel(connection.caller)),
      udpHello() {
        throw new QuizzleError('invalid-request', 'only-in-datagram');
      },
      ...accountHandlers(services),
      ...registrationHandlers(services),
      ...adminHandlers(services),
      ...friendHandlers(services),
      ...classHandlers(services),
      ...ratingHandlers(services),
      ...deckHandlers(services),
      ...services.presence.handlers,
      ...roomOpeningHandlers(services),
      ...learningHandlers(services),
      ...appealHandlers(services),
      ...dailyHandlers(services),
      ...assignmentHandlers(services),
      ...resultHandlers(services),
      ...transferHandlers(services),
      modes: (_session, _request, reply) => reply.ok({ modes: modeSummaries() }),
    };
  }

  frame(session: Session, frame: Frame): void {
    const call = new Call(frame.id, session.connection, this.#explain);
    try {
      // The rate limit is charged before anything is parsed, so that a flood of bad frames counts too.
      const name = NAMES.get(frame.type);
      this.#charge(session, name);
      if (name && traitsOf(name).cost) session.connection.holdFor(this.#handleCostly(session, frame, call));
      else this.#handle(session, frame, call);
    } catch (error) {
      call.fail(error);
    }
  }

  /** Only requests that are harmless to repeat may come this way, since datagrams can be replayed. */
  datagram(datagram: Buffer, from: UdpAddress): void {
    const { presence } = this.#services;
    const { channels } = presence.logins;
    const signed = channels.authenticate(datagram);
    if (!signed) return;
    const { channel, frame } = signed;
    if (this.#services.limits?.datagrams.tryTake(channel.player.name) === false) return;
    const isRequest = frame.id !== 0 && frame.type !== OK && frame.type !== ERROR;
    const reply = (outgoing: OutgoingFrame) => isRequest && channels.send(channel, outgoing, from);
    const call = new Call(frame.id, { reply }, this.#explain);
    try {
      if (!isRequest) {
        const { invitation } = decodePayload(frame.payload) as { invitation?: unknown };
        if (frame.type === OK) channels.acknowledge(channel, invitation);
        return;
      }
      const { name, payload } = parseRequest(frame);
      if (name === 'respond') {
        presence.respond(channel.player, payload, call);
        return;
      }
      if (name === 'udpHello') channels.greet(channel, frame.id, from);
      else if (name !== 'ping')
        throw new QuizzleError('invalid-request', 'not-in-datagram', { request: name });
      call.ok({});
    } catch (error) {
      call.fail(error);
    }
  }

  #handle(session: Session, frame: Frame, call: Call): Promise<void> | undefined {
    const request = parseRequest(frame);
    countIn(this.requests, request.name);
    const { secret, admin, serial, lobby, cost } = traitsOf(request.name);
    if (secret && !session.connection.caller.isSecure) throw tlsRequired();
    if (admin && !session.isAdmin) throw new QuizzleError('not-logged-in', 'admin-only');
    const work = this.#dispatch(session, request, call)?.catch((error) => call.fail(error));
    if (work && (serial || lobby) && !cost) session.connection.holdFor(work);
    return work;
  }

  /** Only these count against the limit on work, so that past it a player can still answer and a classmate log in. */
  #handleCostly(session: Session, frame: Frame, call: Call): Promise<void> {
    const { limits, sessions } = this.#services;
    const sender = sessions.senderOf(session);
    const handle = () => {
      const { user, network, isAdmin } = session;
      if (!isAdmin) (user ? limits?.workByUser : limits?.workByAddress)?.check(user?.name ?? network, 0);
      // A refusal is not charged, or the wait that it states would be too short.
      return sender.runCostly(() => this.#handle(session, frame, call));
    };
    return sender.admitCostly(handle).catch((error) => call.fail(error));
  }

  #charge({ id, user, network, isAdmin }: Session, name: RequestName | undefined): void {
    const { limits } = this.#services;
    if (!limits || isAdmin) return;
    const { cost, logsIn, lobby } = name ? traitsOf(name) : {};
    if (user) limits.requestsByUser.take(user.name, cost);
    // One pupil's flood must not keep the others at that address from getting in and playing.
    else if (logsIn || lobby || name === 'register') limits.requestsByConnection.take(String(id), cost);
    else limits.requestsByAddress.take(network, cost);
  }

  readonly #explain = (error: unknown): QuizzleError => {
    const told = publicError(error, this.#services.reportBug);
    countIn(this.errors, told.code);
    return told;
  };

  #dispatch<Name extends RequestName>(session: Session, { name, payload }: ParsedRequest<Name>, call: Call) {
    return this.#handlers[name](session, payload, call) ?? undefined;
  }
}
