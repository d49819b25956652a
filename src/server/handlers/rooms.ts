import { checkedNickname } from '../../domain/accounts/names.js';
import { modeNamed } from '../../games/modes.js';
import { modeTitle } from '../../games/titles.js';
import { inEnglish } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import { DEFAULT_ROOM_SECONDS, DEFAULT_ROOM_WORDS, ROOM_CODE_LENGTH } from '../../protocol/rooms.js';
import { lettersOf, randomCode } from '../codes.js';
import { countCode } from '../limits.js';
import { dealWords } from '../plan.js';
import { propose } from '../proposals.js';
import type { Replier, Requester } from '../session.js';
import { exclusive, type Handlers, type LobbyServices } from './handler.js';

type Names = 'openRoom' | 'joinRoom' | 'answerInRoom' | 'runRoom' | 'leaveRoom';
type Opening = CheckedRequest<'openRoom'>;

/** A room holds a quiz, or the games of one mode. A connection is in one of either kind at most. */
export function roomHandlers(services: LobbyServices): Handlers<Names, Requester> {
  const { store, dealer, limits, random, guestOrigin, directory } = services;
  const { rooms, gameRooms } = services.lobby;
  const doorTo = (code: string) => ({ code, link: `${guestOrigin()}/${code}` });
  const exists = (code: string) => rooms.exists(code) || gameRooms.exists(code);
  const freeCode = async (): Promise<string> => {
    const code = randomCode(ROOM_CODE_LENGTH);
    return exists(code) || (await directory?.reserve(code)) === false ? freeCode() : code;
  };

  async function openQuiz(session: Requester, request: Opening, reply: Replier<'openRoom'>): Promise<void> {
    const host = session.loggedIn();
    const { deck, level, words, seconds = DEFAULT_ROOM_SECONDS } = request;
    if (request.classic || request.map !== undefined)
      throw new QuizzleError('invalid-request', 'A quiz has no classic version and no map. Name a mode.');
    const draw = await store.drawForAnyone({
      ...{ user: host.name, mode: 'room', deck, level, words, seconds },
      usualWords: DEFAULT_ROOM_WORDS,
      offersChoices: request.choices,
      seed: random(),
      translatesAll: dealer.translatesAll,
    });
    const dealt = await dealWords(services, draw, () => session.player === host);
    const code = await freeCode();
    if (session.player !== host) return;
    gameRooms.dropped(host);
    rooms.open(host, draw.terms.deck, { ...dealt, code, letters: draw.terms.letters, seconds }, () =>
      reply.ok(doorTo(code)),
    );
  }

  async function openGames(
    session: Requester,
    wishes: Opening & { mode: string },
    reply: Replier<'openRoom'>,
  ): Promise<void> {
    const host = session.loggedIn();
    session.online();
    const { mostPlayers } = modeNamed(wishes.mode);
    if (mostPlayers === 2)
      throw new QuizzleError(
        'invalid-request',
        `${inEnglish(modeTitle(wishes.mode))} is for two, so it needs no room: challenge a friend.`,
      );
    // A deck that will not do is refused now, not when everyone has gathered.
    const draw = await store.drawForAnyone(propose(services, host.name, wishes));
    await dealWords(services, draw, () => session.player === host);
    const code = await freeCode();
    if (session.player !== host) return;
    rooms.dropped(host);
    gameRooms.open(host, code, wishes, wishes.hostPlays, () => reply.ok(doorTo(code)));
  }

  const runGames = exclusive<'runRoom', Requester>(async (session, { command, name }, reply) => {
    await gameRooms.run(session.anyone(), command, name);
    reply.ok({});
  });

  return {
    openRoom: exclusive<'openRoom', Requester>((session, request, reply) =>
      request.mode === undefined
        ? openQuiz(session, request, reply)
        : openGames(session, { ...request, mode: request.mode }, reply),
    ),

    joinRoom(session, request, reply) {
      const player = session.anyone();
      const code = lettersOf(request.code);
      const [kind, other] = gameRooms.exists(code) ? [gameRooms, rooms] : [rooms, gameRooms];
      if (!kind.hasSeat(player, code)) countCode(limits, session, exists(code));
      if (kind === gameRooms) session.online();
      const nickname = () => checkedNickname(request.nickname ?? (player.isGuest ? '' : player.name));
      kind.join(player, code, nickname, () => {
        other.dropped(player);
        reply.ok(doorTo(code));
      });
    },

    answerInRoom: (session, { index, text }, reply) =>
      rooms.act(session.anyone(), { kind: 'answer', index, text }, () => reply.ok({})),

    runRoom(session, request, reply) {
      if (gameRooms.has(session.anyone())) return runGames(session, request, reply);
      rooms.act(session.anyone(), { kind: request.command, name: request.name }, () => reply.ok({}));
    },

    leaveRoom(session, _request, reply) {
      const player = session.anyone();
      (gameRooms.has(player) ? gameRooms : rooms).leave(player);
      reply.ok({});
    },
  };
}
