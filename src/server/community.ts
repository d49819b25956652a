import { QuizzleError } from '../protocol/errors.js';
import type { CheckedRequest, Login } from '../protocol/messages.js';
import type { Handlers } from './handlers/handler.js';
import type { LobbyRequest } from './handlers/lobby.js';
import type { Lobby } from './lobby.js';
import type { Logins } from './logins.js';
import type { Spread } from './news.js';
import type { Player, Replier, Session } from './session.js';
import type { Sessions } from './sessions.js';

/** Who logs in, and whom they may push out. */
export interface Applicant {
  name: string;
  online: boolean;
  client?: string;
  /** A client that comes back by itself must not push out one that its user has started since. */
  replaces: 'anyone' | 'nobody' | 'itself';
}

export interface Entry extends Applicant {
  token: string;
  /** The match that the client believes it is in. */
  match?: string;
}

/** Everyone who is connected, and the way from a login to the lobby: in one process, or over a cluster. */
export interface Community {
  /** Those of this process. */
  readonly logins: Logins;
  readonly lobby: Lobby;
  readonly handlers: Handlers<LobbyRequest>;
  readonly spread: Spread;
  isOnline(name: string): boolean;
  /** Throws what `enter` would, as things stand. */
  checkMayEnter(session: Session, applicant: Applicant): void;
  /** An online login replaces any other of that user. `welcome` is called before any event of a match is sent. */
  enter(session: Session, entry: Entry, welcome: (login: Login) => void): void | Promise<void>;
  leave(session: Session): void;
  /** A guest may stay connected for as long as this holds. */
  isTakingPart(player: Player): boolean;
  /** For one that came in a datagram. */
  respond(player: Player, response: CheckedRequest<'respond'>, reply: Replier<'respond'>): void;
  /** Once nobody new can connect: sees to the running matches, and hangs up. */
  stop(sessions: Sessions): Promise<void>;
}

/** `present` is the user's online login on another connection, if they have one. */
export function checkMayReplace(
  { name, online, client, replaces }: Applicant,
  present: { client: string | undefined } | undefined,
): void {
  if (!present || !online || replaces === 'anyone' || (replaces === 'itself' && present.client === client))
    return;
  throw new QuizzleError('already-online', `${name} is already online on another connection.`);
}
