import type { Cancel } from '../base/clock.js';
import type { Draw } from '../domain/challenges/draw-operations.js';
import type { LaterChallenge } from '../domain/challenges/inbox.js';
import { invitationTo, settingsKey } from '../domain/challenges/settings.js';
import type { Participant } from '../domain/results/result.js';
import { publicError, QuizzleError, shuttingDown } from '../protocol/errors.js';
import { INVITATION_MS } from '../protocol/messages.js';
import type { Timers } from '../protocol/timers.js';
import { judgingFor } from '../workers/lexicons.js';
import { newMatchId } from './codes.js';
import { withDailyLimit } from './daily-limit.js';
import type { Match } from './match.js';
import type { MatchRegistry } from './match-registry.js';
import { wordsFor } from './match-request.js';
import { liveAccountsOf, type MatchSetup, participantOf, type Words } from './match-setup.js';
import type { MatchReplier, Player } from './player.js';
import type { LobbyServices } from './services.js';

/** A match that has not started yet. Its id is also that of the invitation, and the challenger has the first seat. */
interface Challenge extends Pick<MatchSetup, 'match' | 'settings' | 'participants' | 'origin'> {
  /** Whoever was invited, if they are online for it. */
  to?: Player;
  /** They are made ready while the invitation is pending. */
  words: Promise<Words>;
  /** There are two when invitations crossed, or both asked for a quick match. */
  repliers: MatchReplier[];
  stage: 'invited' | 'accepted' | 'over';
  /** When the invitation runs out, on the lobby's clock. */
  expiresAt?: number;
  stopInviting?: Cancel;
  started?(match: Match): void;
}

/** Takes a challenge from its invitation to the start of the match. A user is in one at most. */
export class Challenges {
  readonly #services: LobbyServices;
  readonly #matches: MatchRegistry;
  readonly #isQueued: (name: string) => boolean;
  readonly #byName = new Map<string, Challenge>();
  /** Lets a response arrive twice, as it does when a datagram is repeated. */
  readonly #lastResponse = new WeakMap<Player, { invitation: string; accept: boolean }>();
  #isStopped = false;

  /** `isQueued` tells whether a user waits for a quick match. */
  constructor(services: LobbyServices, matches: MatchRegistry, isQueued: (name: string) => boolean) {
    this.#services = services;
    this.#matches = matches;
    this.#isQueued = isQueued;
  }

  /** Starts a match against a rival who need not be asked first: the bot, or a friend who will play later. */
  playAlone(from: Player, rival: Participant, draw: Draw, replier: MatchReplier): void {
    this.checkFree(from);
    this.#accept(this.#prepare([participantOf(from), rival], draw, [replier]));
  }

  /** Starts a match of two who are free, and have both asked for one. */
  pair(both: { player: Player; replier: MatchReplier }[], draw: Draw, started: (match: Match) => void): void {
    const challenge = this.#prepare(
      both.map(({ player }) => participantOf(player)),
      draw,
      both.map(({ replier }) => replier),
    );
    challenge.origin = { kind: 'pairing' };
    challenge.started = started;
    this.#accept(challenge);
  }

  acceptLater(to: Player, { match, from, settings, cards, attempts, hasResigned }: LaterChallenge): void {
    this.checkFree(to);
    const words = judgingFor(settings).then((judging) => ({ cards, judging }));
    const participants = [
      participantOf(to),
      { kind: 'earlier' as const, account: from, nickname: from, attempts, hasResigned },
    ];
    this.#accept(this.#open({ match, participants, to, settings, words, repliers: [] }));
  }

  invite(from: Player, friend: string, draw: Draw, replier: MatchReplier): void {
    const { settings } = draw;
    const { online, isOnline, deliver, limits, clock } = this.#services;
    const crossed = this.#byName.get(from.name);
    if (
      crossed?.stage === 'invited' &&
      challengerOf(crossed) === friend &&
      settingsKey(crossed.settings) === settingsKey(settings)
    ) {
      // Each asked the other for the same match, which is as good as a yes.
      crossed.repliers.push(replier);
      this.noteResponse(from, crossed.match, true);
      this.#accept(crossed);
      return;
    }
    this.checkFree(from);
    const to = online.get(friend);
    if (!isOnline(friend)) throw new QuizzleError('offline', 'friend-offline', { name: friend });
    if (!to || this.isBusy(friend)) throw new QuizzleError('busy', 'friend-busy', { name: friend });

    limits?.invitations.take(from.name);
    const challenge = this.#prepare([participantOf(from), participantOf(to)], draw, [replier]);
    challenge.to = to;
    challenge.expiresAt = clock.now() + INVITATION_MS;
    const cancelExpiry = clock.after(INVITATION_MS, () =>
      this.#fail(challenge, new QuizzleError('timeout', 'invitation-unanswered', { name: friend })),
    );
    const stopDelivery = deliver(
      to,
      invitationTo(friend, from.name, challenge.match, settings, INVITATION_MS),
    );
    challenge.stopInviting = () => {
      cancelExpiry();
      stopDelivery();
    };
  }

  /** An invitation that is not known here can only be a challenge for later, which waits in the store. */
  knows(player: Player, invitation: string): boolean {
    return (
      this.#byName.get(player.name)?.match === invitation ||
      this.#lastResponse.get(player)?.invitation === invitation
    );
  }

  timerOf(name: string): Timers['invitation'] {
    const challenge = this.#byName.get(name);
    if (challenge?.stage !== 'invited' || challenge.expiresAt === undefined) return undefined;
    const expiresInMs = Math.max(0, Math.round(challenge.expiresAt - this.#services.clock.now()));
    return { invitation: challenge.match, expiresInMs };
  }

  noteResponse(player: Player, invitation: string, accept: boolean): void {
    this.#lastResponse.set(player, { invitation, accept });
  }

  respond(player: Player, invitation: string, accept: boolean): void {
    const challenge = this.#byName.get(player.name);
    if (challenge?.match !== invitation || challenge.to !== player || challenge.stage !== 'invited') {
      const last = this.#lastResponse.get(player);
      if (last?.invitation === invitation && last.accept === accept) return;
      throw new QuizzleError('unknown-invitation', 'invitation-closed');
    }
    this.noteResponse(player, invitation, accept);
    if (accept) this.#accept(challenge);
    else this.#fail(challenge, new QuizzleError('refused', 'challenge-refused', { name: player.name }));
  }

  /** Takes back the player's own invitation. There may be none, since its answer can cross the request. */
  cancel(player: Player): void {
    const challenge = this.#byName.get(player.name);
    if (challenge?.stage !== 'invited' || challenge.to === player) return;
    this.#fail(challenge, new QuizzleError('refused', 'challenge-cancelled', { name: player.name }));
  }

  wentOffline({ name }: Player): void {
    const challenge = this.#byName.get(name);
    if (challenge) this.#fail(challenge, new QuizzleError('offline', 'went-offline', { name }));
  }

  /** An invitation does not outlast the friendship. */
  separated(name: string, other: string): void {
    const challenge = this.#byName.get(name);
    if (challenge?.stage === 'invited' && accountsIn(challenge).includes(other))
      this.#fail(challenge, new QuizzleError('not-friends', 'no-longer-friends', { name, other }));
  }

  stop(): void {
    this.#isStopped = true;
    for (const challenge of this.#byName.values()) this.#fail(challenge, shuttingDown());
  }

  /** The settings of the match that they have asked for or are invited to. */
  settingsOf(name: string): Challenge['settings'] | undefined {
    return this.#byName.get(name)?.settings;
  }

  isBusy(name: string): boolean {
    return this.#byName.has(name) || this.#matches.currentOf(name) !== undefined || this.#isQueued(name);
  }

  checkFree(player: Player): void {
    if (this.#isStopped) throw shuttingDown();
    if (!this.isBusy(player.name)) return;
    const challenge = this.#byName.get(player.name);
    if (challenge?.stage !== 'invited')
      throw new QuizzleError('busy', this.#isQueued(player.name) ? 'already-queued' : 'already-playing');
    if (challenge.to !== player) throw new QuizzleError('busy', 'own-invitation-pending');
    throw new QuizzleError('busy', 'answer-invitation-first', { name: challengerOf(challenge) });
  }

  #prepare(participants: Participant[], draw: Draw, repliers: MatchReplier[]): Challenge {
    let challenge: Challenge | undefined;
    const words = wordsFor(this.#services, draw, () => challenge?.stage !== 'over');
    // A failure matters only if the friend accepts, and `#accept` picks it up then.
    words.catch(() => {});
    challenge = this.#open({ match: newMatchId(), participants, settings: draw.settings, words, repliers });
    return challenge;
  }

  #open(given: Omit<Challenge, 'stage' | 'origin'>): Challenge {
    const challenge: Challenge = { stage: 'invited', origin: { kind: 'challenge' }, ...given };
    for (const name of accountsIn(challenge)) this.#byName.set(name, challenge);
    return challenge;
  }

  #accept(challenge: Challenge): void {
    challenge.stage = 'accepted';
    if (challenge.stopInviting) this.#services.limits?.invitations.giveBack(challengerOf(challenge));
    challenge.stopInviting?.();
    // The draw has applied the day's limit already, unless the two were strangers who were paired after it.
    const users = challenge.origin.kind === 'pairing' ? accountsIn(challenge) : [];
    Promise.all([challenge.words, withDailyLimit(this.#services, challenge.settings, users)]).then(
      ([words, settings]) => {
        if (!this.#close(challenge)) return;
        const { match: id, participants, origin, started } = challenge;
        for (const replier of challenge.repliers) replier.ok({ match: id });
        const match = this.#matches.start({ match: id, participants, origin, settings, ...words });
        started?.(match);
      },
      (error) => this.#fail(challenge, publicError(error, this.#services.reportBug)),
    );
  }

  #fail(challenge: Challenge, error: QuizzleError): void {
    const { match, to, stage, repliers } = challenge;
    if (!this.#close(challenge)) return;
    for (const replier of repliers) replier.fail(error);
    // The friend has heard already if they refused, or if their own crossing challenge just failed.
    if (error.reason === 'challenge-refused' || repliers.length > 1) return;
    if (stage === 'accepted') to?.tell({ event: 'matchCalledOff', match, ...error.toJSON() });
    else to?.tell({ event: 'invitationWithdrawn', invitation: match, ...error.toJSON() });
  }

  /** Returns whether it was still open. */
  #close(challenge: Challenge): boolean {
    if (challenge.stage === 'over') return false;
    challenge.stage = 'over';
    challenge.stopInviting?.();
    for (const name of accountsIn(challenge)) this.#byName.delete(name);
    return true;
  }
}

function accountsIn({ participants }: Challenge): string[] {
  return liveAccountsOf(participants);
}

function challengerOf(challenge: Challenge): string {
  return accountsIn(challenge)[0] as string;
}
