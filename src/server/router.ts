import type { UdpAddress } from '../protocol/datagram.js';
import { publicError, QuizzleError, tlsRequired } from '../protocol/errors.js';
import type { Frame, OutgoingFrame } from '../protocol/frame.js';
import { ERROR, OK, REQUESTS, type RequestName, traitsOf } from '../protocol/messages.js';
import { decodePayload, encodePayload } from '../protocol/payload.js';
import { type ParsedRequest, parseRequest } from '../protocol/request.js';
import { accountHandlers } from './handlers/account.js';
import { adminHandlers } from './handlers/admin.js';
import { deckHandlers } from './handlers/decks.js';
import { friendHandlers } from './handlers/friends.js';
import type { Handlers, Services } from './handlers/handler.js';
import { studyHandlers } from './handlers/study.js';
import { REQUEST_COSTS } from './limits.js';
import { type Counts, countIn } from './metrics.js';
import type { Replier, Session } from './session.js';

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
        throw new QuizzleError('invalid-request', 'udpHello travels only in a datagram.');
      },
      ...accountHandlers(services),
      ...adminHandlers(services),
      ...friendHandlers(services),
      ...deckHandlers(services),
      ...services.community.handlers,
      ...studyHandlers(services),
    };
  }

  frame(session: Session, frame: Frame): void {
    const call = new Call(frame.id, session.connection, this.#explain);
    try {
      // Before anything is parsed, so that a flood of bad frames counts too.
      this.#charge(session, frame.type);
      const request = parseRequest(frame);
      countIn(this.requests, request.name);
      if (!session.connection.caller.isSecure && traitsOf(request.name).secret) throw tlsRequired();
      this.#dispatch(session, request, call)?.catch((error) => call.fail(error));
    } catch (error) {
      call.fail(error);
    }
  }

  /** Only requests that are harmless to repeat may come this way, since datagrams can be replayed. */
  datagram(datagram: Buffer, from: UdpAddress): void {
    const { community } = this.#services;
    const { channels } = community.logins;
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
        community.respond(channel.player, payload, call);
        return;
      }
      if (name === 'udpHello') channels.greet(channel, frame.id, from);
      else if (name !== 'ping')
        throw new QuizzleError('invalid-request', `${name} cannot travel in a datagram.`);
      call.ok({});
    } catch (error) {
      call.fail(error);
    }
  }

  #charge({ user, network, isAdmin }: Session, type: number): void {
    const { limits } = this.#services;
    if (!limits || isAdmin) return;
    const cost = REQUEST_COSTS.get(type) ?? 1;
    if (user) limits.requestsByUser.take(user.name, cost);
    // A guest's flood must not keep their classmates from logging in.
    else
      limits.requestsByAddress.take(
        type === REQUESTS.login.type || type === REQUESTS.resume.type ? `${network} logins` : network,
        cost,
      );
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
