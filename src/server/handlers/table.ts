import { noReplay } from '../../match/replay.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Marked } from '../../protocol/messages.js';
import { lettersOf } from '../codes.js';
import { countCode } from '../limits.js';
import { exclusive, type Handlers, type Services } from './handler.js';

type Names = 'answer' | 'move' | 'resign' | 'pause' | 'share' | 'watch' | 'unwatch' | 'replay';

/** What is done in a match, and around one. */
export function tableHandlers({
  lobby: { matches, watching },
  pool,
  replays,
  limits,
  guestOrigin,
}: Services): Handlers<Names> {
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

    share(session, { match }, reply) {
      const code = watching.codeOf(matches.seated(session.anyone(), match));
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

    // One at a time, as a search may read every log that is kept.
    replay: exclusive<'replay'>(async (session, request, reply) => {
      const { name } = session.anyone();
      const match = request.match.trim().toLowerCase();
      const line = /^[\da-f]{12}$/.test(match) ? await replays.find(match) : undefined;
      if (line === undefined) throw noReplay(request.match);
      reply.ok(await (await pool.games()).replay(match, name, line));
    }),
  };
}
