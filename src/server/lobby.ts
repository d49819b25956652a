import type { Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Login } from '../protocol/messages.js';
import type { Store } from '../store/store.js';
import type { Dealer } from '../translate/dealer.js';
import type { SendDatagram } from '../transport/listeners.js';
import { Challenges } from './challenges.js';
import { type DeliverMail, mailDelivery } from './mail.js';
import { Matches } from './matches.js';
import { Presence } from './presence.js';
import { Player, type Session } from './session.js';
import { hashToken } from './tokens.js';
import { UdpChannels } from './udp-channels.js';

export interface LobbyOptions {
  store: Store;
  dealer: Dealer;
  sendDatagram: SendDatagram;
  clock: Clock;
  random: Random;
  reportBug(bug: unknown): void;
}

/** All that lives only while players are connected, and the door through which they come and go. */
export class Lobby {
  readonly presence: Presence;
  readonly channels: UdpChannels;
  readonly matches: Matches;
  readonly challenges: Challenges;
  readonly deliverMail: DeliverMail;

  constructor(options: LobbyOptions) {
    const presence = new Presence(options.store);
    const channels = new UdpChannels(options.clock, options.sendDatagram);
    this.deliverMail = mailDelivery(options, presence);
    const matches = new Matches({ ...options, presence, deliverMail: this.deliverMail });
    this.challenges = new Challenges({ ...options, presence, channels, matches });
    this.presence = presence;
    this.channels = channels;
    this.matches = matches;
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
    name: string,
    token: string,
    online: boolean,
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

    const player = new Player(name, hashToken(token), online, session.connection);
    session.player = player;
    const onlineElsewhere = this.presence.find(name) !== undefined;
    welcome({ name, token, udp: this.channels.open(player), onlineElsewhere });
    if (!online) return;
    this.presence.arrive(player);
    this.matches.returned(player);
    this.deliverMail(name);
  }

  leave(session: Session): void {
    const { player } = session;
    if (!player) return;
    session.player = undefined;
    this.channels.close(player);
    if (!player.isOnline) return;
    this.presence.leave(player);
    this.challenges.left(player);
    this.matches.dropped(player);
  }

  stop(): Promise<void> {
    this.challenges.stop();
    return this.matches.stop();
  }
}
