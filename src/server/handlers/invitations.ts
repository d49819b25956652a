import type { Requester } from '../session.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';

export function invitationHandlers({ lobby }: LobbyHandlerServices): Handlers<'cancelChallenge', Requester> {
  return {
    cancelChallenge(session, _request, reply) {
      lobby.challenges.cancel(session.online());
      reply.ok({});
    },
  };
}
