import { Lobby } from '../play/lobby.js';
import type { ServerNotice } from '../play/notices.js';
import type { Player, Replier } from '../play/player.js';
import { shuttingDown } from '../protocol/errors.js';
import type { CheckedRequest, Login } from '../protocol/messages.js';
import { lobbyHandlers } from './handlers/lobby.js';
import { type Applicant, checkMayReplace, type Entry, Logins } from './logins.js';
import type { Presence, PresenceServices } from './presence.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';

/** The presence of a server that runs alone: every login is in its one lobby. */
export class LocalPresence implements Presence {
  readonly logins: Logins;
  readonly lobby: Lobby;
  readonly handlers;

  readonly isOnline = (name: string): boolean => this.lobby.online.has(name);

  readonly publish = (notice: ServerNotice): void => {
    this.logins.hear(notice);
    this.lobby.hear(notice);
  };

  constructor(given: PresenceServices) {
    const options = { ...given, publish: this.publish, isOnline: this.isOnline };
    this.logins = new Logins(options);
    const { channels } = this.logins;
    this.lobby = new Lobby({ ...options, deliver: channels.deliver.bind(channels) });
    this.handlers = lobbyHandlers({ ...options, lobby: this.lobby });
  }

  checkMayEnter(session: Session, applicant: Applicant): void {
    const current = this.lobby.online.get(applicant.name);
    if (current !== session.player) checkMayReplace(applicant, current);
  }

  enter(session: Session, entry: Entry, welcome: (login: Login) => void): void {
    this.checkMayEnter(session, entry);
    if (session.connection.isClosed) return;
    const { logins, lobby } = this;
    const { name, online } = entry;
    this.leave(session);
    const replaced = online && logins.online(name);
    if (replaced) logins.replace(replaced, name);
    const { player, login } = logins.open(session, entry);
    welcome({ ...login, match: lobby.matches.currentOf(name)?.id });
    lobby.arrive(player, entry.match);
    if (online) logins.announce(name);
  }

  leave(session: Session): void {
    const player = this.logins.close(session);
    if (!player) return;
    this.lobby.depart(player);
    if (player.isOnline) this.logins.announce(player.name);
  }

  isTakingPart(player: Player): boolean {
    return this.lobby.isTakingPart(player);
  }

  closedDecksOf(account: string): string[] {
    return this.lobby.closedDecksOf(account);
  }

  decksInPlayBy(account: string): string[] {
    return this.lobby.decksInPlayBy(account);
  }

  respond(
    player: Player,
    { invitation, accept }: CheckedRequest<'respond'>,
    reply: Replier<'respond'>,
  ): void {
    this.lobby.challenges.respond(player, invitation, accept);
    reply.ok({});
  }

  async stop(sessions: Sessions): Promise<void> {
    await this.lobby.stop();
    sessions.closeAll(shuttingDown());
  }
}
