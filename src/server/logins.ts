import { isGuestName } from '../domain/accounts/names.js';
import type { ServerNotice } from '../play/notices.js';
import { eventFrame, Player } from '../play/player.js';
import type { PlayServices } from '../play/services.js';
import type { Datagrams } from '../protocol/datagram.js';
import { explanation, QuizzleError } from '../protocol/errors.js';
import type { Login, ServerEvent } from '../protocol/messages.js';
import { inboxDelivery } from './inbox-delivery.js';
import type { Session } from './session.js';
import { hashToken } from './tokens.js';
import { UdpChannels } from './udp-channels.js';

/** Who logs in, and whose online login they may replace. */
export interface Applicant {
  name: string;
  online: boolean;
  client?: string;
  /** A client that comes back by itself must not replace one that its user has started since. */
  replaces: 'anyone' | 'nobody' | 'itself';
}

export interface Entry extends Applicant {
  token: string;
  /** The match that the client believes it is in. */
  match?: string;
}

type LoginsOptions = Pick<
  PlayServices,
  'store' | 'clock' | 'date' | 'limits' | 'publish' | 'isOnline' | 'reportBug'
> & {
  datagrams: Datagrams;
};

/** `current` is the user's online login on another connection, if they have one. */
export function checkMayReplace(
  { name, online, client, replaces }: Applicant,
  current: { client: string | undefined } | undefined,
): void {
  if (!current || !online || replaces === 'anyone' || (replaces === 'itself' && current.client === client))
    return;
  throw new QuizzleError('already-online', 'online-elsewhere', { name });
}

/** Who is logged in on the connections of this process, and what they are told outside any match. */
export class Logins {
  readonly channels: UdpChannels;
  readonly #options: LoginsOptions;
  readonly #deliverInbox: (name: string) => void;
  /** Each user's sessions, online or not. */
  readonly #byName = new Map<string, Session[]>();
  /** The users whose friends are being told. However often one comes and goes meanwhile, they are told once more. */
  readonly #announcing = new Map<string, { again: boolean }>();

  constructor(options: LoginsOptions) {
    this.#options = options;
    this.channels = new UdpChannels(options.clock, options.datagrams);
    this.#deliverInbox = inboxDelivery(options, (name) => this.online(name)?.player);
  }

  online(name: string): Session | undefined {
    return this.#byName.get(name)?.find(({ player }) => player?.isOnline);
  }

  /** Returns the player, and what their client is told. */
  open(session: Session, { name, token, online, client }: Entry): { player: Player; login: Login } {
    const onlineElsewhere = !online && this.#options.isOnline(name);
    const player = new Player(name, hashToken(token), online, client, session.connection);
    // `concat` makes a list of the exact size, where spreading would leave room for sixteen more.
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
    connection.send(eventFrame({ event: 'replaced', ...explanation('went-online-elsewhere', { name }) }));
    connection.close();
  }

  /** Tells a user's friends that they have come online or gone offline, and delivers their inbox. */
  announce(name: string): void {
    if (isGuestName(name)) return;
    if (this.#announcing.has(name)) this.#announcing.set(name, { again: true });
    else this.#tellFriends(name);
    this.#deliverInbox(name);
  }

  hear(notice: ServerNotice): void {
    if (notice.kind === 'inbox') this.#deliverInbox(notice.name);
    else if (notice.kind === 'event') this.#tell(notice.listeners, notice.event);
    else if (notice.kind === 'presence') {
      const { name, listeners } = notice;
      this.#tell(listeners, { event: 'presence', name, online: this.#options.isOnline(name) });
    } else if (notice.kind === 'revoked') {
      for (const { player, connection } of this.#byName.get(notice.name) ?? []) {
        const hash = player?.tokenHash;
        if (hash !== notice.except && hash === (notice.only ?? hash))
          connection.closeWith(new QuizzleError('login-ended', notice.reason));
      }
    }
  }

  async #tellFriends(name: string): Promise<void> {
    const { store, publish } = this.#options;
    do {
      this.#announcing.set(name, { again: false });
      // This fails if the store has stopped, or the account is gone, whose friends `publishDeletion` tells.
      const listeners = await store.friends(name).catch(() => []);
      if (listeners.length > 0) publish({ kind: 'presence', name, listeners });
    } while (this.#announcing.get(name)?.again);
    this.#announcing.delete(name);
  }

  #tell(listeners: readonly string[], event: ServerEvent): void {
    for (const listener of listeners) this.online(listener)?.player?.tell(event);
  }
}
