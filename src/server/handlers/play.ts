import { quoted } from '../../base/text.js';
import { GAMES } from '../../games/registry.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import { exclusive, type Handlers, type Services } from './handler.js';

export function playHandlers(
  services: Services,
): Handlers<'challenge' | 'respond' | 'answer' | 'resign' | 'dismiss'> {
  const { store, dealer, clock, random } = services;
  const { challenges, matches, deliverMail } = services.lobby;

  const respondToLater = exclusive<'respond'>(async (session, { invitation, accept }, reply) => {
    const player = session.loggedIn();
    if (accept) {
      // An unknown invitation is the first thing to hear of, and a busy player accepts nothing.
      await store.findLater(player.name, invitation, clock.now());
      challenges.checkFree(session.online());
    }
    const later = await store.respondToLater(player.name, invitation, accept, clock.now());
    if (session.player !== player) return;
    if (accept) challenges.acceptLater(player, later);
    else deliverMail(later.from);
    challenges.noteResponse(player, invitation, accept);
    reply.ok({});
  });

  return {
    // Later requests wait until the invitation is out, not until it is answered.
    challenge: exclusive<'challenge'>(async (session, request, reply) => {
      const player = session.online();
      checkChallenge(request);
      if (!request.bot) session.loggedIn();
      const { name, deck, level, mode, words, seconds, later } = request;
      const { translatesAll } = dealer;
      const proposal = {
        user: player.name,
        friend: name,
        deck,
        level,
        mode,
        words,
        seconds,
        seed: random(),
        translatesAll,
      };
      const draw = await (later ? store.drawForLater(proposal, clock.now()) : store.draw(proposal));
      if (session.player !== player) return;
      if (draw.friend === undefined) challenges.playAlone(player, { kind: 'bot' }, draw, reply);
      else if (later) challenges.playAlone(player, { kind: 'later', name: draw.friend }, draw, reply);
      else challenges.challengeFriend(player, draw.friend, draw, reply);
    }),

    respond(session, request, reply) {
      const player = session.loggedIn();
      const { invitation, accept } = request;
      if (challenges.knows(player, invitation)) challenges.respond(player, invitation, accept);
      else if (!accept || !matches.confirmAccepted(player, invitation))
        return respondToLater(session, request, reply);
      reply.ok({});
    },

    answer(session, { match, index, text }, reply) {
      matches.act(session.online(), match, { kind: 'answer', index, text }, (verdict) => reply.ok(verdict));
    },

    async dismiss(session, notice, reply) {
      await store.dismiss(session.loggedIn().name, notice);
      reply.ok({});
    },

    resign(session, { match }, reply) {
      matches.resign(session.online(), match);
      reply.ok({});
    },
  };
}

function checkChallenge({ mode, bot, name, later }: CheckedRequest<'challenge'>): void {
  let fault: string | undefined;
  if (!GAMES.has(mode))
    fault = `There is no mode ${quoted(mode)}. This server has: ${[...GAMES.keys()].join(', ')}.`;
  else if (bot === (name !== undefined))
    fault = 'A challenge takes either a friend\'s "name" or "bot": true.';
  else if (bot && later) fault = 'The bot plays now, not later.';
  if (fault) throw new QuizzleError('invalid-request', fault);
}
