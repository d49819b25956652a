import { excerpt } from '../../base/text.js';
import { noReplay } from '../../domain/results/replay.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Services } from '../services.js';
import { checkResultOpen } from './closed-decks.js';
import type { Handlers } from './handler.js';

type Names = 'history' | 'report' | 'replay' | 'dismiss' | 'rooms' | 'roomResults' | 'deleteRoom';

/** Matches and rooms as they are stored. */
export function resultHandlers(services: Services): Handlers<Names> {
  const { store, pool, replays, date } = services;
  const idOf = (typed: string) => typed.trim().toLowerCase();
  const logOf = async (match: string) => (/^[\da-f]{12}$/.test(match) ? replays.find(match) : undefined);

  return {
    async history(session, { limit, offset }, reply) {
      reply.ok(await store.history(session.loggedIn().name, limit, offset, date()));
    },

    async report(session, request, reply) {
      const player = session.anyone();
      const match = idOf(request.match);
      let report = await store.report(player.name, match);
      // No result is stored for a guest's match against the bot, so its report comes from its replay.
      const log = !report && player.isGuest && (await logOf(match));
      if (log) report = await (await pool.games()).report(match, player.name, log);
      if (!report) throw new QuizzleError('unknown-match', 'no-report', { match: excerpt(request.match) });
      await checkResultOpen(services, player.name, report);
      const { event: _, ...payload } = report;
      reply.ok(payload);
    },

    async replay(session, request, reply) {
      const { name, isGuest } = session.anyone();
      const match = idOf(request.match);
      // A log still names a user who was deleted, and whose name may be another's by now. The result does not.
      const stored = await store.report(name, match);
      const log = isGuest || stored ? await logOf(match) : undefined;
      if (log === undefined) throw noReplay(request.match);
      if (stored) await checkResultOpen(services, name, stored);
      reply.ok(await (await pool.games()).replay(match, name, log, stored));
    },

    async dismiss(session, notice, reply) {
      await store.dismiss(session.loggedIn().name, notice);
      reply.ok({});
    },

    async rooms(session, { limit, offset }, reply) {
      reply.ok(await store.rooms(session.loggedIn().name, limit, offset));
    },

    async roomResults(session, { code }, reply) {
      reply.ok(await store.roomResults(session.loggedIn().name, parseCode(code).code, date()));
    },

    async deleteRoom(session, { code }, reply) {
      await store.deleteRoom(session.loggedIn().name, parseCode(code).code);
      reply.ok({});
    },
  };
}
