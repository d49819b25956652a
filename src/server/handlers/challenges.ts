import { fold } from '../../base/text.js';
import { refusedBy } from '../../domain/challenges/operations.js';
import { settingsKey } from '../../domain/challenges/settings.js';
import { modeNamed } from '../../games/modes.js';
import { modeTitle } from '../../games/titles.js';
import { botOf } from '../../play/bots.js';
import { drawRequestFor, type MatchRequest } from '../../play/match-request.js';
import type { MatchReplier } from '../../play/player.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import { publishWithdrawal } from '../friend-notices.js';
import type { Requester } from '../session.js';
import type { Handler, Handlers, LobbyHandlerServices } from './handler.js';

type Names = 'challenge' | 'respond' | 'quick' | 'cancelQuick' | 'rematch';

/** The ways into a match. Later requests wait until an invitation is out, not until it is answered. */
export function challengeHandlers(services: LobbyHandlerServices): Handlers<Names, Requester> {
  const { store, date, publish, locator } = services;
  const { challenges, matches, matchmaker } = services.lobby;

  const respondToLater: Handler<'respond', Requester> = async (session, { invitation, accept }, reply) => {
    const player = session.loggedIn();
    if (accept) {
      // An unknown invitation is refused as such even to a busy player, and a busy player accepts nothing.
      await store.findLater(player.name, invitation, date());
      challenges.checkFree(session.online());
    }
    const challenge = await store.respondToLater(player.name, invitation, accept, date());
    if (!accept) publish({ kind: 'inbox', name: challenge.from });
    // The connection on which they are online still shows the invitation.
    if (!player.isOnline) publishWithdrawal(publish, player.name, invitation, refusedBy(player.name));
    if (session.player !== player) return;
    if (accept) challenges.acceptLater(player, challenge);
    challenges.noteResponse(player, invitation, accept);
    reply.ok({});
  };

  async function quick(session: Requester, request: MatchRequest, replier: MatchReplier): Promise<void> {
    const player = session.loggedIn();
    session.online();
    const [draw, blocked, circle, rating] = await Promise.all([
      store.drawForAnyone(drawRequestFor(services, player.name, request)),
      store.blocked(player.name),
      store.circleOf(player.name),
      store.rating(player.name),
    ]);
    await locator?.moveTo(
      session,
      { kind: 'queue', name: settingsKey(draw.settings) },
      { name: 'quick', payload: request },
    );
    if (session.player === player)
      matchmaker.enqueue({ player, draw, blocked: new Set(blocked.map(fold)), circle, rating, replier });
  }

  return {
    async challenge(session, request, reply) {
      const player = session.online();
      const wanted = { ...drawRequestFor(services, player.name, request), friend: request.name };
      checkChallenge(request);
      if (!request.bot) session.loggedIn();
      const draw = await (request.later ? store.drawForLater(wanted, date()) : store.draw(wanted));
      const { friend } = draw;
      if (session.player !== player) return;
      if (friend === undefined) challenges.playAlone(player, botOf(request.difficulty), draw, reply);
      else if (request.later)
        challenges.playAlone(player, { kind: 'later', account: friend, nickname: friend }, draw, reply);
      else challenges.invite(player, friend, draw, reply);
    },

    respond(session, request, reply) {
      const player = session.loggedIn();
      const { invitation, accept } = request;
      if (challenges.knows(player, invitation)) challenges.respond(player, invitation, accept);
      else if (!accept || !matches.confirmAccepted(player, invitation))
        return respondToLater(session, request, reply);
      reply.ok({});
    },

    quick,

    cancelQuick(session, _request, reply) {
      matchmaker.cancel(session.online().name);
      reply.ok({});
    },

    async rematch(session, _request, reply) {
      const player = session.online();
      const last = matches.previousOf(player.name);
      if (!last) throw new QuizzleError('unknown-match', 'nothing-to-rematch');
      const { settings, origin } = last;
      if (origin.kind === 'room') throw new QuizzleError('refused', 'host-starts-next-game');
      const request = { ...settings, classic: settings.classic === true, words: settings.words || undefined };
      if (last.participants.length > 2) return quick(session, request, reply);
      const rival = last.participants[1 - last.seat];
      const draw = await store.drawAgain({
        ...drawRequestFor(services, player.name, request),
        deck: settings.deck,
        friend: rival?.kind === 'bot' ? undefined : rival?.nickname,
      });
      const { friend } = draw;
      const payload = { ...request, name: friend, bot: false, later: false };
      if (friend !== undefined)
        await locator?.moveTo(session, { kind: 'player', name: friend }, { name: 'challenge', payload });
      if (session.player !== player) return;
      if (friend === undefined) challenges.playAlone(player, botOf(rival?.difficulty), draw, reply);
      else challenges.invite(player, friend, draw, reply);
    },
  };
}

function checkChallenge({ mode, bot, difficulty, name, later }: CheckedRequest<'challenge'>): void {
  if (bot === (name !== undefined)) throw new QuizzleError('invalid-request', 'friend-or-bot');
  if (difficulty && !bot) throw new QuizzleError('invalid-request', 'difficulty-needs-bot');
  if (bot && later) throw new QuizzleError('invalid-request', 'bot-plays-now');
  if (later && !modeNamed(mode).isRated)
    throw new QuizzleError('invalid-request', 'mode-not-for-later', { title: modeTitle(mode) });
}
