import { excerpt } from '../../base/text.js';
import type { Player } from '../../play/player.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { NICKNAMES_GIVEN, QUIZ_MODE, type RoomAddress } from '../../protocol/rooms.js';
import { accountOrigin } from '../account-links.js';
import { countCode } from '../limits.js';
import type { Requester } from '../session.js';
import { isKey } from '../tokens.js';
import type { Handlers, LobbyHandlerServices } from './handler.js';
import { askToEnter } from './room-entry.js';

type Names = 'openRoom' | 'joinRoom' | 'answerInRoom' | 'runRoom' | 'leaveRoom';

/** Rooms that are open. A quiz can be played on any login, but games need the one that is online. */
export function roomHandlers({
  store,
  lobby: { rooms },
  limits,
  guestOrigin,
  locator,
  publish,
  date,
}: LobbyHandlerServices): Handlers<Names, Requester> {
  const addressOf = (code: string, player: Player): RoomAddress => {
    const room = rooms.find(code);
    if (!room) return { code, link: `${guestOrigin()}/${code}` };
    const { forClass, givesNicknames } = room.stored;
    const path = `/${code}-${room.linkKey}`;
    if (forClass) return { code, link: accountOrigin(guestOrigin()) + path, class: forClass.name };
    if (!givesNicknames) return { code, link: guestOrigin() + path };
    return {
      code,
      link: guestOrigin() + path + NICKNAMES_GIVEN,
      nickname: room.members.get(player.name)?.nickname,
    };
  };

  return {
    async openRoom(session, request, reply) {
      const host = session.loggedIn();
      if ((request.mode ?? QUIZ_MODE) !== QUIZ_MODE) session.online();
      if (request.nicknames && (request.class ?? request.failedIn) !== undefined)
        throw new QuizzleError('invalid-request', 'class-room-has-no-nicknames');
      const group = await store.classForRoom(host.name, request, date());
      const forClass = group ? { id: group.id, name: group.name, day: group.day } : undefined;
      const room = await rooms.open(host.name, request, forClass, () => session.player === host);
      if (!room) return;
      const { code, settings } = room.stored;
      locator?.claimCode(code);
      rooms.join(
        room,
        host,
        () => host.name,
        () => reply.ok(addressOf(code, host)),
      );
      if (!group) return;
      const event = { event: 'classRoom' as const, code, class: group.name, mode: settings.mode };
      publish({ kind: 'event', event, listeners: group.pupils });
    },

    async joinRoom(session, request, reply) {
      const player = session.anyone();
      const { code, key } = parseCode(request.code);
      const found = rooms.find(code);
      const nickname =
        found &&
        (await askToEnter(store, found, player, request.nickname).catch((error) => {
          // A refusal tells that the code is right, so it counts as a try.
          countCode(limits, session, true);
          throw error;
        }));
      if (nickname && found && !found.stored.settings.classic && !player.isGuest)
        await store.checkNotTestedOn(player.name, found.stored.settings.deck, date());
      if (session.player !== player) return;
      const room = nickname && found;
      if (nickname && room && !room.isClosed) {
        const isNew = !room.members.has(player.name);
        const byLink = isKey(key, room.linkKey);
        if (isNew && byLink) limits?.joinsByConnection.check(String(session.id));
        else if (isNew) countCode(limits, session, true);
        if (room.stored.settings.mode !== QUIZ_MODE) session.online();
        return rooms.join(room, player, nickname, () => {
          if (isNew) limits?.joinsByConnection.tryTake(String(session.id));
          reply.ok(addressOf(code, player));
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
      reply.ok(addressOf(code, player));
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
