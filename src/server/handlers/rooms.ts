import { checkedNickname } from '../../accounts/names.js';
import { choicesFor } from '../../games/room/choices.js';
import { QuizzleError } from '../../protocol/errors.js';
import { judgingFor } from '../../workers/lexicons.js';
import { lettersOf } from '../codes.js';
import { exclusive, type Handlers, type Services } from './handler.js';

type Names = 'openRoom' | 'joinRoom' | 'answerInRoom' | 'runRoom' | 'leaveRoom';

export function roomHandlers({
  store,
  dealer,
  lobby: { rooms },
  limits,
  random,
  guestOrigin,
}: Services): Handlers<Names> {
  const doorTo = (code: string) => ({ code, link: `${guestOrigin()}/${code}` });

  return {
    openRoom: exclusive<'openRoom'>(async (session, { choices: hasChoices, ...request }, reply) => {
      const host = session.loggedIn();
      const { translatesAll } = dealer;
      const { terms, pile, others } = await store.drawForRoom({
        ...request,
        user: host.name,
        seed: random(),
        translatesAll,
      });
      const [cards, judging] = await Promise.all([
        dealer.deal(terms, pile, () => session.player === host),
        judgingFor(terms),
      ]);
      const choices = hasChoices ? choicesFor(cards, others, judging, random) : undefined;
      if (choices?.some(({ length }) => length < 2))
        throw new QuizzleError(
          'invalid-request',
          'That deck has too few different answers for multiple choice.',
        );
      if (session.player !== host) return;
      const { deck, letters, seconds } = terms;
      rooms.open(host, deck, { cards, choices, judging, letters, seconds }, (code) => reply.ok(doorTo(code)));
    }),

    joinRoom(session, request, reply) {
      const player = session.anyone();
      const code = lettersOf(request.code);
      if (limits && !rooms.hasSeat(player, code)) {
        const { codesByAddress, codesByConnection } = limits;
        // Right codes count here, so that one connection cannot fill a room.
        codesByConnection.take(String(session.id));
        // A right code is refused too, or the refusals would tell which are wrong.
        codesByAddress.check(session.network);
        if (!rooms.exists(code)) codesByAddress.take(session.network);
      }
      const nickname = () => checkedNickname(request.nickname ?? (player.isGuest ? '' : player.name));
      rooms.join(player, code, nickname, () => reply.ok(doorTo(code)));
    },

    answerInRoom: (session, { index, text }, reply) =>
      rooms.act(session.anyone(), { kind: 'answer', index, text }, () => reply.ok({})),

    runRoom: (session, { command, name }, reply) =>
      rooms.act(session.anyone(), { kind: command, name }, () => reply.ok({})),

    leaveRoom(session, _request, reply) {
      rooms.leave(session.anyone());
      reply.ok({});
    },
  };
}
