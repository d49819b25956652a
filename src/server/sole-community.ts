import { shuttingDown } from '../protocol/errors.js';
import type { CheckedRequest, Login } from '../protocol/messages.js';
import { type Applicant, type Community, checkMayReplace, type Entry } from './community.js';
import type { LobbyServices } from './handlers/handler.js';
import { lobbyHandlers } from './handlers/lobby.js';
import { Lobby, type LobbyOptions } from './lobby.js';
import { Logins, type LoginsOptions } from './logins.js';
import type { News } from './news.js';
import type { Player, Replier, Session } from './session.js';
import type { Sessions } from './sessions.js';

/** What a community is given, of all that its logins, its lobby and their handlers need. */
export type CommunityOptions = Omit<
  LoginsOptions & LobbyOptions & LobbyServices,
  'spread' | 'isOnline' | 'deliver' | 'journal' | 'lobby' | 'directory'
>;

/** The community of a server that runs alone: every login is in its one lobby. */
export class SoleCommunity implements Community {
  readonly logins: Logins;
  readonly lobby: Lobby;
  readonly handlers;

  readonly isOnline = (name: string): boolean => this.lobby.present.has(name);

  readonly spread = (news: News): void => {
    this.logins.hear(news);
    this.lobby.hear(news);
  };

  constructor(given: CommunityOptions) {
    const options = { ...given, spread: this.spread, isOnline: this.isOnline };
    this.logins = new Logins(options);
    const { channels } = this.logins;
    this.lobby = new Lobby({ ...options, deliver: channels.deliver.bind(channels) });
    this.handlers = lobbyHandlers({ ...options, lobby: this.lobby });
  }

  checkMayEnter(session: Session, applicant: Applicant): void {
    const present = this.lobby.present.get(applicant.name);
    if (present !== session.player) checkMayReplace(applicant, present);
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
    welcome({ ...login, match: lobby.matches.tableOf(name)?.id });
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
