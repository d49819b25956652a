import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerNotice } from '../play/notices.js';
import type { Player, Replier } from '../play/player.js';
import { QuizzleError } from '../protocol/errors.js';
import {
  type CheckedRequest,
  type LobbyRequest,
  type Login,
  type RequestName,
  traitsOf,
} from '../protocol/messages.js';
import type { Handler } from '../server/handlers/handler.js';
import { type Applicant, type Entry, Logins } from '../server/logins.js';
import type { Presence, PresenceServices } from '../server/presence.js';
import type { Session } from '../server/session.js';
import type { Sessions } from '../server/sessions.js';
import { storeDown } from '../storage/redis/connection.js';
import type { ClusterStore } from '../storage/redis/operations.js';
import { ClosedDecks } from './closed-decks.js';
import type { DatagramRelay } from './datagram-relay.js';
import { HostedPlayers } from './hosted-players.js';
import { LiveMatches } from './live-matches.js';
import type { Member, Membership } from './mesh/membership.js';
import type { ForwardedRequest, Message } from './mesh/messages.js';
import { OnlineUsers } from './mesh/online-users.js';
import { OutboundPlayers } from './outbound-players.js';

const DRAIN_LOOK_MS = 100;

export interface ClusterOptions {
  membership: Membership;
  relay: DatagramRelay;
  sessions: Sessions;
  drainMs: number;
}

/** One node's part in a cluster: the home of its connections, and the host of a lobby. */
export class ClusterPresence implements Presence, Member {
  readonly logins: Logins;
  readonly lobby;
  readonly handlers;
  readonly #options: PresenceServices & ClusterOptions;
  readonly #store: ClusterStore;
  readonly #bus;
  readonly #onlineUsers: OnlineUsers;
  readonly #liveMatches: LiveMatches;
  readonly #hosted: HostedPlayers;
  readonly #outbound: OutboundPlayers;
  readonly #closedDecks: ClosedDecks;
  readonly #tags = new WeakMap<Player, string>();
  #isHandingOver = false;

  readonly isOnline = (name: string): boolean => this.#onlineUsers.has(name);

  readonly publish = (notice: ServerNotice): void => this.#bus.send({ kind: 'notice', notice });

  constructor(given: PresenceServices & ClusterOptions) {
    const { bus } = given.membership;
    const options = { ...given, publish: this.publish, isOnline: this.isOnline };
    this.#options = given;
    this.#store = given.store as ClusterStore;
    this.#bus = bus;
    this.#onlineUsers = new OnlineUsers(bus);
    this.#liveMatches = new LiveMatches(bus);
    this.#hosted = new HostedPlayers({ ...options, bus, liveLog: this.#liveMatches });
    this.lobby = this.#hosted.lobby;
    this.#closedDecks = new ClosedDecks(given.membership, this.lobby);
    this.logins = new Logins(options);
    this.#outbound = new OutboundPlayers(given.membership, this.#hosted.claims, this.logins.channels);
    const names = Object.keys(this.#hosted.handlers) as LobbyRequest[];
    this.handlers = Object.fromEntries(
      names.map((name) => [name, this.#forwarding(name)]),
    ) as Presence['handlers'];
  }

  checkMayEnter({ player }: Session, applicant: Applicant): void {
    this.#onlineUsers.check(applicant, player && this.#tags.get(player));
  }

  async enter(session: Session, entry: Entry, welcome: (login: Login) => void): Promise<void> {
    const { logins } = this;
    const { name, online } = entry;
    if (!this.#bus.id) throw storeDown();
    // This is checked ahead, so that a refusal leaves them logged in as they were.
    if (session.player) this.checkMayEnter(session, entry);
    this.leave(session);
    const tag = online && (await this.#onlineUsers.arrive(entry, () => logins.replace(session, name)));
    if (session.connection.isClosed) return void (tag && this.#onlineUsers.depart(name, tag));
    const { player, login } = logins.open(session, entry);
    if (!tag) return welcome(login);
    this.#tags.set(player, tag);
    try {
      await this.#outbound.begin(session, player, entry.match, (match) => welcome({ ...login, match }));
      logins.announce(name);
    } catch (error) {
      this.leave(session);
      throw error;
    }
  }

  leave(session: Session): void {
    const player = this.logins.close(session);
    if (!player) return;
    this.#outbound.end(player);
    const tag = this.#tags.get(player);
    if (!tag) return;
    this.#onlineUsers.depart(player.name, tag);
    this.logins.announce(player.name);
  }

  isTakingPart(player: Player): boolean {
    return this.#outbound.isTakingPart(player);
  }

  closedDecksOf(account: string): Promise<string[]> {
    return this.#closedDecks.of(account, 'closedDecksOf');
  }

  decksInPlayBy(account: string): Promise<string[]> {
    return this.#closedDecks.of(account, 'decksInPlayBy');
  }

  respond(player: Player, payload: CheckedRequest<'respond'>, reply: Replier<'respond'>): void {
    if (!this.#outbound.askNow(player, { name: 'respond', payload }, reply as Replier<RequestName>, true))
      throw new QuizzleError('unknown-invitation', 'invitation-closed');
  }

  /** Rooms and real-time games get a while to finish. The other matches go on at another node. */
  async stop(sessions: Sessions): Promise<void> {
    const { membership, drainMs } = this.#options;
    membership.takesOver = false;
    this.#hosted.isDraining = true;
    for (
      const deadline = performance.now() + drainMs;
      this.#hosted.isNeeded && performance.now() < deadline;
    ) {
      sessions.hangUp(
        ({ player, connection }) => !connection.isBusy && !(player && this.#outbound.hostOf(player)),
      );
      await sleep(DRAIN_LOOK_MS);
    }
    this.#isHandingOver = true;
    this.lobby.matches.abandon();
    await this.lobby.stop();
    // The last reports arrive first, and friends hear of those who then go offline.
    await this.#bus.ask('PING').catch(() => {});
    sessions.hangUp();
    await this.#store.caughtUp();
    await membership.leave();
  }

  joining(id: string): string[] {
    this.#writeAs(id);
    return this.#hosted.claims.renew();
  }

  /** Drops every login, since the node may have missed a ban or a logout while it had no store. Their clients come back. */
  joined(online: string[]): void {
    this.#onlineUsers.reset(online);
    this.#options.sessions.hangUp(({ player }) => player !== undefined);
    this.#takeOver();
  }

  lost(): void {
    this.#writeAs('');
    this.lobby.matches.abandon(new QuizzleError('storage-failed', 'store-lost-in-game'));
    this.lobby.rooms.suspendAll();
    this.#hosted.removeFrom();
    this.#outbound.storeLost();
  }

  beat(): void {
    // A store worker that has replaced a crashed one does not know this node's id.
    this.#writeAs(this.#bus.id);
    this.#outbound.checkCongested();
    if (!this.#isHandingOver) this.#hosted.sweep();
  }

  receive(from: string, message: Message): void {
    try {
      this.#dispatch(from, message);
    } catch (bug) {
      this.#options.reportBug(bug);
    }
  }

  #dispatch(from: string, message: Message): void {
    switch (message.kind) {
      case 'enter':
      case 'ask':
      case 'congested':
      case 'leave':
        // A node that is handing over drops requests, and their clients send them again to the node that takes over.
        if (!this.#isHandingOver) this.#hosted.receive(message);
        break;
      case 'notice':
        this.logins.hear(message.notice);
        this.lobby.hear(message.notice);
        break;
      case 'arrived':
      case 'departed':
        this.#onlineUsers.receive(message);
        break;
      case 'gone':
        if (from === this.#bus.id) this.#takeOver();
        this.#hosted.removeFrom(message.node);
        this.#outbound.hostGone(message.node);
        break;
      case 'datagram':
        this.#options.relay.receive(from, message);
        break;
      case 'askClosedDecks':
      case 'closedDecks':
        this.#closedDecks.receive(from, message);
        break;
      case 'joined':
        break;
      default:
        this.#outbound.receive(message);
    }
  }

  /** Resumes the matches that dead nodes have left, takes their players offline, and ends their rooms. */
  #takeOver(): void {
    const { membership } = this.#options;
    const { claims, expect } = this.#hosted;
    this.#liveMatches.resumeOwned({ ...this.#options, matches: this.lobby.matches, expect });
    for (const name of this.#onlineUsers.clear((node) => membership.isLive(node))) this.logins.announce(name);
    claims.releaseDead();
    this.lobby.rooms.endOrphans(async (name) => (await claims.ownerOf({ kind: 'code', name })) !== '');
  }

  #writeAs(id: string): void {
    this.#store.writeAs(id).catch(() => {});
  }

  #forwarding(name: LobbyRequest): Handler<RequestName> {
    const { lobby } = traitsOf(name);
    const relay = async (
      session: Session,
      player: Player,
      request: ForwardedRequest,
      reply: Replier<RequestName>,
    ) => {
      if (lobby === 'afterWrites') await this.#store.caughtUp();
      await this.#outbound.ask(session, player, request, reply);
    };
    return (session, payload, reply) => {
      const player = session.anyone();
      const request = { name, payload } as ForwardedRequest;
      if (lobby === 'direct' && this.#outbound.askNow(player, request, reply)) return;
      return relay(session, player, request, reply);
    };
  }
}
