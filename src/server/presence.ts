import type { Lobby } from '../play/lobby.js';
import type { Publish } from '../play/notices.js';
import type { Player, Replier } from '../play/player.js';
import type { Datagrams } from '../protocol/datagram.js';
import type { CheckedRequest, LobbyRequest, Login } from '../protocol/messages.js';
import type { Handlers, LobbyHandlerServices } from './handlers/handler.js';
import type { Applicant, Entry, Logins } from './logins.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';

/** What a `Presence` is given. It adds the rest of what its logins, its lobby and their handlers need. */
export interface PresenceServices
  extends Omit<LobbyHandlerServices, 'publish' | 'isOnline' | 'lobby' | 'locator' | 'liveLog'> {
  datagrams: Datagrams;
}

/** Knows who is online, and leads from a login to its lobby: in one process, or over a cluster. */
export interface Presence {
  /** The logins and the lobby of this process. */
  readonly logins: Logins;
  readonly lobby: Lobby;
  readonly handlers: Handlers<LobbyRequest>;
  readonly publish: Publish;
  isOnline(name: string): boolean;
  /** Throws what `enter` would, as things stand. */
  checkMayEnter(session: Session, applicant: Applicant): void;
  /** An online login replaces any other of that user. `welcome` is called before any event of a match is sent. */
  enter(session: Session, entry: Entry, welcome: (login: Login) => void): void | Promise<void>;
  leave(session: Session): void;
  /** Whether they are in a match or a room, or watch one. A guest may stay connected for as long as they are. */
  isTakingPart(player: Player): boolean;
  /** `Lobby.closedDecksOf`, in whichever lobby they play. */
  closedDecksOf(account: string): string[] | Promise<string[]>;
  /** `Lobby.decksInPlayBy`, in whichever lobby they play. */
  decksInPlayBy(account: string): string[] | Promise<string[]>;
  /** Accepts or refuses an invitation whose reply came over UDP. */
  respond(player: Player, response: CheckedRequest<'respond'>, reply: Replier<'respond'>): void;
  /** Once nobody new can connect: ends or hands over the running matches, and hangs up. */
  stop(sessions: Sessions): Promise<void>;
}
