import { QuizzleError } from '../../protocol/errors.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

/** The maker of the admin's invites. The space keeps it from being a user's name. */
export const ADMIN = 'the admin';
const MAX_INVITES = 200;

export interface Invite {
  id: string;
  /** The hash of its code. The code itself is stored nowhere. */
  hash: string;
  usesLeft: number;
  expiresAt: number;
  teacher: boolean;
}

/** The invitations to register, by their makers. One that has expired goes at its maker's next change. */
export class Invites implements UserData {
  readonly #byMaker: Table<Invite[]>;
  readonly #makersByHash: Table<string>;

  constructor(records: Records) {
    this.#byMaker = tableIn(records, 'invites');
    this.#makersByHash = tableIn(records, 'invite-maker');
  }

  /** Those that still work, the oldest first. */
  of(maker: string, now: number): Invite[] {
    return (this.#byMaker.get(maker) ?? []).filter(({ expiresAt }) => expiresAt > now);
  }

  find(hash: string, now: number): { maker: string; invite: Invite } | undefined {
    const maker = this.#makersByHash.get(hash);
    const invite = maker && this.of(maker, now).find((each) => each.hash === hash);
    return invite ? { maker, invite } : undefined;
  }

  add(maker: string, invite: Invite, now: number): void {
    const working = this.of(maker, now);
    if (working.length >= MAX_INVITES)
      throw new QuizzleError('quota-exceeded', 'too-many-invites', { most: MAX_INVITES });
    this.#makersByHash.set(invite.hash, maker);
    this.#keep(maker, [...working, invite]);
  }

  setUsesLeft(maker: string, id: string, usesLeft: number, now: number): void {
    const changed = this.of(maker, now).map((each) => (each.id === id ? { ...each, usesLeft } : each));
    const working = changed.filter((each) => each.usesLeft > 0);
    this.#keep(maker, working);
  }

  forgetUser(user: string): void {
    if (this.#byMaker.get(user)) this.#keep(user, []);
  }

  #keep(maker: string, kept: Invite[]): void {
    const hashes = new Set(kept.map(({ hash }) => hash));
    for (const { hash } of this.#byMaker.get(maker) ?? [])
      if (!hashes.has(hash)) this.#makersByHash.set(hash, undefined);
    this.#byMaker.set(maker, kept.length > 0 ? kept : undefined);
  }
}
