import { setTimeout as sleep } from 'node:timers/promises';
import { QuizzleError } from '../protocol/errors.js';
import type { CheckedRequest, Login, RequestName } from '../protocol/messages.js';
import type { Applicant, Community, Entry } from '../server/community.js';
import type { Handler } from '../server/handlers/handler.js';
import type { LobbyRequest } from '../server/handlers/lobby.js';
import { Logins } from '../server/logins.js';
import type { News } from '../server/news.js';
import type { Player, Replier, Session } from '../server/session.js';
import type { Sessions } from '../server/sessions.js';
import type { CommunityOptions } from '../server/sole-community.js';
import { storeDown } from '../storage/redis/connection.js';
import type { ClusterStore } from '../storage/redis/operations.js';
import type { DatagramRelay } from './datagram-relay.js';
import { MatchJournal } from './match-journal.js';
import type { Member, Membership } from './mesh/membership.js';
import type { Message, Wish } from './mesh/messages.js';
import { Roster } from './mesh/roster.js';
import { Visitors } from './visitors.js';
import { Visits } from './visits.js';

const DRAIN_LOOK_MS = 100;
/** No lobby makes these wait. */
const MET_AT_ONCE = new Set<LobbyRequest>(['answer', 'move', 'answerInRoom']);
/** These read, at another node, what the same connection may just have changed through this one. */
const READ_THE_STORE = new Set<LobbyRequest>(['challenge', 'quick', 'rematch', 'openRoom']);

export interface ClusterOptions {
  membership: Membership;
  relay: DatagramRelay;
  sessions: Sessions;
  drainMs: number;
}

/** One node's part in the community of a cluster: the home of its connections, and the host of a lobby. */
export class ClusterCommunity implements Community, Member {
  readonly logins: Logins;
  readonly lobby;
  readonly handlers;
  readonly #options: CommunityOptions & ClusterOptions;
  readonly #store: ClusterStore;
  readonly #bus;
  readonly #roster: Roster;
  readonly #journal: MatchJournal;
  readonly #visitors: Visitors;
  readonly #visits: Visits;
  readonly #marks = new WeakMap<Player, string>();
  #isHandingOver = false;

  readonly isOnline = (name: string): boolean => this.#roster.has(name);

  readonly spread = (news: News): void => this.#bus.send({ kind: 'news', news });

  constructor(given: CommunityOptions & ClusterOptions) {
    const { bus } = given.membership;
    const options = { ...given, spread: this.spread, isOnline: this.isOnline };
    this.#options = given;
    this.#store = given.store as ClusterStore;
    this.#bus = bus;
    this.#roster = new Roster(bus);
    this.#journal = new MatchJournal(bus);
    this.#visitors = new Visitors({ ...options, bus, journal: this.#journal });
    this.lobby = this.#visitors.lobby;
    this.logins = new Logins(options);
    this.#visits = new Visits(given.membership, this.#visitors.claims, this.logins.channels);
    const names = Object.keys(this.#visitors.handlers) as LobbyRequest[];
    this.handlers = Object.fromEntries(
      names.map((name) => [name, this.#forwarding(name)]),
    ) as Community['handlers'];
  }

  checkMayEnter({ player }: Session, applicant: Applicant): void {
    this.#roster.check(applicant, player && this.#marks.get(player));
  }

  async enter(session: Session, entry: Entry, welcome: (login: Login) => void): Promise<void> {
    const { logins } = this;
    const { name, online } = entry;
    if (!this.#bus.id) throw storeDown();
    // So that a refusal leaves them logged in as they were.
    if (session.player) this.checkMayEnter(session, entry);
    this.leave(session);
    const mark = online && (await this.#roster.arrive(entry, () => logins.replace(session, name)));
    if (session.connection.isClosed) return void (mark && this.#roster.depart(name, mark));
    const { player, login } = logins.open(session, entry);
    if (!mark) return welcome(login);
    this.#marks.set(player, mark);
    try {
      await this.#visits.begin(session, player, entry.match, (match) => welcome({ ...login, match }));
      logins.announce(name);
    } catch (error) {
      this.leave(session);
      throw error;
    }
  }

  leave(session: Session): void {
    const player = this.logins.close(session);
    if (!player) return;
    this.#visits.end(player);
    const mark = this.#marks.get(player);
    if (!mark) return;
    this.#roster.depart(player.name, mark);
    this.logins.announce(player.name);
  }

  isTakingPart(player: Player): boolean {
    return this.#visits.isTakingPart(player);
  }

  respond(player: Player, payload: CheckedRequest<'respond'>, reply: Replier<'respond'>): void {
    if (!this.#visits.askNow(player, { name: 'respond', payload }, reply as Replier<RequestName>, true))
      throw new QuizzleError('unknown-invitation', 'That invitation is no longer open.');
  }

  /** Rooms and real-time games get a while to finish. The other matches go on at another node. */
  async stop(sessions: Sessions): Promise<void> {
    const { membership, drainMs } = this.#options;
    membership.takesOver = false;
    this.#visitors.isDraining = true;
    for (
      const deadline = performance.now() + drainMs;
      this.#visitors.isNeeded && performance.now() < deadline;
    ) {
      sessions.hangUp(
        ({ player, connection }) => !connection.isBusy && !(player && this.#visits.hostOf(player)),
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
    return this.#visitors.claims.renew();
  }

  /** Whatever happened to a login meanwhile, such as a ban, is found out when it comes back. */
  joined(online: string[]): void {
    this.#roster.reset(online);
    this.#options.sessions.hangUp(({ player }) => player !== undefined);
    this.#inherit();
  }

  lost(): void {
    this.#writeAs('');
    this.lobby.matches.abandon(
      new QuizzleError('storage-failed', 'The server lost its store during the game.'),
    );
    this.#visitors.removeFrom();
    this.#visits.storeLost();
  }

  beat(): void {
    // A worker that has replaced a crashed one does not know.
    this.#writeAs(this.#bus.id);
    this.#visits.checkCongested();
    if (!this.#isHandingOver) this.#visitors.sweep();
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
        // Their clients ask again at the node that takes over.
        if (!this.#isHandingOver) this.#visitors.receive(message);
        break;
      case 'news':
        this.logins.hear(message.news);
        this.lobby.hear(message.news);
        break;
      case 'arrived':
      case 'departed':
        this.#roster.receive(message);
        break;
      case 'gone':
        if (from === this.#bus.id) this.#inherit();
        this.#visitors.removeFrom(message.node);
        this.#visits.hostGone(message.node);
        break;
      case 'datagram':
        this.#options.relay.receive(from, message);
        break;
      case 'joined':
        break;
      default:
        this.#visits.receive(message);
    }
  }

  /** Sees to all that dead nodes have left. */
  #inherit(): void {
    const { membership } = this.#options;
    const { claims, expect } = this.#visitors;
    this.#journal.adopt({ ...this.#options, matches: this.lobby.matches, expect });
    for (const name of this.#roster.clear((node) => membership.isLive(node))) this.logins.announce(name);
    claims.releaseDead();
  }

  #writeAs(id: string): void {
    this.#store.writeAs(id).catch(() => {});
  }

  #forwarding(name: LobbyRequest): Handler<RequestName> {
    const relay = async (session: Session, player: Player, request: Wish, reply: Replier<RequestName>) => {
      if (READ_THE_STORE.has(name)) await this.#store.caughtUp();
      await this.#visits.ask(session, player, request, reply);
    };
    return (session, payload, reply) => {
      const player = session.anyone();
      const request = { name, payload } as Wish;
      if (MET_AT_ONCE.has(name) && this.#visits.askNow(player, request, reply)) return;
      return session.connection.holdFor(
        relay(session, player, request, reply).catch((error) => reply.fail(error)),
      );
    };
  }
}
