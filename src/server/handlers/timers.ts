import type { Requester } from '../session.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';

export function timerHandlers({ lobby }: LobbyHandlerServices): Handlers<'timers', Requester> {
  const { matches, spectators, challenges, rooms } = lobby;
  return {
    timers(session, _request, reply) {
      const player = session.anyone();
      const played = player.isOnline ? matches.currentOf(player.name) : undefined;
      reply.ok({
        match: (played ?? spectators.watchedBy(player))?.timer,
        invitation: challenges.timerOf(player.name),
        quiz: rooms.has(player) ? rooms.placeOf(player).room.activity.timer : undefined,
      });
    },
  };
}
