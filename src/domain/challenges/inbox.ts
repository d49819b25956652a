import { DAY_MS } from '../../base/clock.js';
import type { Card, ServerEvent } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { type Records, type Table, tableIn } from '../records.js';
import type { Terms } from './settings.js';

export const LATER_LIFETIME_MS = 7 * DAY_MS;
const MAX_NOTICES = 100;

/** A match of which the challenger has played their half. */
export interface LaterMatch {
  match: string;
  from: string;
  to: string;
  terms: Terms;
  cards: Card[];
  attempts: readonly Attempt[];
  expiresAt: number;
  /** The friend has seen the words, so it is too late to refuse. */
  isAccepted?: boolean;
}

/** How a challenger hears the end. */
export type Notice = ServerEvent<'matchEnded' | 'matchCalledOff'>;

export type Mail = Notice | ServerEvent<'invitation' | 'friendAdded'>;

interface Mailbox {
  /** Sent and received. */
  matches: string[];
  notices: Notice[];
}

const EMPTY: Mailbox = { matches: [], notices: [] };

/** What waits for a user: challenges, the reports of their own, and news of who added them. */
export class Mailboxes {
  readonly #matches: Table<LaterMatch>;
  readonly #mailboxes: Table<Mailbox>;
  /** By user: those who have added them, and of whom they have not been told. */
  readonly #newFriends: Table<string[]>;

  constructor(records: Records) {
    this.#matches = tableIn(records, 'later');
    this.#mailboxes = tableIn(records, 'mail');
    this.#newFriends = tableIn(records, 'added-by');
  }

  /** Sent and received, the oldest first, lapsed or not. */
  of(user: string): LaterMatch[] {
    return this.#mailboxOf(user).matches.flatMap((match) => this.#matches.get(match) ?? []);
  }

  open(later: LaterMatch): void {
    this.#matches.set(later.match, later);
    for (const user of [later.from, later.to]) {
      const { matches, notices } = this.#mailboxOf(user);
      this.#mailboxes.set(user, { matches: [...matches, later.match], notices });
    }
  }

  update(later: LaterMatch): void {
    this.#matches.set(later.match, later);
  }

  close({ match, from, to }: Pick<LaterMatch, 'match' | 'from' | 'to'>, notice: Notice): void {
    this.#matches.set(match, undefined);
    for (const user of [from, to]) {
      const { matches, notices } = this.#mailboxOf(user);
      this.#mailboxes.set(user, {
        matches: matches.filter((each) => each !== match),
        notices: user === from ? [...notices, notice].slice(-MAX_NOTICES) : notices,
      });
    }
  }

  notices(user: string): Notice[] {
    return this.#mailboxOf(user).notices;
  }

  dismissNotice(user: string, match: string): void {
    const mailbox = this.#mailboxOf(user);
    const notices = mailbox.notices.filter((notice) => notice.match !== match);
    if (notices.length < mailbox.notices.length) this.#mailboxes.set(user, { ...mailbox, notices });
  }

  newFriends(user: string): string[] {
    return this.#newFriends.get(user) ?? [];
  }

  announceFriend(user: string, friend: string): void {
    const others = this.newFriends(user).filter((each) => each !== friend);
    this.#newFriends.set(user, [...others, friend].slice(-MAX_NOTICES));
  }

  dismissFriend(user: string, friend: string): void {
    const names = this.newFriends(user);
    if (names.includes(friend))
      this.#newFriends.set(
        user,
        names.filter((each) => each !== friend),
      );
  }

  forget(user: string): void {
    if (this.#newFriends.get(user)) this.#newFriends.set(user, undefined);
    if (this.#mailboxOf(user) === EMPTY) return;
    for (const later of this.of(user)) {
      this.close(later, {
        event: 'matchCalledOff',
        match: later.match,
        code: 'unknown-user',
        message: `${user} has left the server.`,
      });
    }
    this.#mailboxes.set(user, undefined);
  }

  #mailboxOf(user: string): Mailbox {
    return this.#mailboxes.get(user) ?? EMPTY;
  }
}
