import type { Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { SendDatagram } from '../protocol/datagram.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Login } from '../protocol/messages.js';
import type { ReplayFiles } from '../store/replay-files.js';
import type { Store } from '../store/store.js';
import type { Dealer } from '../translate/dealer.js';
import type { Pool } from '../workers/pool.js';
import { Challenges } from './challenges.js';
import { GameRooms } from './game-rooms.js';
import type { Limits } from './limits.js';
import { type DeliverMail, mailDelivery } from './mail.js';
import { Matches } from './matches.js';
import { Presence } from './presence.js';
import { Quick } from './quick.js';
import { Rooms } from './rooms.js';
import { Player, type Session } from './session.js';
import { hashToken } from './tokens.js';
import { UdpChannels } from './udp-channels.js';
import { Watching } from './watching.js';

export interface LobbyOptions {
  store: Store;
  dealer: Dealer;
  replays: ReplayFiles;
  games: Pool['games'];
  tickWasLate(ms: number): void;
  limits: Limits | undefined;
  sendDatagram: SendDatagram;
  clock: Clock;
  random: Random;
  reportBug(bug: unknown): void;
}

export interface Entry {
  name: string;
  token: string;
  online: boolean;
  client?: string;
  /** The match that the client believes it is in. */
  match?: string;
}

/** All that lives only while players are connected, and the door through which they come and go. */
export class Lobby {
  readonly presence: Presence;
  readonly channels: UdpChannels;
  readonly matches: Matches;
  readonly challenges: Challenges;
  readonly quick: Quick;
  readonly watching = new Watching();
  readonly rooms: Rooms;
  readonly gameRooms: GameRooms;
  readonly deliverMail: DeliverMail;
  /** By name, online or not. */
  readonly #logins = new Map<string, Player[]>();

  constructor(options: LobbyOptions) {
    const presence = new Presence(options.store);
    const channels = new UdpChannels(options.clock, options.sendDatagram);
    this.deliverMail = mailDelivery(options, presence);
    const { watching, deliverMail } = this;
    const matches = new Matches({ ...options, presence, watching, deliverMail });
    const isSeeking = (name: string) => this.quick.has(name);
    const challenges = new Challenges({ ...options, presence, channels, matches, isSeeking });
    this.challenges = challenges;
    this.quick = new Quick(challenges, matches);
    this.gameRooms = new GameRooms({ ...options, matches, challenges, watching });
    this.presence = presence;
    this.channels = channels;
    this.matches = matches;
    this.rooms = new Rooms(options);
  }

  /** A guest may stay connected for as long as this holds. */
  isTakingPart(player: Player): boolean {
    const { rooms, gameRooms, watching, matches } = this;
    return (
      rooms.isPlaying(player) ||
      gameRooms.has(player) ||
      watching.has(player) ||
      matches.isPlaying(player.name)
    );
  }

  /** Takes a user out of all that they play in. */
  expel(name: string, options: { keepsPoints: boolean }): void {
    this.matches.expel(name, options);
    this.rooms.expel(name);
    this.gameRooms.expel(name);
  }

  checkNotOnlineElsewhere(session: Session, name: string): void {
    const present = this.presence.find(name);
    if (present && present !== session.player) {
      throw new QuizzleError('already-online', `${name} is already online on another connection.`);
    }
  }

  /** An online login replaces any other of that user. `welcome` is called before any event is sent. */
  enter(
    session: Session,
    { name, token, online, client, match }: Entry,
    welcome: (login: Login) => void,
  ): void {
    if (session.connection.isClosed) return;
    this.leave(session);
    const replaced = online ? this.presence.find(name) : undefined;
    replaced?.tell({
      event: 'replaced',
      message: `${name} went online on another connection, so this one ends.`,
    });
    replaced?.connection.close();

    const player = new Player(name, hashToken(token), online, client, session.connection);
    this.#logins.set(name, [...(this.#logins.get(name) ?? []), player]);
    session.player = player;
    const onlineElsewhere = this.presence.find(name) !== undefined;
    welcome({
      name,
      token,
      udp: this.channels.open(player),
      onlineElsewhere,
      match: this.matches.tableOf(name)?.id,
    });
    if (!online) return;
    this.presence.arrive(player);
    this.matches.returned(player, match);
    if (!player.isGuest) this.deliverMail(name);
  }

  leave(session: Session): void {
    const { player } = session;
    if (!player) return;
    session.player = undefined;
    const others = this.#logins.get(player.name)?.filter((each) => each !== player) ?? [];
    if (others.length > 0) this.#logins.set(player.name, others);
    else this.#logins.delete(player.name);
    this.channels.close(player);
    this.rooms.dropped(player);
    this.gameRooms.dropped(player);
    this.watching.stop(player);
    if (!player.isOnline) return;
    this.presence.leave(player);
    this.challenges.left(player);
    this.quick.cancel(player.name);
    this.matches.tableOf(player.name)?.dropped(player.name);
  }

  /** Hangs up on connections whose tokens were revoked. */
  endLogins(name: string, reason: string, isRevoked: (player: Player) => boolean = () => true): void {
    for (const { connection } of this.#logins.get(name)?.filter(isRevoked) ?? [])
      connection.closeWith(new QuizzleError('login-ended', reason));
  }

  /** For an account that was deleted. Nothing of it may reach whoever takes the name next. */
  forget(name: string, friends: string[]): void {
    this.endLogins(name, 'Your account was deleted.');
    this.expel(name, { keepsPoints: false });
    for (const friend of friends) {
      this.presence.tellAbout(name, friend);
      this.deliverMail(friend);
    }
  }

  stop(): Promise<void> {
    this.challenges.stop();
    this.quick.stop();
    this.rooms.stop();
    this.gameRooms.stop();
    return this.matches.stop();
  }
}
