import { DAY_MS } from '../../base/clock.js';
import type { Cause } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import type { MatchSettings } from './settings.js';

export const LATER_LIFETIME_MS = 7 * DAY_MS;
const MAX_NOTICES = 100;

/** A challenge for later: a duel of which the challenger has played their half. */
export interface LaterChallenge {
  match: string;
  from: string;
  to: string;
  settings: MatchSettings;
  cards: Card[];
  attempts: readonly Attempt[];
  /** The challenger left their turn before its end. */
  hasResigned?: boolean;
  expiresAt: number;
  /** The friend has seen the words, so it is too late to refuse. */
  isAccepted?: boolean;
}

interface Inbox {
  /** The ids of the challenges that the user has sent or received. */
  challenges: string[];
  /** The user's own challenges that have ended. One with a `cause` was called off; the others have a result. */
  endings: { match: string; cause?: Cause }[];
  /** Those who have added the user as a friend. */
  newFriends: string[];
}

const EMPTY: Inbox = { challenges: [], endings: [], newFriends: [] };

/** What waits for each user until they answer or dismiss it. */
export class Inboxes implements UserData {
  readonly #challenges: Table<LaterChallenge>;
  readonly #inboxes: Table<Inbox>;

  constructor(records: Records) {
    this.#challenges = tableIn(records, 'challenge');
    this.#inboxes = tableIn(records, 'inbox');
  }

  of(user: string): Inbox {
    return this.#inboxes.get(user) ?? EMPTY;
  }

  find(match: string): LaterChallenge | undefined {
    return this.#challenges.get(match);
  }

  /** Sent and received, the oldest first, lapsed or not. */
  challengesOf(user: string): LaterChallenge[] {
    return this.#challenges.getAll(this.of(user).challenges) as LaterChallenge[];
  }

  waitingFor(user: string, now: number): LaterChallenge[] {
    return this.challengesOf(user).filter(({ expiresAt }) => now < expiresAt);
  }

  /** Adds the challenge, or replaces the one with its id. */
  save(challenge: LaterChallenge): void {
    const { match, from, to } = challenge;
    for (const user of this.find(match) ? [] : [from, to])
      this.#update(user, { challenges: [...this.of(user).challenges, match] });
    this.#challenges.set(match, challenge);
  }

  /** Leaves the challenger a notice of the result or, with a `cause`, of why there is none. */
  close(match: string, cause?: Cause): void {
    const { from, to } = this.find(match) as LaterChallenge;
    this.#challenges.set(match, undefined);
    for (const user of [from, to])
      this.#update(user, { challenges: this.of(user).challenges.filter((each) => each !== match) });
    this.#update(from, { endings: [...this.of(from).endings, { match, cause }].slice(-MAX_NOTICES) });
  }

  announceFriend(user: string, friend: string): void {
    const others = this.of(user).newFriends.filter((each) => each !== friend);
    this.#update(user, { newFriends: [...others, friend].slice(-MAX_NOTICES) });
  }

  dismiss(user: string, { match, friend }: { match?: string; friend?: string }): void {
    const before = this.of(user);
    const endings = before.endings.filter((ending) => ending.match !== match);
    const newFriends = before.newFriends.filter((each) => each !== friend);
    if (endings.length < before.endings.length || newFriends.length < before.newFriends.length)
      this.#update(user, { endings, newFriends });
  }

  forgetUser(user: string): void {
    if (this.of(user) === EMPTY) return;
    for (const match of this.of(user).challenges) this.close(match, userLeft(user));
    this.#inboxes.set(user, undefined);
  }

  #update(user: string, fields: Partial<Inbox>): void {
    this.#inboxes.set(user, { ...this.of(user), ...fields });
  }
}

export function userLeft(name: string): Cause {
  return { code: 'unknown-user', reason: 'user-left-server', params: { name } };
}
