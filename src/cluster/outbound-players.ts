import type { Cancel } from '../base/clock.js';
import type { Player, Replier } from '../play/player.js';
import { errorFrom, QuizzleError } from '../protocol/errors.js';
import type { RequestName } from '../protocol/messages.js';
import { Encoded } from '../protocol/payload.js';
import type { Session } from '../server/session.js';
import type { UdpChannels } from '../server/udp-channels.js';
import { storeDown } from '../storage/redis/connection.js';
import type { Claims } from './mesh/claims.js';
import type { Membership } from './mesh/membership.js';
import type { ForwardedRequest, ToHome, ToHost } from './mesh/messages.js';

/** A delay of these would count against the player. */
const TIMED_REQUESTS = new Set<RequestName>(['move', 'answerInRoom']);

type Answer = Extract<ToHome, { kind: 'entered' | 'declined' | 'taken' | 'moved' }>;
type Entering = Pick<Extract<ToHost, { kind: 'enter' }>, 'match' | 'isOptional'>;

interface Visit {
  id: string;
  host: string;
  session: Session;
  player: Player;
  calls: Map<number, Replier<RequestName>>;
  /** Gets the host's answer to the latest `enter` or `ask`, or nothing if the visit ends first. */
  answered?(answer?: Answer): void;
  stopInviting?: Cancel;
  hasEntered?: boolean;
  isTakingPart?: boolean;
}

/** The logins of this node, each in the lobby of its host: their requests go there, and its events come back. */
export class OutboundPlayers {
  readonly #membership: Membership;
  readonly #claims: Claims;
  readonly #channels: UdpChannels;
  readonly #byId = new Map<string, Visit>();
  readonly #byPlayer = new Map<Player, Visit>();
  readonly #congested = new Set<Visit>();
  #count = 0;

  constructor(membership: Membership, claims: Claims, channels: UdpChannels) {
    this.#membership = membership;
    this.#claims = claims;
    this.#channels = channels;
  }

  hostOf(player: Player): string | undefined {
    return this.#byPlayer.get(player)?.host;
  }

  isTakingPart(player: Player): boolean {
    return this.#byPlayer.get(player)?.isTakingPart === true;
  }

  /** For an online login: at the node that has their match, or else here. `welcome` is called before any event is sent. */
  async begin(
    session: Session,
    player: Player,
    match: string | undefined,
    welcome: (match?: string) => void,
  ): Promise<void> {
    const { bus } = this.#membership;
    for (let answer: Answer | undefined; answer?.kind !== 'entered'; ) {
      const owner = answer ? '' : await this.#claims.ownerOf({ kind: 'player', name: player.name });
      if (session.player !== player) return;
      const host = owner || bus.id;
      answer = await this.#enter(session, player, host, { match, isOptional: host !== bus.id }, welcome);
    }
  }

  /** For a request that its host handles at once, so that later ones need not wait for it. Returns whether they have a host. */
  askNow(player: Player, request: ForwardedRequest, reply: Replier<RequestName>, isDatagram?: true): boolean {
    const visit = this.#byPlayer.get(player);
    if (visit)
      this.#send(visit, {
        kind: 'ask',
        visit: visit.id,
        call: this.#call(visit, reply),
        request,
        isDatagram,
      });
    return visit !== undefined;
  }

  /** Resolves when a host has taken the request up, which may be long before its reply. */
  async ask(
    session: Session,
    player: Player,
    forwarded: ForwardedRequest,
    reply: Replier<RequestName>,
  ): Promise<void> {
    let [request, host] = [forwarded, this.#membership.bus.id];
    for (let moves = 0; session.player === player; moves++) {
      if (!this.#byPlayer.has(player)) await this.#enter(session, player, host, {});
      const visit = this.#byPlayer.get(player);
      if (!visit) {
        // The node died on the way. Back here, the request finds out what has become of its routing key.
        host = this.#membership.bus.id;
        continue;
      }
      const call = this.#call(visit, reply);
      this.#send(visit, { kind: 'ask', visit: visit.id, call, request, moves });
      const answer = await new Promise<Answer | undefined>((resolve) => {
        visit.answered = (answer) => {
          if (answer?.kind === 'moved') visit.calls.delete(call);
          resolve(answer);
        };
      });
      if (answer?.kind !== 'moved') return;
      [request, host] = [answer.again, answer.node];
    }
  }

  end(player: Player): void {
    const visit = this.#byPlayer.get(player);
    if (!visit) return;
    this.#send(visit, { kind: 'leave', visit: visit.id });
    this.#forget(visit, new QuizzleError('offline', 'went-offline', { name: player.name }));
  }

  storeLost(): void {
    for (const visit of this.#byId.values()) this.#forget(visit, storeDown());
  }

  hostGone(node: string): void {
    for (const visit of this.#byId.values()) if (visit.host === node) this.#hangUp(visit);
  }

  /** A host sends no ticks to a client that is not reading, so nothing else would show that it has caught up. */
  checkCongested(): void {
    for (const visit of this.#congested) this.#noteCongestion(visit);
  }

  receive(message: ToHome): void {
    const visit = this.#byId.get(message.visit);
    if (!visit) return;
    const { player, calls } = visit;
    switch (message.kind) {
      case 'event':
        player.connection.send({ type: message.type, id: 0, payload: message.json });
        this.#noteCongestion(visit);
        break;
      case 'reply':
      case 'refusal':
        if (message.kind === 'reply') calls.get(message.call)?.ok(new Encoded(message.json));
        else calls.get(message.call)?.fail(errorFrom(message.error));
        calls.delete(message.call);
        break;
      case 'invite':
        visit.stopInviting?.();
        visit.stopInviting = message.invitation && this.#channels.deliver(player, message.invitation);
        break;
      case 'takingPart':
        visit.isTakingPart = message.isTakingPart;
        break;
      case 'evicted':
        this.#hangUp(visit);
        break;
      default: {
        const { answered } = visit;
        visit.answered = undefined;
        answered?.(message);
        if (message.kind === 'declined' || message.kind === 'moved') this.#forget(visit, storeDown());
      }
    }
  }

  /** Starts a visit, and resolves to the host's answer, or to nothing if the host has died. */
  async #enter(
    session: Session,
    player: Player,
    host: string,
    entering: Entering,
    welcome?: (match?: string) => void,
  ): Promise<Answer | undefined> {
    const { bus } = this.#membership;
    if (!bus.id) throw storeDown();
    if (!this.#membership.isLive(host)) return undefined;
    const visit: Visit = { id: bus.id + ++this.#count, host, session, player, calls: new Map() };
    this.#byId.set(visit.id, visit);
    this.#byPlayer.set(player, visit);
    const { name, isOnline } = player;
    this.#send(visit, {
      kind: 'enter',
      visit: visit.id,
      name,
      isOnline,
      caller: session.connection.caller,
      ...entering,
    });
    return new Promise((resolve) => {
      visit.answered = (answer) => {
        visit.hasEntered = answer?.kind === 'entered';
        if (answer?.kind === 'entered') welcome?.(answer.match);
        resolve(answer);
      };
    });
  }

  #call(visit: Visit, reply: Replier<RequestName>): number {
    visit.calls.set(++this.#count, reply);
    return this.#count;
  }

  #send({ host }: Visit, message: ToHost): void {
    const { bus } = this.#membership;
    bus.sendToHost(message, host);
    if (message.kind === 'ask' && TIMED_REQUESTS.has(message.request.name)) bus.hurry();
  }

  #noteCongestion(visit: Visit): void {
    const { isCongested } = visit.player.connection;
    if (isCongested === this.#congested.has(visit)) return;
    if (isCongested) this.#congested.add(visit);
    else this.#congested.delete(visit);
    this.#send(visit, { kind: 'congested', visit: visit.id, isCongested });
  }

  /** Their client comes back as after any lost connection, sends again what it may, and hears what has become of its match. */
  #hangUp(visit: Visit): void {
    if (visit.hasEntered) visit.session.connection.close();
    this.#forget(visit, storeDown());
  }

  #forget(visit: Visit, reason: QuizzleError): void {
    if (!this.#byId.delete(visit.id)) return;
    this.#byPlayer.delete(visit.player);
    this.#congested.delete(visit);
    visit.stopInviting?.();
    for (const reply of visit.calls.values()) reply.fail(reason);
    visit.answered?.();
  }
}
