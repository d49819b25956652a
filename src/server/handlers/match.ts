import type { Action, ActionReply } from '../../games/rules.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Marked } from '../../protocol/messages.js';
import { countCode } from '../limits.js';
import type { Requester } from '../session.js';
import { isKey } from '../tokens.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';

type Names = 'answer' | 'move' | 'resign' | 'pause' | 'share' | 'watch' | 'unwatch';

/** Playing and watching a running match. */
export function matchHandlers({
  store,
  lobby: { matches, spectators },
  locator,
  date,
  limits,
  guestOrigin,
}: LobbyHandlerServices): Handlers<Names, Requester> {
  const act = (session: Requester, id: string, action: Action, reply: (payload: ActionReply) => void) => {
    const { name } = session.online();
    const match = matches.latelyPlayedBy(name, id);
    match.act(match.seatOf(name), action, reply);
  };

  return {
    answer: (session, { match, index, text }, reply) =>
      act(session, match, { kind: 'answer', index, text }, (marked) => reply.ok(marked as Marked)),

    move: (session, { match, move, index, text }, reply) =>
      act(session, match, { kind: 'move', move, index, text }, (result) => reply.ok(result)),

    resign(session, { match }, reply) {
      const { name } = session.online();
      matches.resign(name, matches.playedBy(name, match));
      reply.ok({});
    },

    pause(session, { match, paused }, reply) {
      const { name } = session.online();
      matches.playedBy(name, match).pause(name, paused);
      reply.ok({});
    },

    share(session, { match }, reply) {
      const { code, key } = spectators.codeOf(matches.playedBy(session.anyone().name, match));
      locator?.claimCode(code);
      reply.ok({ code, link: `${guestOrigin()}/#watch=${code}-${key}` });
    },

    async watch(session, request, reply) {
      const player = session.anyone();
      const { code, key } = parseCode(request.code);
      if (!isKey(key, spectators.linkKeyOf(code))) countCode(limits, session, spectators.knows(code));
      const { participants, setup } = spectators.matchOf(code);
      const accounts = participants.flatMap(({ account }) => account ?? []);
      if (await store.isAnyHiddenFrom(player.name, accounts))
        throw new QuizzleError('refused', 'watching-for-class-only');
      if (!setup.settings.classic && !player.isGuest)
        await store.checkNotTestedOn(player.name, setup.settings.deck, date());
      if (session.player !== player) return;
      // The match may have ended meanwhile.
      const match = spectators.matchOf(code);
      if (player.isOnline && matches.currentOf(player.name) === match)
        throw new QuizzleError('refused', 'playing-in-that-match');
      spectators.start(player, match, () => reply.ok({ match: match.id }));
    },

    unwatch(session, _request, reply) {
      spectators.stop(session.anyone());
      reply.ok({});
    },
  };
}
