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
  /** The entry of the answer log whose appeal put the player's name before the owner. */
  raisedFor?: number;
}

/** Once its word has been respelt, `appealedWord` is how the players' own lists have it. */
type AcceptedAppeal = Appeal & { appealedWord?: string };

/** The accepted appeal `id` is now about `word`. */
export type Respelling = Pick<Appeal, 'id' | 'word'>;

/** A key that appeals share if they are for the same answer to the same word. */
export function claimOf({ deck, word, answer }: AppealedAnswer): string {
  return `${deck}\t${word}\t${wordKey(answer)}`;
}

function isSameClaim(one: AppealedAnswer, other: AppealedAnswer): boolean {
  return one.word === other.word && claimOf(one) === claimOf(other);
}

/** "My answer was right", kept for the deck's owner. Accepted ones stay apart from the deck, so they outlast a new import or release. */
export class Appeals implements UserData {
  readonly #queues: Table<Queue>;
  readonly #accepted: Table<AcceptedAppeal[]>;
  readonly #filed: Table<FiledAppeal[]>;

  constructor(records: Records) {
    this.#queues = tableIn(records, 'appeals');
    this.#accepted = tableIn(records, 'accepted');
    this.#filed = tableIn(records, 'filed-appeals');
  }

  open(owner: string): Appeal[] {
    return this.#queueOf(owner).open;
  }

  accepted(owner: string): AcceptedAppeal[] {
    return this.#accepted.get(owner) ?? [];
  }

  /** A player's own appeals, the latest first. */
  filedBy(player: string): FiledAppeal[] {
    return this.#filed.get(player) ?? [];
  }

  /** The status of each of these appeals, which must all be on one deck. */
  statusesOf(some: AppealedAnswer[]): AppealStatus[] {
    const owner = ownerOf(some[0]?.deck ?? '');
    const [accepted, open] = [this.accepted(owner), this.open(owner)];
    return some.map((appeal) => {
      const isSame = (each: Appeal) => isSameClaim(each, appeal);
      const wasSame = (each: AcceptedAppeal) =>
        each.appealedWord === appeal.word && isSame({ ...each, word: appeal.word });
      if (accepted.some((each) => isSame(each) || wasSame(each))) return 'accepted';
      return open.some(isSame) ? 'waiting' : 'rejected';
    });
  }

  /** Changes whenever an owner's accepted appeals do. */
  stampOf(owner: string): string {
    return this.#accepted.stampOf(owner);
  }

  /** Players who give the same answer share one appeal. A guest goes by their nickname. Returns false for a user who is on it already. */
  raise(player: string, deck: string, word: string, answer: string, isGuest = false): boolean {
    const owner = ownerOf(deck);
    const { lastId, open } = this.#queueOf(owner);
    const joined = (appeal: Appeal): Appeal =>
      isGuest
        ? { ...appeal, guests: [...new Set([...(appeal.guests ?? []), player])].slice(0, SHOWN_NAMES) }
        : { ...appeal, players: [...new Set([...appeal.players, player])].slice(0, MAX_PLAYERS) };
    const same = open.find((each) => isSameClaim(each, { deck, word, answer }));
    if (same) {
      this.#queues.set(owner, { lastId, open: open.map((each) => (each === same ? joined(same) : each)) });
      return isGuest || !same.players.includes(player);
    }
    // Anyone can become another guest, so all guests share one allowance.
    const mine = open.filter(({ players }) => players[0] === (isGuest ? undefined : player));
    if (open.length >= MAX_OPEN.perOwner || mine.length >= (isGuest ? MAX_OPEN.ofGuests : MAX_OPEN.perPlayer))
      throw new QuizzleError('quota-exceeded', 'too-many-appeals');
    const id = lastId + 1;
    this.#queues.set(owner, { lastId: id, open: [...open, joined({ id, deck, word, answer, players: [] })] });
    return true;
  }

  /** Puts an appeal first in the player's own list. */
  file(player: string, appeal: FiledAppeal & { entry: number }): void {
    const filed = this.filedBy(player);
    const same = filed.find((each) => isSameClaim(each, appeal));
    const entry = Math.min(appeal.entry, same?.entry ?? appeal.entry);
    const others = filed.filter((each) => each !== same);
    const raisedFor = appeal.raisedFor ?? same?.raisedFor;
    this.#filed.set(player, [{ ...appeal, entry, raisedFor }, ...others].slice(0, MAX_FILED));
  }

  /** Takes the player off the appeal that they raised for this entry of their answer log. Returns whether one was waiting. */
  withdraw(player: string, entry: number): boolean {
    const filed = this.filedBy(player);
    const own = filed.find(({ raisedFor }) => raisedFor === entry);
    if (!own || this.statusesOf([own])[0] !== 'waiting') return false;
    this.#leaveOpen(ownerOf(own.deck), player, (appeal) => isSameClaim(appeal, own));
    // One that was rejected before it was made again stays in the list.
    if (own.entry === entry)
      this.#filed.set(
        player,
        filed.filter((each) => each !== own),
      );
    return true;
  }

  respell(owner: string, respellings: Respelling[]): void {
    if (respellings.length === 0) return;
    const words = new Map(respellings.map(({ id, word }) => [id, word]));
    const respelt = this.accepted(owner).map((appeal) => {
      const word = words.get(appeal.id);
      return word === undefined ? appeal : { appealedWord: appeal.word, ...appeal, word };
    });
    this.#accepted.set(owner, respelt);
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
    this.#leaveOpen(owner, user, () => true);
    const accepted = this.accepted(owner);
    if (accepted.some(({ players }) => players.includes(user)))
      this.#accepted.set(
        owner,
        accepted.map((appeal) => without(user, appeal)),
      );
  }

  /** An open appeal goes with its last player. */
  #leaveOpen(owner: string, user: string, fits: (appeal: Appeal) => boolean): void {
    const queue = this.#queues.get(owner);
    if (!queue) return;
    const open = queue.open
      .map((appeal) => (fits(appeal) ? without(user, appeal) : appeal))
      .filter(({ players, guests }) => players.length > 0 || guests);
    this.#queues.set(owner, { ...queue, open });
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

function without(user: string, appeal: Appeal): Appeal {
  return { ...appeal, players: appeal.players.filter((name) => name !== user) };
}

export function withFewNames(appeal: Appeal): Appeal {
  return { ...appeal, players: appeal.players.slice(0, SHOWN_NAMES) };
}
