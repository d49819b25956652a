import { fold } from '../../base/text.js';
import { termsKey } from '../../domain/challenges/settings.js';
import { modeNamed } from '../../games/modes.js';
import { modeTitle } from '../../games/titles.js';
import { inEnglish } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import { propose, type Wishes } from '../proposals.js';
import type { MatchReplier, Requester } from '../session.js';
import { exclusive, type Handlers, type LobbyServices } from './handler.js';

type Names = 'challenge' | 'respond' | 'quick' | 'cancelQuick' | 'rematch';

/** The ways into a match. Later requests wait until an invitation is out, not until it is answered. */
export function playHandlers(services: LobbyServices): Handlers<Names, Requester> {
  const { store, clock, spread, directory } = services;
  const { challenges, matches, quick } = services.lobby;

  const respondToLater = exclusive<'respond', Requester>(async (session, { invitation, accept }, reply) => {
    const player = session.loggedIn();
    if (accept) {
      // An unknown invitation is the first thing to hear of, and a busy player accepts nothing.
      await store.findLater(player.name, invitation, clock.now());
      challenges.checkFree(session.online());
    }
    const later = await store.respondToLater(player.name, invitation, accept, clock.now());
    if (session.player !== player) return;
    if (accept) challenges.acceptLater(player, later);
    else spread({ kind: 'mail', name: later.from });
    challenges.noteResponse(player, invitation, accept);
    reply.ok({});
  });

  async function seek(session: Requester, wishes: Wishes, replier: MatchReplier): Promise<void> {
    const player = session.loggedIn();
    session.online();
    const [draw, blocked] = await Promise.all([
      store.drawForAnyone(propose(services, player.name, wishes)),
      store.blocked(player.name),
    ]);
    await directory?.meet(
      session,
      { kind: 'queue', name: termsKey(draw.terms) },
      { name: 'quick', payload: wishes },
    );
    if (session.player === player) quick.seek({ player, draw, blocked: new Set(blocked.map(fold)), replier });
  }

  return {
    challenge: exclusive<'challenge', Requester>(async (session, request, reply) => {
      const player = session.online();
      const proposal = propose(services, player.name, request);
      checkChallenge(request);
      if (!request.bot) session.loggedIn();
      proposal.friend = request.name;
      const draw = await (request.later ? store.drawForLater(proposal, clock.now()) : store.draw(proposal));
      if (session.player !== player) return;
      if (draw.friend === undefined) challenges.playAlone(player, { kind: 'bot' }, draw, reply);
      else if (request.later) challenges.playAlone(player, { kind: 'later', name: draw.friend }, draw, reply);
      else challenges.invite(player, draw.friend, draw, reply);
    }),

    respond(session, request, reply) {
      const player = session.loggedIn();
      const { invitation, accept } = request;
      if (challenges.knows(player, invitation)) challenges.respond(player, invitation, accept);
      else if (!accept || !matches.confirmAccepted(player, invitation))
        return respondToLater(session, request, reply);
      reply.ok({});
    },

    quick: exclusive<'quick', Requester>(seek),

    cancelQuick(session, _request, reply) {
      quick.cancel(session.online().name);
      reply.ok({});
    },

    rematch: exclusive<'rematch', Requester>(async (session, _request, reply) => {
      const player = session.online();
      const table = matches.lastTableOf(player.name);
      if (!table) throw new QuizzleError('unknown-match', 'You have no recent match to play again.');
      const { terms, absentee, room } = table.plan;
      if (room) throw new QuizzleError('refused', "The room's host starts the next game.");
      const wishes = { ...terms, classic: terms.classic === true, words: terms.words || undefined };
      if (table.people.length > 2) return seek(session, wishes, reply);
      const friend =
        absentee && 'name' in absentee ? absentee.name : table.people.find((name) => name !== player.name);
      const draw = await store.drawAgain({
        ...propose(services, player.name, wishes),
        deck: terms.deck,
        friend,
      });
      const again = { ...wishes, name: draw.friend, bot: false, later: false };
      if (draw.friend !== undefined)
        await directory?.meet(
          session,
          { kind: 'player', name: draw.friend },
          { name: 'challenge', payload: again },
        );
      if (session.player !== player) return;
      if (draw.friend === undefined) challenges.playAlone(player, { kind: 'bot' }, draw, reply);
      else challenges.invite(player, draw.friend, draw, reply);
    }),
  };
}

function checkChallenge({ mode, bot, name, later }: CheckedRequest<'challenge'>): void {
  let fault: string | undefined;
  if (bot === (name !== undefined)) fault = 'A challenge takes either a friend\'s "name" or "bot": true.';
  else if (bot && later) fault = 'The bot plays now, not later.';
  else if (later && !modeNamed(mode).isRated)
    fault = `${inEnglish(modeTitle(mode))} needs both players there, so it cannot be played later.`;
  if (fault) throw new QuizzleError('invalid-request', fault);
}
