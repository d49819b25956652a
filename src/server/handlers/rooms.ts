import { excerpt, fold } from '../../base/text.js';
import { checkedNickname } from '../../domain/accounts/names.js';
import { newAccountName } from '../../domain/classes/credentials.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { QUIZ_MODE } from '../../protocol/rooms.js';
import { countCode } from '../limits.js';
import type { Requester } from '../session.js';
import { isKey } from '../tokens.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';

type Names = 'openRoom' | 'joinRoom' | 'answerInRoom' | 'runRoom' | 'leaveRoom';

/** Rooms that are open. A quiz can be played on any login, but games need the one that is online. */
export function roomHandlers({
  store,
  lobby: { rooms },
  limits,
  guestOrigin,
  locator,
  date,
}: LobbyHandlerServices): Handlers<Names, Requester> {
  const addressOf = (code: string) => {
    const key = rooms.find(code)?.linkKey;
    return { code, link: `${guestOrigin()}/${code}${key ? `-${key}` : ''}` };
  };

  return {
    async openRoom(session, request, reply) {
      const host = session.loggedIn();
      if ((request.mode ?? QUIZ_MODE) !== QUIZ_MODE) session.online();
      const room = await rooms.open(host.name, request, () => session.player === host);
      if (!room) return;
      const { code } = room.stored;
      locator?.claimCode(code);
      rooms.join(
        room,
        host,
        () => host.name,
        () => reply.ok(addressOf(code)),
      );
    },

    async joinRoom(session, request, reply) {
      const player = session.anyone();
      const { code, key } = parseCode(request.code);
      const found = rooms.find(code);
      const isNewcomer = found && !found.members.has(player.name);
      const entry = isNewcomer ? await store.entryToRoom(player.name, found.stored.host) : 'open';
      if (found && !found.stored.settings.classic && !player.isGuest)
        await store.checkNotTestedOn(player.name, found.stored.settings.deck, date());
      if (session.player !== player) return;
      const room = entry === 'hidden' ? undefined : found;
      if (room && !room.isClosed) {
        const isNew = !room.members.has(player.name);
        const byLink = isKey(key, room.linkKey);
        if (isNew && byLink) limits?.joinsByConnection.check(String(session.id));
        else if (isNew) countCode(limits, session, true);
        if (room.stored.settings.mode !== QUIZ_MODE) session.online();
        const nickname = () => {
          const wanted = checkedNickname(request.nickname ?? (player.isGuest ? '' : player.name));
          return entry === 'anonymous' && fold(wanted) === fold(player.name) ? newAccountName() : wanted;
        };
        return rooms.join(room, player, nickname, () => {
          if (isNew) limits?.joinsByConnection.tryTake(String(session.id));
          reply.ok(addressOf(code));
        });
      }
      const isStored = !room || (await room.storeAsEnded());
      const lastView = isStored
        ? await store.endedQuiz(player.name, code, date())
        : room.activity.unsavedView?.(player.name);
      if (!lastView) {
        countCode(limits, session, false);
        throw new QuizzleError('unknown-room', 'unknown-room-code', { code: excerpt(code) });
      }
      rooms.dropped(player);
      reply.ok(addressOf(code));
      player.tell(lastView);
    },

    answerInRoom(session, { index, text }, reply) {
      const { room, member } = rooms.placeOf(session.anyone());
      room.activity.answer(member, index, text, () => reply.ok({}));
    },

    async runRoom(session, { command, name, ...target }, reply) {
      const { room, member } = rooms.placeOf(session.anyone());
      await room.run(member, command, name, target);
      reply.ok({});
    },

    // A room that has ended has let its members go already, so it is no error to be in none.
    leaveRoom(session, _request, reply) {
      const player = session.anyone();
      if (rooms.has(player)) {
        const { room, member } = rooms.placeOf(player);
        room.leave(member);
      }
      reply.ok({});
    },
  };
}
