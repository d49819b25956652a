import type { Cancel, Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { LaterMatch } from '../domain/challenges/inbox.js';
import type { Draw } from '../domain/challenges/match-setup.js';
import { invitationTo, type Terms, termsKey } from '../domain/challenges/settings.js';
import { publicError, QuizzleError, shuttingDown } from '../protocol/errors.js';
import { INVITATION_MS } from '../protocol/messages.js';
import type { Dealer } from '../translate/dealer.js';
import { judgingFor } from '../workers/lexicons.js';
import { newMatchId } from './codes.js';
import type { Limits } from './limits.js';
import type { Matches } from './matches.js';
import { type Absentee, dealWords, type Words } from './plan.js';
import type { MatchReplier, Player } from './session.js';
import type { Table } from './table.js';
import type { UdpChannels } from './udp-channels.js';

interface Challenge {
  /** Names the invitation, and then the match. */
  id: string;
  /** By seat, so the challenger first. */
  people: string[];
  absentee?: Absentee;
  /** Whoever was invited, if they are online for it. */
  to?: Player;
  terms: Terms;
  /** Dealt while the invitation is pending. */
  words: Promise<Words>;
  /** Two, when invitations crossed or both asked for anyone. */
  repliers: MatchReplier[];
  stage: 'invited' | 'accepted' | 'over';
  stopInviting?: Cancel;
  started?(table: Table): void;
}

export interface ChallengesOptions {
  present: ReadonlyMap<string, Player>;
  /** In this lobby or any other. */
  isOnline(name: string): boolean;
  deliver: UdpChannels['deliver'];
  matches: Matches;
  dealer: Dealer;
  limits: Limits | undefined;
  clock: Clock;
  random: Random;
  /** Whether they wait for a quick match. */
  isSeeking(name: string): boolean;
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
  playAlone(from: Player, absentee: Absentee, draw: Draw, replier: MatchReplier): void {
    this.checkFree(from);
    this.#accept(this.#deal([from.name], draw, [replier], absentee));
  }

  /** Two who are free, and have both asked. */
  pair(both: { player: Player; replier: MatchReplier }[], draw: Draw, started: (table: Table) => void): void {
    const challenge = this.#deal(
      both.map(({ player }) => player.name),
      draw,
      both.map(({ replier }) => replier),
    );
    challenge.started = started;
    this.#accept(challenge);
  }

  acceptLater(to: Player, { match, from, terms, cards, attempts }: LaterMatch): void {
    this.checkFree(to);
    const words = judgingFor(terms).then((judging) => ({ cards, judging }));
    const absentee: Absentee = { kind: 'earlier', name: from, attempts };
    this.#accept(
      this.#open({
        id: match,
        people: [to.name],
        absentee,
        to,
        terms,
        words,
        repliers: [],
        stage: 'invited',
      }),
    );
  }

  invite(from: Player, friend: string, draw: Draw, replier: MatchReplier): void {
    const { terms } = draw;
    const { present, isOnline, deliver, clock } = this.#options;
    const crossed = this.#byName.get(from.name);
    if (
      crossed?.stage === 'invited' &&
      crossed.people[0] === friend &&
      termsKey(crossed.terms) === termsKey(terms)
    ) {
      // Each asked the other for the same match, which is as good as a yes.
      crossed.repliers.push(replier);
      this.noteResponse(from, crossed.id, true);
      this.#accept(crossed);
      return;
    }
    this.checkFree(from);
    const to = present.get(friend);
    if (!isOnline(friend)) throw new QuizzleError('offline', `${friend} is offline.`);
    if (!to || this.isBusy(friend))
      throw new QuizzleError(
        'busy',
        `${friend} is busy with another match or invitation. Try again in a minute.`,
      );

    this.#options.limits?.invitations.take(from.name);
    const challenge = this.#deal([from.name, friend], draw, [replier]);
    challenge.to = to;
    const cancelExpiry = clock.after(INVITATION_MS, () =>
      this.#fail(challenge, new QuizzleError('timeout', `${friend} did not answer in time.`)),
    );
    const stopDelivery = deliver(to, invitationTo(friend, from.name, challenge.id, terms, INVITATION_MS));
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
    if (challenge?.stage === 'invited' && challenge.people.includes(other))
      this.#fail(challenge, new QuizzleError('not-friends', `${name} and ${other} are no longer friends.`));
  }

  stop(): void {
    this.#isStopped = true;
    for (const challenge of this.#byName.values()) this.#fail(challenge, shuttingDown());
  }

  isBusy(name: string): boolean {
    return this.#byName.has(name) || this.#options.matches.isPlaying(name) || this.#options.isSeeking(name);
  }

  checkFree(player: Player): void {
    if (this.#isStopped) throw shuttingDown();
    if (!this.isBusy(player.name)) return;
    const challenge = this.#byName.get(player.name);
    let message = this.#options.isSeeking(player.name)
      ? 'You are already looking for a match.'
      : 'You are already in a match.';
    if (challenge?.stage === 'invited') {
      message =
        challenge.to === player
          ? `${challenge.people[0]} has already challenged you; answer that first.`
          : 'You are still waiting for an answer to your last challenge.';
    }
    throw new QuizzleError('busy', message);
  }

  #deal(people: string[], draw: Draw, repliers: Challenge['repliers'], absentee?: Absentee): Challenge {
    let challenge: Challenge | undefined;
    const words = dealWords(this.#options, draw, () => challenge?.stage !== 'over');
    // A failed deal matters only if the friend accepts, and `#accept` picks it up then.
    words.catch(() => {});
    challenge = { id: newMatchId(), people, absentee, terms: draw.terms, words, repliers, stage: 'invited' };
    return this.#open(challenge);
  }

  #open(challenge: Challenge): Challenge {
    for (const name of challenge.people) this.#byName.set(name, challenge);
    return challenge;
  }

  #accept(challenge: Challenge): void {
    challenge.stage = 'accepted';
    if (challenge.stopInviting) this.#options.limits?.invitations.giveBack(challenge.people[0] as string);
    challenge.stopInviting?.();
    challenge.words.then(
      (words) => {
        if (!this.#close(challenge)) return;
        const { id: match, people, absentee, terms, started } = challenge;
        for (const replier of challenge.repliers) replier.ok({ match });
        const table = this.#options.matches.start({ match, people, absentee, terms, ...words });
        started?.(table);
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
    for (const name of challenge.people) this.#byName.delete(name);
    return true;
  }
}
