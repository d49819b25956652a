import { randomUUID } from 'node:crypto';
import type { Cancel, Clock } from '../base/clock.js';
import { publicError, QuizzleError, shuttingDown } from '../protocol/errors.js';
import { type Card, INVITATION_MS } from '../protocol/messages.js';
import type { Dealer } from '../translate/dealer.js';
import type { Matches } from './matches.js';
import type { Presence } from './presence.js';
import type { Player, Replier } from './session.js';
import { sameTerms, type Terms } from './terms.js';
import type { UdpChannels } from './udp-channels.js';

interface Challenge {
  /** Names the invitation, and then the match. */
  id: string;
  from: Player;
  /** Absent against a bot. */
  to: Player | undefined;
  terms: Terms;
  /** Dealt while the invitation is pending. */
  cards: Promise<Card[]>;
  /** Two, when invitations crossed. */
  repliers: Replier<'challenge'>[];
  stage: 'invited' | 'accepted' | 'over';
  stopInviting?: Cancel;
}

export interface ChallengesOptions {
  presence: Presence;
  channels: UdpChannels;
  matches: Matches;
  deal: Dealer;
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

  challengeBot(from: Player, terms: Terms, replier: Replier<'challenge'>): void {
    this.#checkFree(from);
    this.#accept(this.#open(from, undefined, terms, replier));
  }

  challengeFriend(from: Player, friend: string, terms: Terms, replier: Replier<'challenge'>): void {
    const { presence, channels, clock } = this.#options;
    const crossed = this.#byName.get(from.name);
    if (crossed?.stage === 'invited' && crossed.from.name === friend && sameTerms(crossed.terms, terms)) {
      // Each asked the other for the same match, which is as good as a yes.
      crossed.repliers.push(replier);
      this.#lastResponse.set(from, { invitation: crossed.id, accept: true });
      this.#accept(crossed);
      return;
    }
    this.#checkFree(from);
    const to = presence.find(friend);
    if (!to) throw new QuizzleError('offline', `${friend} is offline.`);
    if (this.#isBusy(friend))
      throw new QuizzleError(
        'busy',
        `${friend} is busy with another match or invitation. Try again in a minute.`,
      );

    const challenge = this.#open(from, to, terms, replier);
    const cancelExpiry = clock.after(INVITATION_MS, () =>
      this.#fail(challenge, new QuizzleError('timeout', `${friend} did not answer in time.`)),
    );
    const stopDelivery = channels.deliver(to, {
      event: 'invitation',
      invitation: challenge.id,
      from: from.name,
      mode: terms.mode,
      deck: terms.deck.name,
      words: terms.words,
      seconds: terms.seconds,
      expiresInMs: INVITATION_MS,
    });
    challenge.stopInviting = () => {
      cancelExpiry();
      stopDelivery();
    };
  }

  respond(player: Player, invitation: string, accept: boolean): void {
    const challenge = this.#byName.get(player.name);
    if (challenge?.id !== invitation || challenge.to !== player || challenge.stage !== 'invited') {
      const last = this.#lastResponse.get(player);
      if (last?.invitation === invitation && last.accept === accept) return;
      throw new QuizzleError('unknown-invitation', 'That invitation is no longer open.');
    }
    this.#lastResponse.set(player, { invitation, accept });
    if (accept) this.#accept(challenge);
    else this.#fail(challenge, new QuizzleError('refused', `${player.name} refused the challenge.`));
  }

  left({ name }: Player): void {
    const challenge = this.#byName.get(name);
    if (challenge) this.#fail(challenge, new QuizzleError('offline', `${name} went offline.`));
  }

  stop(): void {
    this.#isStopped = true;
    for (const challenge of this.#byName.values()) this.#fail(challenge, shuttingDown());
  }

  #isBusy(name: string): boolean {
    return this.#byName.has(name) || this.#options.matches.isPlaying(name);
  }

  #checkFree(player: Player): void {
    if (this.#isStopped) throw shuttingDown();
    if (!this.#isBusy(player.name)) return;
    const challenge = this.#byName.get(player.name);
    let message = 'You are already in a match.';
    if (challenge?.stage === 'invited') {
      message =
        challenge.to === player
          ? `${challenge.from.name} has already challenged you; answer that first.`
          : 'You are still waiting for an answer to your last challenge.';
    }
    throw new QuizzleError('busy', message);
  }

  #open(from: Player, to: Player | undefined, terms: Terms, replier: Replier<'challenge'>): Challenge {
    let challenge: Challenge | undefined;
    const cards = this.#options.deal(terms.deck, terms.words, () => challenge?.stage !== 'over');
    // A failed deal matters only if the friend accepts, and `#accept` picks it up then.
    cards.catch(() => {});
    challenge = {
      id: randomUUID().slice(-12),
      from,
      to,
      terms,
      cards,
      repliers: [replier],
      stage: 'invited',
    };
    for (const name of namesIn(challenge)) this.#byName.set(name, challenge);
    return challenge;
  }

  #accept(challenge: Challenge): void {
    challenge.stage = 'accepted';
    challenge.stopInviting?.();
    challenge.cards.then(
      (cards) => {
        if (!this.#close(challenge)) return;
        for (const replier of challenge.repliers) replier.ok({ match: challenge.id });
        this.#options.matches.start(challenge.id, namesIn(challenge), challenge.terms, cards);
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
    for (const name of namesIn(challenge)) this.#byName.delete(name);
    return true;
  }
}

function namesIn({ from, to }: Challenge): string[] {
  return to ? [from.name, to.name] : [from.name];
}
