import { publicError, QuizzleError } from '../protocol/errors.js';
import type { Frame, OutgoingFrame } from '../protocol/frame.js';
import { ERROR, OK, type RequestName } from '../protocol/messages.js';
import { decodePayload, encodePayload } from '../protocol/payload.js';
import { type ParsedRequest, parseRequest } from '../protocol/request.js';
import type { UdpAddress } from '../transport/listeners.js';
import { accountHandlers } from './handlers/account.js';
import { deckHandlers } from './handlers/decks.js';
import { friendHandlers } from './handlers/friends.js';
import type { Handlers, Services } from './handlers/handler.js';
import { playHandlers } from './handlers/play.js';
import { studyHandlers } from './handlers/study.js';
import type { Replier, Session } from './session.js';

class Call implements Replier<RequestName> {
  constructor(
    private readonly id: number,
    private readonly route: { reply(frame: OutgoingFrame): void },
    private readonly reportBug: Services['reportBug'],
  ) {}

  ok(payload: object): void {
    this.route.reply({ type: OK, id: this.id, payload: encodePayload(payload) });
  }

  fail(error: unknown): void {
    this.route.reply({
      type: ERROR,
      id: this.id,
      payload: encodePayload(publicError(error, this.reportBug)),
    });
  }
}

/** Takes each request to its handler, and sees that it gets one reply. */
export class Router {
  readonly #services: Services;
  readonly #handlers: Handlers;

  constructor(services: Services) {
    this.#services = services;
    this.#handlers = {
      ping: (_session, _request, reply) => reply.ok({}),
      udpHello() {
        throw new QuizzleError('invalid-request', 'udpHello travels only in a datagram.');
      },
      ...accountHandlers(services),
      ...friendHandlers(services),
      ...deckHandlers(services),
      ...playHandlers(services),
      ...studyHandlers(services),
    };
  }

  frame(session: Session, frame: Frame): void {
    const call = new Call(frame.id, session.connection, this.#services.reportBug);
    try {
      this.#dispatch(session, parseRequest(frame), call)?.catch((error) => call.fail(error));
    } catch (error) {
      call.fail(error);
    }
  }

  /** Only requests that are harmless to repeat may come this way, since datagrams can be replayed. */
  datagram(datagram: Buffer, from: UdpAddress): void {
    const { channels, challenges } = this.#services.lobby;
    const signed = channels.authenticate(datagram);
    if (!signed) return;
    const { channel, frame } = signed;
    const isRequest = frame.id !== 0 && frame.type !== OK && frame.type !== ERROR;
    const reply = (outgoing: OutgoingFrame) => isRequest && channels.send(channel, outgoing, from);
    const call = new Call(frame.id, { reply }, this.#services.reportBug);
    try {
      if (!isRequest) {
        const { invitation } = decodePayload(frame.payload) as { invitation?: unknown };
        if (frame.type === OK) channels.acknowledge(channel, invitation);
        return;
      }
      const { name, payload } = parseRequest(frame);
      if (name === 'udpHello') channels.greet(channel, frame.id, from);
      else if (name === 'respond') challenges.respond(channel.player, payload.invitation, payload.accept);
      else if (name !== 'ping')
        throw new QuizzleError('invalid-request', `${name} cannot travel in a datagram.`);
      call.ok({});
    } catch (error) {
      call.fail(error);
    }
  }

  #dispatch<Name extends RequestName>(session: Session, { name, payload }: ParsedRequest<Name>, call: Call) {
    return this.#handlers[name](session, payload, call) ?? undefined;
  }
}
