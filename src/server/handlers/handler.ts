import type { Lobby } from '../../play/lobby.js';
import type { Replier } from '../../play/player.js';
import type { PlayServices } from '../../play/services.js';
import type { CheckedRequest, RequestName } from '../../protocol/messages.js';
import type { Limits } from '../limits.js';
import type { NodeLocator } from '../node-locator.js';
import type { Session } from '../session.js';

/** Answers through `reply`, or throws or rejects with the reason for refusing. */
export type Handler<Name extends RequestName, From = Session> = (
  session: From,
  request: CheckedRequest<Name>,
  reply: Replier<Name>,
) => void | Promise<void>;

export type Handlers<Names extends RequestName = RequestName, From = Session> = {
  [Name in Names]: Handler<Name, From>;
};

/** What the handlers of the lobby's requests need. */
export interface LobbyHandlerServices extends Omit<PlayServices, 'deliver' | 'limits'> {
  /** Absent if rate limits are off. */
  limits: Limits | undefined;
  lobby: Lobby;
  locator?: NodeLocator;
  /** Where a guest's browser finds the page. */
  guestOrigin(): string;
}
