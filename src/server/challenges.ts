import { randomUUID } from 'node:crypto';
import type { Cancel, Clock } from '../base/clock.js';
import type { Draw } from '../operations/matches.js';
import { publicError, QuizzleError, shuttingDown } from '../protocol/errors.js';
import { INVITATION_MS } from '../protocol/messages.js';
import type { LaterMatch } from '../study/mailboxes.js';
import { invitationTo, sameTerms, type Terms } from '../study/terms.js';
import type { Dealer } from '../translate/dealer.js';
import { judgingFor } from '../workers/lexicons.js';
import type { Limits } from './limits.js';
import type { Matches } from './matches.js';
import { peopleIn, type Rival, type Words } from './plan.js';
import type { Presence } from './presence.js';
import type { Player, Replier } from './session.js';
import type { UdpChannels } from './udp-channels.js';

interface Challenge {
  /** Names the invitation, and then the match. */
  id: string;
  player: string;
  rival: Rival;
  /** Whoever was invited, if they are online for it. */
  to?: Player;
  terms: Terms;
  /** Dealt while the invitation is pending. */
  words: Promise<Words>;
  /** Two, when invitations crossed. */
  repliers: Replier<'challenge'>[];
  stage: 'invited' | 'accepted' | 'over';
  stopInviting?: Cancel;
}

export interface ChallengesOptions {
  presence: Presence;
  channels: UdpChannels;
  matches: Matches;
  dealer: Dealer;
  limits: Limits | undefined;
  clock: Clock;
  reportBug(bug: unknown): void;
}

/** Takes a challenge from its invitation to the start of the match. A user is in one at most. */
export class Challenges {
  readonly #options: ChallengesOptions;
  readonly #byName = new Map<string, Challenge>();
  /** Lets a response arrive twice, as it does when a datagram is repeated. */
  readonly #lastResponse = new WeakMap<Player, { invitation: string; accept: boolean }>();
  #isStopped = false;

  constructor(options: ChallengesOptions) {
    this.#options = options;
  }

  /** Against a rival who need not be asked first. */
  playAlone(from: Player, rival: Rival, draw: Draw, replier: Replier<'challenge'>): void {
    this.checkFree(from);
    this.#accept(this.#deal(from, rival, draw, replier));
  }

  acceptLater(to: Player, { match, from, terms, cards, attempts }: LaterMatch): void {
    this.checkFree(to);
    const words = judgingFor(terms).then((judging) => ({ cards, judging }));
    const rival: Rival = { kind: 'earlier', name: from, attempts };
    this.#accept(
      this.#open({ id: match, player: to.name, rival, to, terms, words, repliers: [], stage: 'invited' }),
    );
  }

  challengeFriend(from: Player, friend: string, draw: Draw, replier: Replier<'challenge'>): void {
    const { terms } = draw;
    const { presence, channels, clock } = this.#options;
    const crossed = this.#byName.get(from.name);
    if (crossed?.stage === 'invited' && crossed.player === friend && sameTerms(crossed.terms, terms)) {
      // Each asked the other for the same match, which is as good as a yes.
      crossed.repliers.push(replier);
      this.noteResponse(from, crossed.id, true);
      this.#accept(crossed);
      return;
    }
    this.checkFree(from);
    const to = presence.find(friend);
    if (!to) throw new QuizzleError('offline', `${friend} is offline.`);
    if (this.#isBusy(friend))
      throw new QuizzleError(
        'busy',
        `${friend} is busy with another match or invitation. Try again in a minute.`,
      );

    this.#options.limits?.invitations.take(from.name);
    const challenge = this.#deal(from, { kind: 'online', name: friend }, draw, replier);
    challenge.to = to;
    const cancelExpiry = clock.after(INVITATION_MS, () =>
      this.#fail(challenge, new QuizzleError('timeout', `${friend} did not answer in time.`)),
    );
    const stopDelivery = channels.deliver(
      to,
      invitationTo(friend, from.name, challenge.id, terms, INVITATION_MS),
    );
    challenge.stopInviting = () => {
      cancelExpiry();
      stopDelivery();
    };
  }

  /** Any other invitation can only be one that waits in the store. */
  knows(player: Player, invitation: string): boolean {
    if (this.#byName.get(player.name)?.id === invitation) return true;
    return this.#lastResponse.get(player)?.invitation === invitation;
  }

  noteResponse(player: Player, invitation: string, accept: boolean): void {
    this.#lastResponse.set(player, { invitation, accept });
  }

  respond(player: Player, invitation: string, accept: boolean): void {
    const challenge = this.#byName.get(player.name);
    if (challenge?.id !== invitation || challenge.to !== player || challenge.stage !== 'invited') {
      const last = this.#lastResponse.get(player);
      if (last?.invitation === invitation && last.accept === accept) return;
      throw new QuizzleError('unknown-invitation', 'That invitation is no longer open.');
    }
    this.noteResponse(player, invitation, accept);
    if (accept) this.#accept(challenge);
    else this.#fail(challenge, new QuizzleError('refused', `${player.name} refused the challenge.`));
  }

  left({ name }: Player): void {
    const challenge = this.#byName.get(name);
    if (challenge) this.#fail(challenge, new QuizzleError('offline', `${name} went offline.`));
  }

  /** An invitation does not outlast the friendship. */
  parted(name: string, other: string): void {
    const challenge = this.#byName.get(name);
    if (challenge?.stage === 'invited' && peopleIn(challenge).includes(other))
      this.#fail(challenge, new QuizzleError('not-friends', `${name} and ${other} are no longer friends.`));
  }

  stop(): void {
    this.#isStopped = true;
    for (const challenge of this.#byName.values()) this.#fail(challenge, shuttingDown());
  }

  #isBusy(name: string): boolean {
    return this.#byName.has(name) || this.#options.matches.isPlaying(name);
  }

  checkFree(player: Player): void {
    if (this.#isStopped) throw shuttingDown();
    if (!this.#isBusy(player.name)) return;
    const challenge = this.#byName.get(player.name);
    let message = 'You are already in a match.';
    if (challenge?.stage === 'invited') {
      message =
        challenge.to === player
          ? `${challenge.player} has already challenged you; answer that first.`
          : 'You are still waiting for an answer to your last challenge.';
    }
    throw new QuizzleError('busy', message);
  }

  #deal(from: Player, rival: Rival, { terms, pile }: Draw, replier: Replier<'challenge'>): Challenge {
    let challenge: Challenge | undefined;
    const dealt = this.#options.dealer.deal(terms, pile, () => challenge?.stage !== 'over');
    const words = Promise.all([dealt, judgingFor(terms)]).then(([cards, judging]) => ({ cards, judging }));
    // A failed deal matters only if the friend accepts, and `#accept` picks it up then.
    words.catch(() => {});
    const id = randomUUID().slice(-12);
    challenge = { id, player: from.name, rival, terms, words, repliers: [replier], stage: 'invited' };
    return this.#open(challenge);
  }

  #open(challenge: Challenge): Challenge {
    for (const name of peopleIn(challenge)) this.#byName.set(name, challenge);
    return challenge;
  }

  #accept(challenge: Challenge): void {
    challenge.stage = 'accepted';
    if (challenge.rival.kind === 'online') this.#options.limits?.invitations.giveBack(challenge.player);
    challenge.stopInviting?.();
    challenge.words.then(
      (words) => {
        if (!this.#close(challenge)) return;
        const { id: match, player, rival, terms } = challenge;
        for (const replier of challenge.repliers) replier.ok({ match });
        this.#options.matches.start({ match, player, rival, terms, ...words });
      },
      (error) => this.#fail(challenge, publicError(error, this.#options.reportBug)),
    );
  }

  #fail(challenge: Challenge, error: QuizzleError): void {
    const { id, to, stage, repliers } = challenge;
    if (!this.#close(challenge)) return;
    for (const replier of repliers) replier.fail(error);
    // The friend has heard already if they refused, or if their own crossing challenge just failed.
    if (error.code === 'refused' || repliers.length > 1) return;
    if (stage === 'accepted') to?.tell({ event: 'matchCalledOff', match: id, ...error.toJSON() });
    else to?.tell({ event: 'invitationWithdrawn', invitation: id, ...error.toJSON() });
  }

  /** Returns whether it was still open. */
  #close(challenge: Challenge): boolean {
    if (challenge.stage === 'over') return false;
    challenge.stage = 'over';
    challenge.stopInviting?.();
    for (const name of peopleIn(challenge)) this.#byName.delete(name);
    return true;
  }
}
