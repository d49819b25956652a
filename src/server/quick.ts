import { fold } from '../base/text.js';
import type { Draw } from '../domain/challenges/match-setup.js';
import { termsKey } from '../domain/challenges/settings.js';
import { QuizzleError, shuttingDown } from '../protocol/errors.js';
import type { Challenges } from './challenges.js';
import type { Matches } from './matches.js';
import type { MatchReplier, Player } from './session.js';
import type { Table } from './table.js';

/** Nobody is sent into a game that has less than this left. */
const WORTH_JOINING_MS = 20_000;

export interface Seeker {
  player: Player;
  draw: Draw;
  /** Folded names. */
  blocked: ReadonlySet<string>;
  replier: MatchReplier;
}

/** Pairs those who ask for the same terms, in the order in which they ask. */
export class Quick {
  readonly #challenges: Challenges;
  readonly #matches: Matches;
  /** By terms. More than one waits only if blocks keep them apart. */
  readonly #queues = new Map<string, Set<Seeker>>();
  readonly #byName = new Map<string, Seeker>();
  /** By terms: the running games that let latecomers in, and whom their players have blocked. */
  readonly #open = new Map<string, { table: Table; seekers: Seeker[] }>();

  constructor(challenges: Challenges, matches: Matches) {
    this.#challenges = challenges;
    this.#matches = matches;
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** Whether someone waits under this `termsKey`, or a game that lets latecomers in is running. */
  isOpen(key: string): boolean {
    return this.#queues.has(key) || this.#open.get(key)?.table.isOver === false;
  }

  seek(seeker: Seeker): void {
    const { player, draw } = seeker;
    this.#challenges.checkFree(player);
    const key = termsKey(draw.terms);
    if (this.#joinRunning(key, seeker)) return;
    const queue = this.#queues.get(key) ?? new Set();
    for (const other of queue) {
      if (!mayMeet(seeker, other)) continue;
      this.#remove(other);
      this.#challenges.pair([other, seeker], draw, (table) => {
        for (const [each, { table: earlier }] of this.#open) if (earlier.isOver) this.#open.delete(each);
        if (table.mode.admitsLatecomers) this.#open.set(key, { table, seekers: [other, seeker] });
      });
      return;
    }
    this.#queues.set(key, queue.add(seeker));
    this.#byName.set(player.name, seeker);
  }

  cancel(name: string, reason = new QuizzleError('refused', 'You stopped looking for a match.')): void {
    const seeker = this.#byName.get(name);
    if (!seeker) return;
    this.#remove(seeker);
    seeker.replier.fail(reason);
  }

  stop(): void {
    for (const name of this.#byName.keys()) this.cancel(name, shuttingDown());
  }

  #joinRunning(key: string, seeker: Seeker): boolean {
    const { player, replier } = seeker;
    const running = this.#open.get(key);
    if (!running) return false;
    const { table, seekers } = running;
    if (table.remainingMs < WORTH_JOINING_MS || table.people.includes(player.name)) return false;
    if (!seekers.every((other) => mayMeet(seeker, other))) return false;
    try {
      this.#matches.admit(table, player, player.name, () => replier.ok({ match: table.id }));
    } catch (error) {
      // It is full, or over.
      if (error instanceof QuizzleError) return false;
      throw error;
    }
    seekers.push(seeker);
    return true;
  }

  #remove(seeker: Seeker): void {
    const key = termsKey(seeker.draw.terms);
    const queue = this.#queues.get(key);
    queue?.delete(seeker);
    if (queue?.size === 0) this.#queues.delete(key);
    this.#byName.delete(seeker.player.name);
  }
}

function mayMeet(a: Seeker, b: Seeker): boolean {
  return !a.blocked.has(fold(b.player.name)) && !b.blocked.has(fold(a.player.name));
}
