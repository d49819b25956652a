import { DEFAULT_MODE } from '../../protocol/games.js';
import { BOT_NAME, INVITATION_MS, type Request, type ServerEvent } from '../../protocol/messages.js';
import type { Timers } from '../../protocol/timers.js';
import type { SendRequest } from '../client.js';
import { hasCode } from '../refusals.js';

export interface Invitation {
  readonly event: ServerEvent<'invitation'>;
  /** On the clock of `performance.now`. */
  endsAt: number;
  /** The player has left this challenge for later unanswered, and is not asked again unless they say so. */
  isPostponed?: boolean;
  withdrawal?: ServerEvent<'invitationWithdrawn'>;
}

/** An invitation that ran out or was taken back before the player answered it. */
export type MissedInvitation = ServerEvent<'invitation'>;

/** Only a duel can be played in two turns. */
export function mayBePlayedLater({ mode }: MissedInvitation): boolean {
  return mode === DEFAULT_MODE;
}

/** The ways into a match: invitations received or missed, a challenge sent, and the search for a quick match. */
export class Invitations {
  /** Those that can still be accepted, the oldest first. */
  received: Invitation[] = [];
  /** The latest from each friend, the oldest first. */
  missed: MissedInvitation[] = [];
  /** The friend who has yet to answer this player's challenge. */
  sent: { name: string; endsAt: number } | undefined;
  isSearching = false;
  readonly #request: SendRequest;
  readonly #changed: () => void;

  constructor(request: SendRequest, changed: () => void) {
    this.#request = request;
    this.#changed = changed;
  }

  /** The invitation that lasts only seconds, unlike those for later. */
  get urgent(): Invitation | undefined {
    return this.received.findLast(({ event }) => !event.later);
  }

  /** The challenges whose senders have played their turn already. */
  get waiting(): Invitation[] {
    return this.received.filter(({ event }) => event.later);
  }

  /** The one to put to the player now. */
  get next(): Invitation | undefined {
    return this.urgent ?? this.received.find(({ isPostponed }) => !isPostponed);
  }

  take(event: ServerEvent): void {
    if (event.event === 'invitation') {
      this.#remove(event.invitation);
      this.#forgetMissed(event.from);
      this.received = [...this.received, { event, endsAt: performance.now() + event.expiresInMs }];
    } else if (event.event === 'invitationWithdrawn') {
      const withdrawn = this.#remove(event.invitation);
      if (!withdrawn) return;
      withdrawn.withdrawal = event;
      if (!withdrawn.event.later && event.code !== 'not-friends')
        this.missed = [...this.missed, withdrawn.event];
    } else if (event.event === 'friendRemoved') this.#forgetMissed(event.name);
    else if (event.event === 'matchStarted' || event.event === 'matchCalledOff') this.#remove(event.match);
    if (event.event === 'matchStarted' && event.seat !== undefined) this.#forgetMissed(...event.players);
  }

  /** Corrects the countdown to the server's `timer`, as it stood at the local time `at`. */
  setTimer(timer: Timers['invitation'], at: number): void {
    const timed = this.received.find(({ event }) => event.invitation === timer?.invitation) ?? this.sent;
    if (timer && timed) timed.endsAt = at + timer.expiresInMs;
  }

  async respond(invitation: Invitation, accept: boolean): Promise<void> {
    this.drop(invitation);
    await this.#request('respond', { invitation: invitation.event.invitation, accept });
  }

  /** Takes it off the list unanswered. One for later comes again at the next login. */
  drop({ event }: Invitation): void {
    this.#remove(event.invitation);
    this.#changed();
  }

  /** Leaves a challenge for later waiting, until `askAgain`. */
  postpone(invitation: Invitation): void {
    invitation.isPostponed = true;
    this.#changed();
  }

  askAgain(): void {
    for (const invitation of this.received) invitation.isPostponed = false;
    this.#changed();
  }

  dismissMissed({ from }: MissedInvitation): void {
    this.#forgetMissed(from);
    this.#changed();
  }

  /** Asks for the game that was missed. The note stays until a match starts, so that "later" is left if "now" fails. */
  async challengeBack(missed: MissedInvitation, later: boolean): Promise<string | undefined> {
    const { from: name, mode, classic, deck, level, strict, words, seconds } = missed;
    const game = { name, later, mode, classic, seconds };
    // A game on a board draws as many words as it needs.
    const cards = classic ? {} : { deck, level, strict, words: mode === DEFAULT_MODE ? words : undefined };
    try {
      return await this.challenge({ ...game, ...cards });
    } catch (error) {
      // The deck is the friend's own.
      if (!hasCode(error, 'unknown-deck')) throw error;
      return this.challenge(game);
    }
  }

  /** Resolves to the match, once the challenge is accepted, or to nothing after `cancel`. */
  challenge(request: Request<'challenge'>): Promise<string | undefined> {
    return this.#awaitAnswer(request.later ? undefined : request.name, this.#request('challenge', request));
  }

  /** Resolves to the match, or to nothing after `stopSearching`. */
  quick(request: Request<'quick'>): Promise<string | undefined> {
    return this.#search(this.#request('quick', request));
  }

  /** A single rival is invited. After a game of more, or with unknown `rivals`, it counts as a search. */
  rematch(rivals: string[] = []): Promise<string | undefined> {
    const reply = this.#request('rematch');
    if (rivals.length !== 1) return this.#search(reply);
    return this.#awaitAnswer(rivals[0] === BOT_NAME ? undefined : rivals[0], reply);
  }

  /** Takes back the invitation that was sent. If the friend has just accepted it, the match starts all the same. */
  async cancel(): Promise<void> {
    await this.#request('cancelChallenge');
  }

  async stopSearching(): Promise<void> {
    this.isSearching = false;
    this.#changed();
    // A rematch against unknown rivals may have been an invitation.
    await Promise.all([this.#request('cancelQuick'), this.cancel()]);
  }

  async #search(reply: Promise<{ match: string }>): Promise<string | undefined> {
    this.isSearching = true;
    this.#changed();
    try {
      return (await reply).match;
    } catch (error) {
      // Stopping the search makes its request fail.
      if (this.isSearching) throw error;
      return undefined;
    } finally {
      this.isSearching = false;
      this.#changed();
    }
  }

  async #awaitAnswer(
    name: string | undefined,
    reply: Promise<{ match: string }>,
  ): Promise<string | undefined> {
    this.sent = name === undefined ? undefined : { name, endsAt: performance.now() + INVITATION_MS };
    this.#changed();
    try {
      return (await reply).match;
    } catch (error) {
      if (hasCode(error, 'refused') && error.reason === 'challenge-cancelled') return undefined;
      throw error;
    } finally {
      this.sent = undefined;
      this.#changed();
    }
  }

  #forgetMissed(...names: string[]): void {
    this.missed = this.missed.filter(({ from }) => !names.includes(from));
  }

  #remove(id: string): Invitation | undefined {
    const removed = this.received.find(({ event }) => event.invitation === id);
    this.received = this.received.filter((each) => each !== removed);
    return removed;
  }
}
