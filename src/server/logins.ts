import type { Clock } from '../base/clock.js';
import type { Datagrams } from '../protocol/datagram.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Login } from '../protocol/messages.js';
import type { Store } from '../storage/store.js';
import type { Entry } from './community.js';
import { type DeliverMail, mailDelivery } from './mail.js';
import type { News, Spread } from './news.js';
import { eventFrame, Player, type Session } from './session.js';
import { hashToken, isGuestName } from './tokens.js';
import { UdpChannels } from './udp-channels.js';

export interface LoginsOptions {
  store: Store;
  datagrams: Datagrams;
  clock: Clock;
  spread: Spread;
  /** Here or at any other node. */
  isOnline(name: string): boolean;
  reportBug(bug: unknown): void;
}

/** Who is logged in on the connections of this process, and what they are told outside any match. */
export class Logins {
  readonly channels: UdpChannels;
  readonly #options: LoginsOptions;
  readonly #deliverMail: DeliverMail;
  /** Online or not. */
  readonly #byName = new Map<string, Session[]>();

  constructor(options: LoginsOptions) {
    this.#options = options;
    this.channels = new UdpChannels(options.clock, options.datagrams);
    this.#deliverMail = mailDelivery(options, (name) => this.online(name)?.player);
  }

  online(name: string): Session | undefined {
    return this.#byName.get(name)?.find(({ player }) => player?.isOnline);
  }

  /** Returns the player, and what their client is told. */
  open(session: Session, { name, token, online, client }: Entry): { player: Player; login: Login } {
    const onlineElsewhere = !online && this.#options.isOnline(name);
    const player = new Player(name, hashToken(token), online, client, session.connection);
    // A spread would leave room for sixteen more in every list.
    this.#byName.set(name, this.#byName.get(name)?.concat(session) ?? [session]);
    session.logIn(player);
    return { player, login: { name, token, udp: this.channels.open(player), onlineElsewhere } };
  }

  /** Returns the player, if there was one. */
  close(session: Session): Player | undefined {
    const { player } = session;
    if (!player) return undefined;
    session.logIn(undefined);
    const others = this.#byName.get(player.name)?.filter((each) => each !== session) ?? [];
    if (others.length > 0) this.#byName.set(player.name, others);
    else this.#byName.delete(player.name);
    this.channels.close(player);
    return player;
  }

  replace({ connection }: Session, name: string): void {
    const message = `${name} went online on another connection, so this one ends.`;
    connection.send(eventFrame({ event: 'replaced', message }));
    connection.close();
  }

  /** For a user who has come online or gone offline. */
  announce(name: string): void {
    if (isGuestName(name)) return;
    const { store, spread } = this.#options;
    store.friends(name).then(
      (listeners) => listeners.length > 0 && spread({ kind: 'presence', name, listeners }),
      // The store has stopped, or the account is gone, whose friends `spreadDeletion` tells.
      () => {},
    );
    this.#deliverMail(name);
  }

  hear(news: News): void {
    const { name } = news;
    if (news.kind === 'mail') this.#deliverMail(name);
    else if (news.kind === 'presence') {
      const event = { event: 'presence' as const, name, online: this.#options.isOnline(name) };
      for (const listener of news.listeners) this.online(listener)?.player?.tell(event);
    } else if (news.kind === 'revoked') {
      for (const { player, connection } of this.#byName.get(name) ?? []) {
        const hash = player?.tokenHash;
        if (hash !== news.except && hash === (news.only ?? hash))
          connection.closeWith(new QuizzleError('login-ended', news.reason));
      }
    }
  }
}
