import type { LobbyRequest } from '../../protocol/messages.js';
import type { Requester } from '../session.js';
import { challengeHandlers } from './challenges.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';
import { invitationHandlers } from './invitations.js';
import { matchHandlers } from './match.js';
import { roomHandlers } from './rooms.js';
import { timerHandlers } from './timers.js';

/** The requests that are handled in the player's lobby, which in a cluster may be at another node. */
export function lobbyHandlers(services: LobbyHandlerServices): Handlers<LobbyRequest, Requester> {
  return {
    ...challengeHandlers(services),
    ...invitationHandlers(services),
    ...matchHandlers(services),
    ...roomHandlers(services),
    ...timerHandlers(services),
  };
}
