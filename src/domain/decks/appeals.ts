import { forwardOf } from '../../protocol/deck-names.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal } from '../../protocol/messages.js';
import type { AppealedAnswer, AppealStatus } from '../../protocol/requests/appeals.js';
import { wordKey } from '../../words/spelling.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { ownerOf } from './deck-ids.js';

const MAX_OPEN = { perOwner: 2000, perPlayer: 50, ofGuests: 200 };
const MAX_ACCEPTED = 5000;
/** How many users an open appeal remembers, to correct their schedules when it is accepted. */
const MAX_PLAYERS = 200;
const MAX_FILED = 200;
export const SHOWN_NAMES = 30;

interface Queue {
  lastId: number;
  open: Appeal[];
}

/** An appeal as its player's own list keeps it. Its status follows from the owner's lists. */
export interface FiledAppeal extends AppealedAnswer {
  /** Where in the player's answer log to start looking for the answer. It is absent once that has been corrected. */
  entry?: number;
}

/** Is equal for appeals that make the same claim. */
export function claimOf({ deck, word, answer }: AppealedAnswer): string {
  return `${deck}\t${word}\t${wordKey(answer)}`;
}

function isSameClaim(one: AppealedAnswer, other: AppealedAnswer): boolean {
  return one.word === other.word && claimOf(one) === claimOf(other);
}

/** "My answer was right", kept for the deck's owner. Accepted ones stay apart from the deck, so they outlast a new import or release. */
export class Appeals implements UserData {
  readonly #queues: Table<Queue>;
  readonly #accepted: Table<Appeal[]>;
  readonly #filed: Table<FiledAppeal[]>;

  constructor(records: Records) {
    this.#queues = tableIn(records, 'appeals');
    this.#accepted = tableIn(records, 'accepted');
    this.#filed = tableIn(records, 'filed-appeals');
  }

  open(owner: string): Appeal[] {
    return this.#queueOf(owner).open;
  }

  accepted(owner: string): Appeal[] {
    return this.#accepted.get(owner) ?? [];
  }

  /** A player's own appeals, the latest first. */
  filedBy(player: string): FiledAppeal[] {
    return this.#filed.get(player) ?? [];
  }

  /** Takes appeals on one deck. */
  statusesOf(some: AppealedAnswer[]): AppealStatus[] {
    const owner = ownerOf(some[0]?.deck ?? '');
    const [accepted, open] = [this.accepted(owner), this.open(owner)];
    return some.map((appeal) => {
      const isSame = (each: Appeal) => isSameClaim(each, appeal);
      if (accepted.some(isSame)) return 'accepted';
      return open.some(isSame) ? 'waiting' : 'rejected';
    });
  }

  /** Changes whenever an owner's accepted appeals do. */
  stampOf(owner: string): string {
    return this.#accepted.stampOf(owner);
  }

  /** Players who give the same answer share one appeal. A guest goes by their nickname. */
  raise(player: string, deck: string, word: string, answer: string, isGuest = false): void {
    const owner = ownerOf(deck);
    const { lastId, open } = this.#queueOf(owner);
    const joined = (appeal: Appeal): Appeal =>
      isGuest
        ? { ...appeal, guests: [...new Set([...(appeal.guests ?? []), player])].slice(0, SHOWN_NAMES) }
        : { ...appeal, players: [...new Set([...appeal.players, player])].slice(0, MAX_PLAYERS) };
    const same = open.find((each) => isSameClaim(each, { deck, word, answer }));
    if (same) {
      this.#queues.set(owner, { lastId, open: open.map((each) => (each === same ? joined(same) : each)) });
      return;
    }
    // Anyone can become another guest, so all guests share one allowance.
    const mine = open.filter(({ players }) => players[0] === (isGuest ? undefined : player));
    if (open.length >= MAX_OPEN.perOwner || mine.length >= (isGuest ? MAX_OPEN.ofGuests : MAX_OPEN.perPlayer))
      throw new QuizzleError('quota-exceeded', 'too-many-appeals');
    const id = lastId + 1;
    this.#queues.set(owner, { lastId: id, open: [...open, joined({ id, deck, word, answer, players: [] })] });
  }

  /** Puts an appeal first in the player's own list. */
  file(player: string, appeal: Required<FiledAppeal>): void {
    const filed = this.filedBy(player);
    const same = filed.find((each) => isSameClaim(each, appeal));
    const entry = Math.min(appeal.entry, same?.entry ?? appeal.entry);
    const others = filed.filter((each) => each !== same);
    this.#filed.set(player, [{ ...appeal, entry }, ...others].slice(0, MAX_FILED));
  }

  /** Returns false if it has been marked before, or is no longer in the player's list. */
  markCorrected(player: string, appeal: AppealedAnswer): boolean {
    const filed = this.filedBy(player);
    const at = filed.findIndex((each) => each.entry !== undefined && isSameClaim(each, appeal));
    if (at >= 0) this.#filed.set(player, filed.with(at, { ...(filed[at] as FiledAppeal), entry: undefined }));
    return at >= 0;
  }

  /** Rejecting also takes back an appeal that was accepted. */
  settle(owner: string, ids: number[], accept: boolean): Appeal[] {
    const accepted = this.accepted(owner);
    const byId = new Map([...this.open(owner), ...accepted].map((appeal) => [appeal.id, appeal]));
    const wanted = new Set(ids);
    const settled = Array.from(wanted, (id) => {
      const appeal = byId.get(id);
      if (!appeal) throw new QuizzleError('invalid-request', 'unknown-appeal', { id });
      return appeal;
    });
    const acceptedAfter = new Set([...accepted.map(({ id }) => id), ...wanted]).size;
    if (accept && acceptedAfter > MAX_ACCEPTED)
      throw new QuizzleError('quota-exceeded', 'too-many-accepted', { most: MAX_ACCEPTED });
    this.#keep(owner, ({ id }) => !wanted.has(id), accept ? settled.map(withFewNames) : []);
    return settled;
  }

  /** Drops the appeals on both directions of a deck. */
  dropDeck(id: string): void {
    this.#keep(ownerOf(id), ({ deck }) => forwardOf(deck) !== id, []);
  }

  forgetUser(user: string): void {
    const filed = this.filedBy(user);
    for (const owner of new Set(filed.map(({ deck }) => ownerOf(deck)))) this.#removeName(owner, user);
    if (filed.length > 0) this.#filed.set(user, undefined);
    if (!this.#queues.get(user)) return;
    this.#queues.set(user, undefined);
    this.#accepted.set(user, undefined);
  }

  #removeName(owner: string, user: string): void {
    const queue = this.#queues.get(owner);
    if (!queue) return;
    const without = (appeal: Appeal) => ({
      ...appeal,
      players: appeal.players.filter((name) => name !== user),
    });
    const open = queue.open.map(without).filter(({ players, guests }) => players.length > 0 || guests);
    this.#queues.set(owner, { ...queue, open });
    const accepted = this.accepted(owner);
    if (accepted.some(({ players }) => players.includes(user)))
      this.#accepted.set(owner, accepted.map(without));
  }

  #keep(owner: string, stays: (appeal: Appeal) => boolean, newlyAccepted: Appeal[]): void {
    const { lastId, open } = this.#queueOf(owner);
    this.#queues.set(owner, { lastId, open: open.filter(stays) });
    this.#accepted.set(owner, [...this.accepted(owner).filter(stays), ...newlyAccepted]);
  }

  #queueOf(owner: string): Queue {
    return this.#queues.get(owner) ?? { lastId: 0, open: [] };
  }
}

export function withFewNames(appeal: Appeal): Appeal {
  return { ...appeal, players: appeal.players.slice(0, SHOWN_NAMES) };
}
