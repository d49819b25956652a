import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal } from '../../protocol/messages.js';
import { wordKey } from '../../words/spelling.js';
import { type Records, type Table, tableIn } from '../records.js';
import { ownerOf } from './deck-ids.js';

const MAX_OPEN = { perOwner: 2000, perPlayer: 50 };
const MAX_NAMES = 30;

interface Inbox {
  lastId: number;
  open: Appeal[];
}

/** "My answer was right", kept for the deck's owner. Accepted ones stay apart from the deck, so they outlast a new import or release. */
export class Appeals {
  readonly #inboxes: Table<Inbox>;
  readonly #accepted: Table<Appeal[]>;

  constructor(records: Records) {
    this.#inboxes = tableIn(records, 'appeals');
    this.#accepted = tableIn(records, 'accepted');
  }

  open(owner: string): Appeal[] {
    return this.#inboxOf(owner).open;
  }

  accepted(owner: string): Appeal[] {
    return this.#accepted.get(owner) ?? [];
  }

  /** Of the accepted ones. */
  stampOf(owner: string): string {
    return this.#accepted.stampOf(owner);
  }

  /** Players who give the same answer share one appeal. */
  raise(player: string, deck: string, word: string, answer: string): void {
    const owner = ownerOf(deck);
    const { lastId, open } = this.#inboxOf(owner);
    const same = open.find(
      (each) => each.deck === deck && each.word === word && wordKey(each.answer) === wordKey(answer),
    );
    if (same) {
      const players = [...new Set([...same.players, player])].slice(0, MAX_NAMES);
      this.#inboxes.set(owner, {
        lastId,
        open: open.map((each) => (each === same ? { ...same, players } : each)),
      });
      return;
    }
    const mine = open.filter(({ players }) => players[0] === player);
    if (open.length >= MAX_OPEN.perOwner || mine.length >= MAX_OPEN.perPlayer)
      throw new QuizzleError(
        'quota-exceeded',
        'Too many appeals are waiting to be read. Try again when they have been.',
      );
    const id = lastId + 1;
    this.#inboxes.set(owner, { lastId: id, open: [...open, { id, deck, word, answer, players: [player] }] });
  }

  /** Rejecting also takes back an appeal that was accepted. */
  settle(owner: string, ids: number[], accept: boolean): Appeal[] {
    const byId = new Map([...this.open(owner), ...this.accepted(owner)].map((appeal) => [appeal.id, appeal]));
    const wanted = new Set(ids);
    const settled = Array.from(wanted, (id) => {
      const appeal = byId.get(id);
      if (!appeal)
        throw new QuizzleError('invalid-request', `There is no appeal ${id}, so none was settled.`);
      return appeal;
    });
    this.#keep(owner, ({ id }) => !wanted.has(id), accept ? settled : []);
    return settled;
  }

  dropDeck(id: string): void {
    this.#keep(ownerOf(id), ({ deck }) => deck !== id, []);
  }

  forget(owner: string): void {
    if (!this.#inboxes.get(owner)) return;
    this.#inboxes.set(owner, undefined);
    this.#accepted.set(owner, undefined);
  }

  #keep(owner: string, stays: (appeal: Appeal) => boolean, newlyAccepted: Appeal[]): void {
    const { lastId, open } = this.#inboxOf(owner);
    this.#inboxes.set(owner, { lastId, open: open.filter(stays) });
    this.#accepted.set(owner, [...this.accepted(owner).filter(stays), ...newlyAccepted]);
  }

  #inboxOf(owner: string): Inbox {
    return this.#inboxes.get(owner) ?? { lastId: 0, open: [] };
  }
}
