import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal } from '../../protocol/messages.js';
import { wordKey } from '../../words/spelling.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { ownerOf } from './deck-ids.js';

const MAX_OPEN = { perOwner: 2000, perPlayer: 50 };
const MAX_ACCEPTED = 5000;
const MAX_NAMES = 30;

interface Queue {
  lastId: number;
  open: Appeal[];
}

/** "My answer was right", kept for the deck's owner. Accepted ones stay apart from the deck, so they outlast a new import or release. */
export class Appeals implements UserData {
  readonly #queues: Table<Queue>;
  readonly #accepted: Table<Appeal[]>;

  constructor(records: Records) {
    this.#queues = tableIn(records, 'appeals');
    this.#accepted = tableIn(records, 'accepted');
  }

  open(owner: string): Appeal[] {
    return this.#queueOf(owner).open;
  }

  accepted(owner: string): Appeal[] {
    return this.#accepted.get(owner) ?? [];
  }

  /** Changes whenever an owner's accepted appeals do. */
  stampOf(owner: string): string {
    return this.#accepted.stampOf(owner);
  }

  /** Players who give the same answer share one appeal. */
  raise(player: string, deck: string, word: string, answer: string): void {
    const owner = ownerOf(deck);
    const { lastId, open } = this.#queueOf(owner);
    const same = open.find(
      (each) => each.deck === deck && each.word === word && wordKey(each.answer) === wordKey(answer),
    );
    if (same) {
      const players = [...new Set([...same.players, player])].slice(0, MAX_NAMES);
      this.#queues.set(owner, {
        lastId,
        open: open.map((each) => (each === same ? { ...same, players } : each)),
      });
      return;
    }
    const mine = open.filter(({ players }) => players[0] === player);
    if (open.length >= MAX_OPEN.perOwner || mine.length >= MAX_OPEN.perPlayer)
      throw new QuizzleError('quota-exceeded', 'too-many-appeals');
    const id = lastId + 1;
    this.#queues.set(owner, { lastId: id, open: [...open, { id, deck, word, answer, players: [player] }] });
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
    this.#keep(owner, ({ id }) => !wanted.has(id), accept ? settled : []);
    return settled;
  }

  dropDeck(id: string): void {
    this.#keep(ownerOf(id), ({ deck }) => deck !== id, []);
  }

  forgetUser(owner: string): void {
    if (!this.#queues.get(owner)) return;
    this.#queues.set(owner, undefined);
    this.#accepted.set(owner, undefined);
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
