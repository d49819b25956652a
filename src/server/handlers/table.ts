import { QuizzleError } from '../../protocol/errors.js';
import type { Marked } from '../../protocol/messages.js';
import { lettersOf } from '../codes.js';
import { countCode } from '../limits.js';
import type { Requester } from '../session.js';
import type { Handlers, LobbyServices } from './handler.js';

type Names = 'answer' | 'move' | 'resign' | 'pause' | 'share' | 'watch' | 'unwatch';

/** What is done in a match, and around one. */
export function tableHandlers({
  lobby: { matches, watching },
  directory,
  limits,
  guestOrigin,
}: LobbyServices): Handlers<Names, Requester> {
  return {
    answer(session, { match, index, text }, reply) {
      const player = session.online();
      matches
        .lately(player, match)
        .act(player.name, { kind: 'answer', index, text }, (marked) => reply.ok(marked as Marked));
    },

    move(session, { match, move, index, text }, reply) {
      const player = session.online();
      matches
        .lately(player, match)
        .act(player.name, { kind: 'move', move, index, text }, (result) => reply.ok(result));
    },

    resign(session, { match }, reply) {
      const player = session.online();
      matches.resign(player.name, matches.seated(player, match));
      reply.ok({});
    },

    pause(session, { match, paused }, reply) {
      const player = session.online();
      matches.seated(player, match).pause(player.name, paused);
      reply.ok({});
    },

    async share(session, { match }, reply) {
      const code = watching.codeOf(matches.seated(session.anyone(), match));
      await directory?.reserve(code);
      reply.ok({ code, link: `${guestOrigin()}/#watch=${code}` });
    },

    watch(session, request, reply) {
      const player = session.anyone();
      const code = lettersOf(request.code);
      countCode(limits, session, watching.knows(code));
      const table = watching.tableOf(code);
      if (player.isOnline && matches.tableOf(player.name) === table)
        throw new QuizzleError('refused', 'You are playing in that match.');
      watching.start(player, table, () => reply.ok({ match: table.id }));
    },

    unwatch(session, _request, reply) {
      watching.stop(session.anyone());
      reply.ok({});
    },
  };
}
